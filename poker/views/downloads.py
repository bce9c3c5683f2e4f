"""A stored file's hands, invalid lines and original, as files."""

from codecs import BOM_UTF8
from itertools import chain
from pathlib import PurePath

from django.http import HttpResponseBase

from poker.models import HandFile, HandListing, ProblemListing
from poker.rules import Kind, formats
from poker.rules.formats import Format
from tabletop.web.access import page
from tabletop.web.downloads import download
from tabletop.web.visitors import Request

SUFFIXES = {Format.TEXT: "txt", Format.CSV: "csv", Format.JSON: "json"}


@page(HandFile)
def hands(request: Request, hand_file: HandFile, format: Format) -> HttpResponseBase:
    pieces = formats.write(HandListing(hand_file).batches(), Kind(hand_file.kind), format)
    return download(pieces, _filename(hand_file, f"named.{SUFFIXES[format]}"))


@page(HandFile)
def invalid(request: Request, hand_file: HandFile) -> HttpResponseBase:
    pieces = formats.write_problems(ProblemListing(hand_file).batches())
    # Without a byte-order mark, Excel would garble the very characters that made a line invalid.
    return download(chain([BOM_UTF8], pieces), _filename(hand_file, "invalid.csv"))


@page(HandFile)
def original(request: Request, hand_file: HandFile) -> HttpResponseBase:
    # Always as text: a spreadsheet would run any formulas in a stranger's CSV.
    return download(hand_file.original(), _filename(hand_file, "original.txt"))


def _filename(hand_file: HandFile, ending: str) -> str:
    return f"{PurePath(hand_file.name).stem[:100]}-{ending}"
