"""Responses that a browser saves as a file."""

from collections.abc import Iterable
from pathlib import PurePath

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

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
