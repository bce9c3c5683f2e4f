"""A stored file's hands, invalid lines and original, as files."""

import re
from codecs import BOM_UTF8
from itertools import chain

from django.http import HttpResponseBase

from poker import writing
from poker.models import HandFile, HandListing, ProblemListing
from poker.rules import Kind
from poker.writing import Format
from tabletop.web.access import page
from tabletop.web.downloads import download
from tabletop.web.visitors import Request

SUFFIXES = {Format.TEXT: "txt", Format.CSV: "csv", Format.JSON: "json"}
FILE_SUFFIX = re.compile(
    r"(?i)\.(txt|text|[ct]sv|xls[xm]|jsonl?|phhs?|data?|log|md)( \(edited\))?$"
)


@page(HandFile)
def hands(request: Request, hand_file: HandFile, format: Format) -> HttpResponseBase:
    batches, kind = HandListing(hand_file).batches(), Kind(hand_file.kind)
    pieces = writing.write(batches, kind, format, checked=bool(hand_file.checked_count))
    # Excel needs a byte-order mark to read Zoë. A program may not expect one, so links ask.
    mark = [BOM_UTF8] if format is Format.CSV and request.GET.get("bom") == "1" else []
    return download(chain(mark, pieces), _filename(hand_file, f"named.{SUFFIXES[format]}"))


@page(HandFile)
def invalid(request: Request, hand_file: HandFile) -> HttpResponseBase:
    pieces = writing.write_problems(ProblemListing(hand_file).batches())
    # Without a byte-order mark, Excel would garble the very characters that made a line invalid.
    return download(chain([BOM_UTF8], pieces), _filename(hand_file, "invalid.csv"))


@page(HandFile)
def original(request: Request, hand_file: HandFile) -> HttpResponseBase:
    # Never as .csv: a spreadsheet would run any formulas in a stranger's file.
    suffix = "xlsx" if hand_file.is_workbook else "txt"
    return download(hand_file.original(), _filename(hand_file, f"original.{suffix}"))


def _filename(hand_file: HandFile, ending: str) -> str:
    stem = re.sub(r"[/\\]", "-", FILE_SUFFIX.sub(r"\2", hand_file.name))
    return f"{stem[:100]}-{ending}"
