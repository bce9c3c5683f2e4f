"""Brings the database up to date, safely, for a server or a command."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import django
from django.apps import apps
from django.core.management import call_command
from django.db import InterfaceError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.utils import DatabaseError
from filelock import FileLock

from tabletop.refusals import Refusal
from tabletop.terminal import tell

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
        if type(error) not in (DatabaseError, InterfaceError, OperationalError):
            raise
        where = "DATABASE_URL" if connection.vendor == "postgresql" else sqlite_path()
        cause = " ".join(str(error).split())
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
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def refuse_if_newer(loader: MigrationLoader) -> None:
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise Refusal("This database was made by a newer Tabletop. Upgrade to use it.")


@contextmanager
def migration_lock() -> Iterator[None]:
    """Let one process at a time look at the schema and change it."""
    if connection.vendor == "sqlite":
        with FileLock(f"{sqlite_path()}.migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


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
