"""Responses that a browser saves as a file."""

from collections.abc import Iterable
from pathlib import PurePath

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

CONTENT_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json",
    ".txt": "text/plain; charset=utf-8",
}


def download(chunks: Iterable[bytes] | Iterable[str], filename: str) -> StreamingHttpResponse:
    """Stream a file, from a route with ``/download/`` in it. No cursor may outlive a chunk."""
    response = StreamingHttpResponse(chunks, content_type=CONTENT_TYPES[PurePath(filename).suffix])
    printable = "".join(char for char in filename if char.isprintable())
    response["Content-Disposition"] = content_disposition_header(True, printable) or "attachment"
    return response
