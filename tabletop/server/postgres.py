"""What servers that share a PostgreSQL database do to act as one."""

import logging
import threading
import time
from typing import Any

import psycopg
from django.db import connection
from django.utils.crypto import salted_hmac

from tabletop.core.refusals import Refusal
from tabletop.models import notices

logger = logging.getLogger(__name__)

KEY_LOCKS = 0x7AB1E70A


def join_other_servers() -> None:
    """Start hearing every server's notices, having checked that they share our secret key."""
    listening = _connect()
    if _other_keys_in_use(listening):
        listening.close()
        raise Refusal(
            "Another server on this database has a different secret key. "
            "Give every server the same TABLETOP_SECRET_KEY."
        )
    threading.Thread(target=_relay_for_ever, args=[listening], name="notices", daemon=True).start()


def _connect() -> psycopg.Connection[Any]:
    # This connection only listens, so it takes keepalives to notice that its peer has gone.
    keepalives = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
    parameters: dict[str, Any] = keepalives | connection.get_connection_params()
    listening = psycopg.connect(**parameters, autocommit=True)
    listening.execute(f"LISTEN {notices.CHANNEL}")
    # A lock named for the key shows which keys are in use, and goes when its server does.
    listening.execute("SELECT pg_advisory_lock_shared(%s::int, %s::int)", [KEY_LOCKS, _key_mark()])
    return listening


def _key_mark() -> int:
    return int.from_bytes(salted_hmac(__name__, "mark", algorithm="sha256").digest()[:3])


def _other_keys_in_use(listening: psycopg.Connection[Any]) -> bool:
    others = listening.execute(
        "SELECT FROM pg_locks JOIN pg_database ON database = pg_database.oid"
        " WHERE locktype = 'advisory' AND datname = current_database()"
        " AND classid::bigint = %s AND objid::bigint <> %s",
        [KEY_LOCKS, _key_mark()],
    )
    return others.rowcount > 0


def _relay_for_ever(listening: psycopg.Connection[Any]) -> None:
    while True:
        try:
            _relay(listening)
        except psycopg.Error as error:
            logger.warning("Lost the database; reconnecting: %s", error)
        listening.close()
        listening = _reconnect()


def _relay(listening: psycopg.Connection[Any]) -> None:
    for notice in listening.notifies():
        link, _, version = notice.payload.partition(" ")
        if version.isdecimal():
            notices.room_changed.send(None, link=link, version=int(version))


def _reconnect() -> psycopg.Connection[Any]:
    while True:
        try:
            listening = _connect()
        except psycopg.Error:
            time.sleep(0.5)
        else:
            # Left alone, the pool would find its dead connections one request at a time.
            connection.pool.check()  # type: ignore[attr-defined]
            return listening
