"""Writes a backup of one moment, while servers go on."""

import gzip
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader

from tabletop import __version__
from tabletop.core.refusals import Refusal
from tabletop.core.terminal import Progress
from tabletop.storage.backups import schema
from tabletop.storage.backups.reading import is_backup
from tabletop.storage.database import refuse_if_empty, refuse_if_newer


def back_up(path: Path) -> int:
    """Return how many rows were written. The file appears whole or not at all."""
    if path.exists() and not (path.is_file() and (is_backup(path) or not path.stat().st_size)):
        raise Refusal(f"{path} exists and is not a backup, so it was left alone.")
    with _snapshot(), _replacing(path) as file, gzip.open(file, "wt", 3, "ascii") as text:
        loader = MigrationLoader(connection)
        refuse_if_newer(loader)
        refuse_if_empty()
        tables = schema.tables_at(loader, loader.applied_migrations)
        total = sum(model._base_manager.count() for model in tables.values())
        encoder = json.JSONEncoder(default=schema.encode, separators=(",", ":"))
        with Progress("Backing up", total) as progress:
            for count, line in enumerate(_lines(loader, tables, total)):
                text.write(encoder.encode(line) + "\n")
                progress.update(count)
    return total


def _lines(
    loader: MigrationLoader, tables: dict[str, type[models.Model]], total: int
) -> Iterator[Any]:
    yield {
        "format": schema.FORMAT,
        "version": schema.VERSION,
        "made_by": __version__,
        "migrations": sorted(loader.applied_migrations),
    }
    for label, model in tables.items():
        columns = schema.columns_of(model)
        has_large_rows = any(isinstance(column, models.BinaryField) for column in columns.values())
        yield {"table": label, "columns": list(columns)}
        rows = model._base_manager.order_by("pk").values_list(*columns)
        yield from rows.iterator(chunk_size=8 if has_large_rows else 500)
    yield {"rows": total}


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read the database as it is at one moment, holding up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # atomic() would take the write lock.
        try:
            yield
        finally:
            connection.connection.rollback()


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
