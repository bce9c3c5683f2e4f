"""Responses that a browser saves as a file."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from tabletop.core.escaping import for_spreadsheet

M = TypeVar("M", bound=Model)

ROWS_PER_BATCH = 100
CONTENT_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json",
    ".phhs": "text/plain; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(chunks: Iterable[bytes] | Iterable[str], filename: str) -> StreamingHttpResponse:
    """Stream a file. Each chunk may be made on another thread, so no cursor may outlive one."""
    response = StreamingHttpResponse(chunks, content_type=CONTENT_TYPES[PurePath(filename).suffix])
    printable = "".join(char for char in filename if char.isprintable())
    response["Content-Disposition"] = content_disposition_header(True, printable) or "attachment"
    return response


def csv_chunks(columns: list[str], rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    buffer = io.StringIO()
    buffer.write("\ufeff")  # Without this mark Excel misreads names that are not ASCII.
    writer = csv.DictWriter(buffer, columns)
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {
                key: for_spreadsheet(cell) if isinstance(cell, str) else cell
                for key, cell in row.items()
            }
        )
        if buffer.tell() > 65_536:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def in_batches(rows: QuerySet[M], *related: Any) -> Iterator[M]:
    """The latest first. ``iterator()`` would keep a cursor open, which a download may not."""
    keys = sorted(rows.values_list("pk", flat=True), reverse=True)
    for start in range(0, len(keys), ROWS_PER_BATCH):
        batch = rows.model._default_manager.filter(pk__in=keys[start : start + ROWS_PER_BATCH])
        yield from batch.order_by("-pk").prefetch_related(*related)
