"""Keeps room for play on the disk that holds a SQLite database.

On a full disk SQLite cannot even delete, so uploads must stop well short of that.
"""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection

from tabletop.core.refusals import Refusal

KEPT_FOR_PLAY = 32 * 2**20
NO_ROOM = (
    "The server's disk has no room for this, so it was not stored. "
    "Delete files that you no longer need, or tell whoever runs the site."
)


def refuse_unless_there_is_room(size: int) -> None:
    if (room := _room()) is None:
        return
    free, reusable = room
    # Pages that were freed are used again, but a write is first made in the log beside them.
    if free < KEPT_FOR_PLAY / 2 or free + reusable - size < KEPT_FOR_PLAY:
        raise Refusal(NO_ROOM)


def has_room_for_a_copy(size: int) -> bool:
    """Whether an upload can wait for its worker in the data folder, as large ones do."""
    folder = settings.FILE_UPLOAD_TEMP_DIR
    if folder is None or size <= settings.FILE_UPLOAD_MAX_MEMORY_SIZE:
        return True
    return shutil.disk_usage(folder).free - size >= KEPT_FOR_PLAY


def is_full() -> bool:
    """Whether something else has taken even the room that is kept for play."""
    return (room := _room()) is not None and room[0] < 2**20


def _room() -> tuple[int, int] | None:
    """The bytes that are free on the disk, and within the database. PostgreSQL does not tell."""
    if connection.vendor != "sqlite" or connection.is_in_memory_db():  # type: ignore[attr-defined]
        return None
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size, freelist_count * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        size, reusable = cursor.fetchone()
    path = Path(connection.settings_dict["NAME"])
    still_in_the_log = max(0, size - path.stat().st_size)
    return shutil.disk_usage(path.parent).free - still_in_the_log, reusable
