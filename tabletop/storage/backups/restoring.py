"""Loads a backup into an empty database."""

from pathlib import Path

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor

from tabletop.core.refusals import Refusal
from tabletop.storage.backups import schema
from tabletop.storage.backups.reading import WRONG_VALUE, Backup, Batch
from tabletop.storage.database import all_or_nothing, migration_lock, refuse_if_newer

# Migrating fills these, so rows in them are nobody's data.
FILLED_BY_DJANGO = ("auth.permission", "contenttypes.contenttype")


def restore(path: Path) -> int:
    """Return how many rows were loaded."""
    backup = Backup(path)
    with migration_lock():
        executor = MigrationExecutor(connection)
        _refuse_unless_empty(executor)
        total = sum(len(batch.rows) for batch in backup.batches("Checking"))
        with all_or_nothing():
            executor.migrate(list(dict(sorted(backup.migrations)).items()))  # Each app's last.
            try:
                _load(backup)
            except (DataError, IntegrityError, *WRONG_VALUE) as error:
                raise Refusal(f"{path} is damaged: its rows do not fit together.") from error
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return total


def _refuse_unless_empty(executor: MigrationExecutor) -> None:
    loader = executor.loader
    refuse_if_newer(loader)
    for label, model in schema.tables_at(loader, loader.applied_migrations).items():
        if label not in FILLED_BY_DJANGO and model._base_manager.exists():
            raise Refusal(
                "This database already holds data, so nothing was restored. "
                "Point TABLETOP_DATA_DIR or DATABASE_URL at an empty one."
            )


def _load(backup: Backup) -> None:
    # Foreign keys are checked at the end, so the tables can come in any order.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # Migrating made some immediate.
    for label in FILLED_BY_DJANGO:
        backup.tables[label]._base_manager.all().delete()
    for batch in backup.batches("Restoring"):
        _insert(batch)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [*backup.tables.values()]):
            cursor.execute(statement)


def _insert(batch: Batch) -> None:
    """bulk_create would stamp new times on rows that keep their own."""
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(column.column)) for column in batch.columns)
    places = ", ".join(["%s"] * len(batch.columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(batch.model._meta.db_table)} ({names}) VALUES ({places})",
            [
                [
                    column.get_db_prep_save(value, cursor.db)
                    for column, value in zip(batch.columns, row, strict=True)
                ]
                for row in batch.rows
            ],
        )
