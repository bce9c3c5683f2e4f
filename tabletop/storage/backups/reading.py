"""Reads a backup as batches of rows, checking it on the way."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.migrations.loader import MigrationLoader

from tabletop.core.refusals import Refusal
from tabletop.core.terminal import Progress
from tabletop.storage.backups import schema

MAX_LINE_BYTES = 64 * 1024 * 1024
BATCH_BYTES = 1024 * 1024
WRONG_VALUE = (ValueError, LookupError, TypeError, OverflowError, RecursionError, ValidationError)
DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, *WRONG_VALUE)


@dataclass(slots=True)
class Batch:
    model: type[models.Model]
    columns: list[schema.Column]
    rows: list[list[Any]] = field(default_factory=list)
    size: int = 0

    def add(self, row: list[Any], size: int) -> None:
        pairs = zip(self.columns, row, strict=True)
        self.rows.append([column.to_python(value) for column, value in pairs])
        self.size += size


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return bool(json.loads(file.readline(MAX_LINE_BYTES))["format"] == schema.FORMAT)
    except DAMAGE:
        return False


class Backup:
    def __init__(self, path: Path) -> None:
        if not is_backup(path):
            raise Refusal(f"{path} is not a Tabletop backup, or is damaged at its start.")
        self.path = path
        loader = MigrationLoader(None)
        with self._refusing_damage(), gzip.open(path) as file:
            header = json.loads(file.readline(MAX_LINE_BYTES))
            if header["version"] > schema.VERSION:
                raise self._too_new()
            self.migrations = {(app, name) for app, name in header["migrations"]}
        if self.migrations - loader.disk_migrations.keys():
            raise self._too_new()
        self.tables = schema.tables_at(loader, self.migrations)

    def batches(self, label: str) -> Iterator[Batch]:
        """Every row. If the file is damaged anywhere, this raises before it ends."""
        progress = Progress(label, self.path.stat().st_size)
        with self._refusing_damage(), progress, self.path.open("rb") as raw, gzip.open(raw) as file:
            lines = iter(partial(file.readline, MAX_LINE_BYTES), b"")
            next(lines)
            for batch in self._gather(lines):
                progress.update(raw.tell())
                yield batch

    def _gather(self, lines: Iterator[bytes]) -> Iterator[Batch]:
        batch: Batch | None = None
        count, promised = 0, None
        for line in lines:
            value = json.loads(line)
            if batch and (isinstance(value, dict) or batch.size > BATCH_BYTES):
                yield batch
                batch = Batch(batch.model, batch.columns)
            if batch and isinstance(value, list):
                batch.add(value, len(line))
                count += 1
            elif "table" in value:
                model = self.tables[value["table"]]
                batch = Batch(model, [schema.columns_of(model)[name] for name in value["columns"]])
            else:
                batch, promised = None, value["rows"]
        if count != promised:
            raise EOFError("rows are missing")

    def _too_new(self) -> Refusal:
        return Refusal(f"{self.path} was made by a newer Tabletop. Upgrade to restore it.")

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except DAMAGE as error:
            raise Refusal(f"{self.path} is damaged ({error}). Nothing was restored.") from None
