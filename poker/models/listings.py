"""A stored file's hands or problems as sequences for a Paginator. A slice loads only its blocks."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from poker.models import packing
from poker.models.blocks import Series
from poker.models.files import HandFile
from poker.rules import HandName, Kind, NamedLine, Problem
from poker.rules.reading.batches import Batch

NAMES_BY_SLUG = {name.lower().replace(" ", "-"): name for name in reversed(HandName)}


@dataclass(frozen=True)
class HandListing:
    """All the hands or those of one name, by line or from the strongest down."""

    file: HandFile
    name: HandName | None = None
    by_strength: bool = False

    def __len__(self) -> int:
        return self.file.count_of(self.name) if self.name else self.file.hand_count

    def __getitem__(self, rows: slice) -> list[NamedLine]:
        positions = [
            divmod(index, self._block_size) for index in self._indexes(range(len(self))[rows])
        ]
        contents = self.file.series(Series.HANDS).contents({number for number, _ in positions})
        named: dict[tuple[int, int], NamedLine] = {}
        for number, data in contents.items():
            wanted = [position for position in positions if position[0] == number]
            hands = self._unpack(data)[[row for _, row in wanted]]
            named.update(zip(wanted, hands, strict=True))
        return [named[position] for position in positions if position in named]

    def batches(self) -> Iterator[Batch]:
        """All of the file's hands, by line."""
        total = len(range(0, self.file.hand_count, self._block_size))
        return map(self._unpack, self.file.series(Series.HANDS).in_order(total))

    def find(self, line: int) -> tuple[int, int] | None:
        """The index and line number of the first hand at or after this line."""
        if (block := self.file.series(Series.HANDS).first_reaching(line)) is None:
            return None
        lines = self._unpack(bytes(block.data)).lines.tolist()
        row = bisect_left(lines, line)
        return block.number * self._block_size + row, lines[row]

    @property
    def _block_size(self) -> int:
        return packing.HANDS_PER_BLOCK[Kind(self.file.kind)]

    def _unpack(self, data: bytes) -> Batch:
        return packing.unpack_hands(data, Kind(self.file.kind))

    def _indexes(self, rows: range) -> Sequence[int]:
        """The index, in the file's order, of the hand in each of these rows of the listing."""
        if not (self.name or self.by_strength):
            return rows
        # In both stored orders, a name's hands stand together, after those of better names.
        better = takewhile(lambda name: name != self.name, reversed(HandName)) if self.name else ()
        offset = sum(map(self.file.count_of, better))
        positions = [divmod(offset + row, packing.INDEXES_PER_BLOCK) for row in rows]
        order = self.file.series(Series.BY_STRENGTH if self.by_strength else Series.BY_NAME)
        contents = order.contents({number for number, _ in positions})
        indexes = {number: packing.unpack_indexes(data) for number, data in contents.items()}
        return [int(indexes[number][row]) for number, row in positions if number in indexes]


@dataclass(frozen=True)
class ProblemListing:
    """The invalid lines, or else the notices, by line."""

    file: HandFile
    invalid: bool = True

    def __len__(self) -> int:
        return self.file.invalid_count if self.invalid else self.file.notice_count

    def __getitem__(self, rows: slice) -> list[Problem]:
        positions = [divmod(index, packing.PROBLEMS_PER_BLOCK) for index in range(len(self))[rows]]
        contents = self.file.series(self._series).contents({number for number, _ in positions})
        problems = {number: self._unpack(data) for number, data in contents.items()}
        return [problems[number][row] for number, row in positions if number in problems]

    def batches(self) -> Iterator[list[Problem]]:
        total = len(range(0, len(self), packing.PROBLEMS_PER_BLOCK))
        return map(self._unpack, self.file.series(self._series).in_order(total))

    def find(self, line: int) -> tuple[int, int] | None:
        """The index and line number of the first problem at or after this line."""
        if (block := self.file.series(self._series).first_reaching(line)) is None:
            return None
        lines = [problem.line for problem in self._unpack(bytes(block.data))]
        row = bisect_left(lines, line)
        return block.number * packing.PROBLEMS_PER_BLOCK + row, lines[row]

    @property
    def _series(self) -> Series:
        return Series.INVALID if self.invalid else Series.NOTICES

    def _unpack(self, data: bytes) -> list[Problem]:
        return packing.unpack_problems(data, invalid=self.invalid)
