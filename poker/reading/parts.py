"""What a source gives: some thousands of numbered rows at a time."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker.reading.tokens import COMMENT_MARK, QUOTED_LABEL, cut_off_answer
from poker.rules.notation.spelling import WORD, tidy

COMMENT = re.compile(rf"(?!{QUOTED_LABEL.pattern})[\s\"']*{COMMENT_MARK}")
DIRECTIVE = re.compile(r"\s*(?:(?:```|~~~)[\w-]*|\"?sep=.\"?)[\s,;]*$", re.IGNORECASE)

Columns = list[list[str]]


class Row(NamedTuple):
    """A row's number, its text as a message would quote it, and its cells if its source has any."""

    number: int
    text: str
    cells: Sequence[str] = ()

    def cells_by(self, delimiter: str) -> list[str]:
        if self.cells or not delimiter:
            return list(self.cells) or [self.text]
        if '"' not in self.text:
            return self.text.split(delimiter)
        return next(csv.reader([self.text], delimiter=delimiter, skipinitialspace=True))

    def without_answer(self) -> tuple["Row", str]:
        """The row before ``=>``, and the answer after it, which may have commas of its own."""
        text, answer = (self.text, "") if self.cells else cut_off_answer(self.text)
        return Row(self.number, text, self.cells), answer

    @property
    def is_nothing(self) -> bool:
        """Whether it is blank, an empty row, a Markdown fence or ``sep=;``."""
        return not WORD.search(tidy(self.text)) or bool(DIRECTIVE.match(self.text))

    @property
    def is_a_comment(self) -> bool:
        return bool(COMMENT.match(self.text))


@dataclass
class Part:
    """The rows' numbers, their text as lines of UTF-8, and their cells if the source has any."""

    numbers: NDArray[np.intp]
    block: bytes
    cells: Sequence[Sequence[str]] = ()

    @cached_property
    def lines(self) -> list[str]:
        return self.block.decode().split("\n")[:-1]

    def rows(self, places: Sequence[int] | None = None) -> Iterator[Row]:
        for place in range(len(self.numbers)) if places is None else places:
            cells = self.cells[place] if self.cells else ()
            yield Row(self.numbers.item(place), self.lines[place], cells)

    def columns(self, delimiter: str, width: int) -> Columns:
        """The cells of each column. A row of another width is empty in them all."""
        all_but_marks = bytes(set(range(256)) - set(f'{delimiter}"\n'.encode()))
        marks = self.block.translate(None, all_but_marks).decode()
        if not self.cells and marks == f"{delimiter * (width - 1)}\n" * len(self.numbers):
            # With no quotes and no uneven rows, one cut gives every cell.
            cells = self.block.decode().replace("\n", delimiter).split(delimiter)[:-1]
        else:
            rows = self.cells or self._cut_by(delimiter)
            cells = [cell for row in rows for cell in (row if len(row) == width else [""] * width)]
        return [cells[column::width] for column in range(width)]

    def _cut_by(self, delimiter: str) -> list[list[str]]:
        """A quote that is left open must end with its line, so it costs a reader for each."""
        try:
            rows = list(csv.reader(self.lines, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            rows = []
        if len(rows) == len(self.lines):
            return rows
        return [row.cells_by(delimiter) for row in self.rows()]
