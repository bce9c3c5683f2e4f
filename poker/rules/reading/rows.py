"""What a source gives: a passage of numbered lines, or numbered rows of cells."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from poker.rules.notation.labels import QUOTED_LABEL
from poker.rules.notation.lines import COMMENT_MARK
from poker.rules.notation.spelling import WORD, tidy

COMMENT = re.compile(rf"(?!{QUOTED_LABEL.pattern})[\s\"']*{COMMENT_MARK}")
DIRECTIVE = re.compile(r"\s*(?:(?:```|~~~)[\w-]*|\"?sep=.\"?)[\s,;]*$", re.IGNORECASE)


class Passage(NamedTuple):
    """Whole lines of text in UTF-8, and the number of the first."""

    first_line: int
    block: bytes

    def lines(self) -> list[str]:
        return self.block.decode().split("\n")[:-1]


class Rows(NamedTuple):
    """For each row: its number, its text as a message would quote it, and its cells, if any."""

    numbers: Sequence[int]
    texts: Sequence[str]
    cells: Sequence[Sequence[str]]


def is_nothing(line: str) -> bool:
    """Whether a line is blank, an empty row, a Markdown fence or ``sep=;``."""
    return not WORD.search(tidy(line)) or bool(DIRECTIVE.match(line))


def split_cells(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def split_all_cells(lines: list[str], delimiter: str) -> list[list[str]]:
    """Each line's cells. A quote that is left open ends with its line."""
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        rows = []
    return rows if len(rows) == len(lines) else [split_cells(line, delimiter) for line in lines]
