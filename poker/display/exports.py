"""A list of hand files as CSV, for the admin."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from poker.models import NAMES_BY_SLUG, HandFile
from tabletop.web.downloads import csv_chunks, in_batches

COLUMNS = [
    *("file", "name", "kind", "hands", "invalid", "checked", "differing", "bytes"),
    *("created_at", "example", *NAMES_BY_SLUG),
]


def files_csv(files: QuerySet[HandFile]) -> Iterator[str]:
    return csv_chunks(COLUMNS, map(_fields, in_batches(files)))


def _fields(file: HandFile) -> dict[str, Any]:
    values = [
        *(file.pk, file.name, file.kind, file.hand_count, file.invalid_count, file.checked_count),
        *(file.differing_count, file.size, file.created_at.isoformat(), file.is_example),
        *map(file.count_of, NAMES_BY_SLUG.values()),
    ]
    return dict(zip(COLUMNS, values, strict=True))
