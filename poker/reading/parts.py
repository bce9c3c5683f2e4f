"""What a source gives: some thousands of numbered rows at a time."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker.reading.batches import Problem, excerpt
from poker.reading.tokens import COMMENT_MARK, QUOTED_LABEL, cut_off_answer
from poker.rules.kinds import InvalidHand
from poker.rules.notation.spelling import WORD, tidy

COMMENT = re.compile(rf"(?!{QUOTED_LABEL.pattern})[\s\"']*{COMMENT_MARK}")
DIRECTIVE = re.compile(r'\s*(?:(?:```|~~~)[\w-]*|"?sep=."?)[\s,;]*$', re.IGNORECASE)
OPEN_QUOTE = "; a quote is unmatched, so a cell may have a line break in it"
ROWS_AT_A_TIME = 2000

Columns = list[list[str]]


class Row(NamedTuple):
    """A row's number, its text as a message would quote it, and its cells if its source has any."""

    number: int
    text: str
    cells: Sequence[str] = ()

    def cells_by(self, delimiter: str) -> list[str]:
        return list(self.cells) or (_cut(self.text, delimiter) if delimiter else [self.text])

    def headings_by(self, delimiter: str) -> list[str]:
        return [" ".join(cell.split()) for cell in self.cells_by(delimiter)]

    def without_answer(self) -> tuple["Row", str]:
        """The row before ``=>``, and the answer after it, which may have commas of its own."""
        text, answer = (self.text, "") if self.cells else cut_off_answer(self.text)
        return Row(self.number, text, self.cells), answer

    @property
    def is_silent(self) -> bool:
        """Whether it is blank, an empty row, a comment, a Markdown fence or ``sep=;``."""
        is_marked = COMMENT.match(self.text) or DIRECTIVE.match(self.text)
        return bool(is_marked) or not WORD.search(tidy(self.text))

    def invalid(self, fault: InvalidHand | str) -> Problem:
        hint = OPEN_QUOTE if self.text.count('"') % 2 and not self.cells else ""
        fits, deal = getattr(fault, "fits", None), getattr(fault, "deal", None)
        reason = f"{fault}{hint}"
        return Problem(self.number, excerpt(self.text), reason, fits=fits, unfinished=deal)

    def notice(self, sentence: str) -> Problem:
        return Problem(self.number, excerpt(self.text), sentence, invalid=False)


@dataclass
class Part:
    """The rows' numbers, their text as lines of UTF-8, and their cells if the source has any."""

    numbers: NDArray[np.intp]
    block: bytes
    cells: Sequence[Sequence[str]] = ()

    @cached_property
    def lines(self) -> list[str]:
        return self.block.decode().split("\n")[:-1]

    def rows(self, places: Iterable[int] | None = None) -> Iterator[Row]:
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
            rows = self.cells or (_cut(line, delimiter) for line in self.lines)
            cells = [cell for row in rows for cell in (row if len(row) == width else [""] * width)]
        return [cells[column::width] for column in range(width)]


def _cut(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split(delimiter)
    reader = csv.reader([line, ""], delimiter=delimiter, skipinitialspace=True)
    *cells, last = next(reader)
    # A quote that is left open is a stray, and must not swallow the cells after it.
    return [*cells, *last.split(delimiter)] if reader.line_num > 1 else [*cells, last]
