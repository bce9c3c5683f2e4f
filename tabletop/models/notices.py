"""Announces "this room is now at version N", and nothing more, once a change is committed."""

from functools import partial

from django.db import connection, transaction
from django.dispatch import Signal

CHANNEL = "tabletop"

room_changed = Signal()
"""Sent with ``link`` and ``version`` in each server process that should hear of a change."""


def announce(link: str, version: int) -> None:
    if connection.vendor == "postgresql":
        # PostgreSQL holds the notice until the commit, then gives it to every server.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{link} {version}"])
    else:
        transaction.on_commit(partial(room_changed.send, None, link=link, version=version))
