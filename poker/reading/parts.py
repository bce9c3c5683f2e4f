"""What a source gives: numbered rows of cells, or a passage of lines that are not yet cut up."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from poker.reading.tokens import COMMENT_MARK, QUOTED_LABEL, cut_off_answer
from poker.rules.notation.spelling import WORD, tidy

COMMENT = re.compile(rf"(?!{QUOTED_LABEL.pattern})[\s\"']*{COMMENT_MARK}")
DIRECTIVE = re.compile(r"\s*(?:(?:```|~~~)[\w-]*|\"?sep=.\"?)[\s,;]*$", re.IGNORECASE)

Columns = Sequence[Sequence[str]]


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

    def without_answer(self) -> tuple[Self, str]:
        """The row before ``=>``, and the answer after it, which may have commas of its own."""
        text, answer = (self.text, "") if self.cells else cut_off_answer(self.text)
        return self._replace(text=text) if text != self.text else self, answer

    @property
    def is_nothing(self) -> bool:
        """Whether it is blank, an empty row, a Markdown fence or ``sep=;``."""
        return not WORD.search(tidy(self.text)) or bool(DIRECTIVE.match(self.text))

    @property
    def is_a_comment(self) -> bool:
        return bool(COMMENT.match(self.text))


class Rows(list[Row]):
    """Rows that their source has already cut into cells."""

    def rows(self, places: Iterable[int] | None = None) -> Iterator[Row]:
        return iter(self) if places is None else map(self.__getitem__, places)

    def lines(self) -> list[str]:
        return [row.text for row in self]

    def has(self, mark: str) -> bool:
        return any(mark in row.text for row in self)

    def without(self, numbers: set[int]) -> "Rows":
        return Rows(row for row in self if row.number not in numbers)

    def columns(self, delimiter: str, width: int) -> Columns:
        return _as_columns([row.cells for row in self], width)


class Passage(NamedTuple):
    """Whole lines of text in UTF-8, and the number of the first."""

    first_line: int
    block: bytes

    def lines(self) -> list[str]:
        return self.block.decode().split("\n")[:-1]

    def has(self, mark: str) -> bool:
        return mark.encode() in self.block

    def without(self, numbers: set[int]) -> Self:
        """The passage with these lines made blank."""
        lines = self.block.split(b"\n") if numbers else [self.block]
        kept = (b"" if n in numbers else line for n, line in enumerate(lines, self.first_line))
        return self._replace(block=b"\n".join(kept))

    def rows(self, places: Iterable[int] | None = None) -> Iterator[Row]:
        """The rows at these places from 0, or all of them."""
        lines = self.lines()
        places = range(len(lines)) if places is None else places
        return (Row(self.first_line + place, lines[place]) for place in places)

    def columns(self, delimiter: str, width: int) -> Columns:
        """The cells of each column. A row of another width is empty in them all."""
        all_but_marks = bytes(set(range(256)) - set(f'{delimiter}"\n'.encode()))
        marks, row = self.block.translate(None, all_but_marks), f"{delimiter * (width - 1)}\n"
        if marks == row.encode() * (len(marks) // width):
            # With no quotes and no uneven rows, one cut gives every cell.
            cells = self.block[:-1].decode().replace("\n", delimiter).split(delimiter)
            return [cells[column::width] for column in range(width)]
        lines = self.lines()
        try:
            rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            rows = []
        if len(rows) != len(lines):
            # A quote that is left open must end with its line.
            rows = [Row(0, line).cells_by(delimiter) for line in lines]
        return _as_columns(rows, width)


Part = Passage | Rows


def _as_columns(rows: Sequence[Sequence[str]], width: int) -> Columns:
    empty = [""] * width
    return list(zip(*(row if len(row) == width else empty for row in rows), strict=True))
