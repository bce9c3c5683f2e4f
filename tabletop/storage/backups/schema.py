"""The backup format: gzipped JSON, a value a line.

A header comes first. Each table then has a line that names it and its columns, and an array for
each row. The last line counts the rows. The header names the migrations that the tables were
at, so a later release loads them as they were and then migrates.
"""

import base64
from collections.abc import Iterable
from typing import Any, TypeAlias

from django.db import models
from django.db.migrations.loader import MigrationLoader

FORMAT = "tabletop-backup"
VERSION = 1
# These hold only what soon expires, or what must not work on another site.
LEFT_OUT = {
    "sessions.session",
    "tabletop.usage",
    "tabletop.job",
    "tabletop.press",
    "tabletop.admininvitation",
}

Migration = tuple[str, str]
Column: TypeAlias = "models.Field[Any, Any]"


def tables_at(
    loader: MigrationLoader, migrations: Iterable[Migration]
) -> dict[str, type[models.Model]]:
    """The models that a backup holds, as they stood after these migrations."""
    found = loader.project_state(sorted(migrations)).apps.get_models(include_auto_created=True)
    return {
        model._meta.label_lower: model
        for model in found
        if not model._meta.proxy and model._meta.label_lower not in LEFT_OUT
    }


def columns_of(model: type[models.Model]) -> dict[str, Column]:
    return {field.attname: field for field in model._meta.concrete_fields}


def encode(value: Any) -> str:
    """What JSON lacks, as each field's ``to_python`` reads it. Django would cut times short."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
