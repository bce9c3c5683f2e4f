"""Locks, and the one order in which a transaction takes them.

1. ``Lock.PEOPLE``, to join or sign out devices, or ``Lock.UPLOADS``, to admit an upload.
2. A record that holds others, such as a club, by ``changing``.
3. The records that it holds, or any other room, by ``changing``.

The hourly counts are locked by ``limits.allow_new``. Count outside the transaction, or last in it.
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
