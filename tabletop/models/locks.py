"""Locks, and the one order in which a transaction takes them.

1. A move's ``Press``, which is stored with the move. Its repeat waits here.
2. ``Lock.PEOPLE``, to join or sign out devices, or ``Lock.UPLOADS``, to admit an upload.
3. A record that holds others, such as a club. A change to one of its games takes this itself.
4. The records that it holds, or any other room. ``changing`` and ``discard`` lock a record.
5. The hourly counts, by ``limits.allow_new``. A new record may follow, since none can wait for it.

On SQLite none of this matters, since its transactions take turns.
"""

from enum import IntEnum

from django.db import connection


class Lock(IntEnum):
    UPLOADS = 0x7AB1E70B
    PEOPLE = 0x7AB1E70C

    def take(self) -> None:
        """Hold it until the transaction ends."""
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [self.value])
