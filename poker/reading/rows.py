"""What a source gives: a passage of numbered lines, or numbered rows of cells."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from poker.reading.notation.labels import QUOTED_LABEL
from poker.reading.notation.lines import COMMENT_MARK
from poker.rules.notation.spelling import WORD, tidy

COMMENT = re.compile(rf"(?!{QUOTED_LABEL.pattern})[\s\"']*{COMMENT_MARK}")
DIRECTIVE = re.compile(r"\s*(?:(?:```|~~~)[\w-]*|\"?sep=.\"?)[\s,;]*$", re.IGNORECASE)

Columns = Sequence[Sequence[str]]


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


def split_columns(passage: Passage, delimiter: str, width: int) -> Columns:
    """The cells of each column. A row of another width is empty in them all."""
    all_but_marks = bytes(set(range(256)) - set(f'{delimiter}"\n'.encode()))
    marks, row = passage.block.translate(None, all_but_marks), f"{delimiter * (width - 1)}\n"
    if marks == row.encode() * (len(marks) // width):
        # With no quotes and no uneven rows, one cut gives every cell.
        cells = passage.block[:-1].decode().replace("\n", delimiter).split(delimiter)
        return [cells[column::width] for column in range(width)]
    lines = passage.lines()
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        rows = []
    if len(rows) != len(lines):
        # A quote that is left open must end with its line.
        rows = [split_cells(line, delimiter) for line in lines]
    return as_columns(rows, width)


def as_columns(rows: Sequence[Sequence[str]], width: int) -> Columns:
    empty = [""] * width
    return list(zip(*(row if len(row) == width else empty for row in rows), strict=True))
