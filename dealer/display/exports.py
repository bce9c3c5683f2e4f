"""Tables as CSV, for the admin. It holds no card."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from dealer.models import DealingSession
from tabletop.web.downloads import csv_chunks, in_batches

COLUMNS = [
    *("table", "game", "referee", "private", "players", "winners", "rounds"),
    *("created_at", "updated_at", "example"),
]


def tables_csv(tables: QuerySet[DealingSession]) -> Iterator[str]:
    return csv_chunks(COLUMNS, map(_fields, in_batches(tables, "seats")))


def _fields(table: DealingSession) -> dict[str, Any]:
    values = [
        *(table.pk, table.game.name, table.has_referee, table.is_private),
        *(", ".join(filter(None, table.sitters)), table.winners, table.round_count),
        *(table.created_at.isoformat(), table.updated_at.isoformat(), table.is_example),
    ]
    return dict(zip(COLUMNS, values, strict=True))
