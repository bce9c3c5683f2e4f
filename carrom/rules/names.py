"""When two names are one, and how a pasted list of them is read."""

import csv
import io
import re
import unicodedata

from tabletop.core.names import INVISIBLE
from tabletop.core.refusals import Refusal

HEADINGS = {"name", "names", "player", "players", "playername", "playernames", "fullname"}
LIST_MARK = re.compile(r"(\d+[.)]|[-*•–])\s*(?=[^\W\d])")
# Only the accents of European alphabets: in Indian scripts a mark makes another name.
ACCENTS = re.compile("[\u0300-\u036f]")


def name_key(name: str) -> str:
    """Equal for two names that differ only by letter case, spacing or what cannot be seen."""
    return "".join(_folded(INVISIBLE.sub("", name)).split())


def searchable(text: str) -> str:
    """Without case or accents, which SQLite and PostgreSQL would each treat in their own way."""
    return ACCENTS.sub("", _folded(text))


def is_heading(cell: str) -> bool:
    return name_key(cell).rstrip(":") in HEADINGS


def without_list_marks(names: list[str]) -> list[str]:
    """A chat numbers a list, or gives it bullets. Unless every name has one, they are left."""
    if all(map(LIST_MARK.match, names)):
        return [LIST_MARK.sub("", name, count=1) for name in names]
    return names


def read_column(text: str) -> list[tuple[int, str]]:
    """Each name with the number of its line, from a typed list or a spreadsheet's column."""
    try:
        rows = list(csv.reader(io.StringIO(text, newline=None), csv.excel_tab, strict=True))
    except csv.Error:  # The quotation marks are a nickname's, as in "Ace" Otter.
        rows = [line.split("\t") for line in text.splitlines()]
    column = []
    for line, row in enumerate(rows, start=1):
        cells = [cell for cell in row if cell.strip()]
        if len(cells) > 1:
            raise Refusal(f"Line {line} has {len(cells)} columns. Paste one, with a name a line.")
        column += [(line, cell) for cell in cells]
    return column


def _folded(text: str) -> str:
    return unicodedata.normalize("NFD", text.casefold())
