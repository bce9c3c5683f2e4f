"""Brings the database up to date, safely, for a server or a command."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import django
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, IntegrityError, InterfaceError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from tabletop.core.refusals import Refusal
from tabletop.core.terminal import tell

MIGRATION_LOCK = 0x7AB1E709


@contextmanager
def open_database() -> Iterator[None]:
    """Set Django up and migrate. Within the block, a database that fails is a ``Refusal``."""
    if not apps.ready:
        django.setup()
    with explaining_failures():
        migrate()
        yield


@contextmanager
def explaining_failures() -> Iterator[None]:
    try:
        if connection.vendor == "postgresql":
            import psycopg

            # The pool reports only a time-out. A direct connection gives the cause.
            with connection.wrap_database_errors:
                psycopg.connect(**connection.get_connection_params()).close()
        yield
    except (DatabaseError, InterfaceError) as error:
        if isinstance(error, IntegrityError):
            raise  # That is a fault of ours, not of the set-up.
        where = "DATABASE_URL" if connection.vendor == "postgresql" else sqlite_path()
        cause = str(error).strip().partition("\n")[0]
        raise Refusal(f"The database cannot be used: {cause}. Check {where}.") from error


def migrate() -> None:
    with migration_lock():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        refuse_if_newer(loader)
        if not executor.migration_plan(loader.graph.leaf_nodes()):
            return
        if loader.applied_migrations and connection.vendor == "sqlite":
            tell(f"The database as it was before this upgrade is in {_copy_sqlite()}")
        with all_or_nothing():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """A transaction that may change the schema.

    Django records a migration after committing it, so a full disk or a kill in between
    would leave a database that can never be migrated again.
    """
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def refuse_if_newer(loader: MigrationLoader) -> None:
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise Refusal("This database was made by a newer Tabletop. Upgrade to use it.")


@contextmanager
def migration_lock() -> Iterator[None]:
    """Let one process at a time look at the schema and change it."""
    if connection.vendor == "sqlite":
        with file_lock("migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")  # Another server's migration may be long.
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
            cursor.execute("RESET lock_timeout")


@contextmanager
def file_lock(name: str, if_taken: str = "") -> Iterator[None]:
    """Hold a lock beside the SQLite database. With ``if_taken``, refuse so and don't wait."""
    folder = sqlite_path().parent
    try:
        held = FileLock(folder / name).acquire(timeout=0 if if_taken else -1)
    except Timeout:
        raise Refusal(if_taken) from None
    except OSError as error:
        raise Refusal(
            f"{folder} cannot be written: {error.strerror}. Check TABLETOP_DATA_DIR."
        ) from None
    with held:
        yield


def refuse_if_empty() -> None:
    if not connection.introspection.table_names():
        raise Refusal("The database is empty. Check TABLETOP_DATA_DIR and DATABASE_URL.")


def sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy_sqlite() -> Path:
    path = sqlite_path().with_name(f"before-upgrade-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3")
    try:
        with connection.wrap_database_errors, closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
    except DatabaseError:
        path.unlink(missing_ok=True)
        raise
    return path
