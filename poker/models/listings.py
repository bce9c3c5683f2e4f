"""A stored file's hands or problems as sequences for a Paginator. A slice loads only its blocks."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from poker.models import packing
from poker.models.blocks import Block, BlockQuerySet, Series
from poker.models.files import HandFile
from poker.reading.batches import Batch
from poker.rules import HandName, Kind, NamedLine, Problem

NAMES_BY_SLUG = {name.lower().replace(" ", "-"): name for name in reversed(HandName)}


class Found(NamedTuple):
    """A line of the file, and its row in a listing."""

    line: int
    row: int


@dataclass(frozen=True)
class HandListing:
    """All the hands, those of one name, or those that differ from their expected answers."""

    file: HandFile
    name: HandName | None = None
    by_strength: bool = False
    differing: bool = False

    def __len__(self) -> int:
        if self.differing:
            return self.file.differing_count
        return self.file.count_of(self.name) if self.name else self.file.hand_count

    def __getitem__(self, rows: slice) -> list[NamedLine]:
        indexes = self._indexes(range(len(self))[rows])
        positions = [divmod(index, self._block_size) for index in indexes]
        named: dict[tuple[int, int], NamedLine] = {}
        for number, block in self._hands.by_number({number for number, _ in positions}).items():
            wanted = [position for position in positions if position[0] == number]
            hands = self._unpack(block)[[row for _, row in wanted]]
            named.update(zip(wanted, hands, strict=True))
        return [named[position] for position in positions if position in named]

    def batches(self) -> Iterator[Batch]:
        """All of the file's hands, by line."""
        numbers = packing.block_numbers(range(self.file.hand_count), self._block_size)
        return map(self._unpack, self._hands.in_order(numbers))

    def find(self, line: int) -> Found | None:
        """The listed hand that is on this line, or else the nearest after it."""
        if (block := self._hands.first_reaching(line)) is None:
            return None
        lines = self._unpack(block).lines.tolist()
        row = bisect_left(lines, line)
        index = block.number * self._block_size + row
        if self._order is None:
            return Found(lines[row], index)
        if (nearest := min(self._nearest_in_each_block(index), default=None)) is None:
            return None
        _, row = nearest
        return next((Found(named.line, row) for named in self[row : row + 1]), None)

    @property
    def _hands(self) -> BlockQuerySet:
        return self.file.series(Series.HANDS)

    @property
    def _block_size(self) -> int:
        return packing.rows_per_block(Kind(self.file.kind))

    @property
    def _order(self) -> BlockQuerySet | None:
        """The stored indexes that this listing is a stretch of. None for all hands by line."""
        if self.differing:
            series = Series.DIFFERING_BY_STRENGTH if self.by_strength else Series.DIFFERING
        elif self.name or self.by_strength:
            series = Series.BY_STRENGTH if self.by_strength else Series.BY_NAME
        else:
            return None
        return self.file.series(series)

    @property
    def _stretch(self) -> range:
        """In both orders of all hands, a name's hands stand together, after the better names'."""
        better = takewhile(lambda name: name != self.name, reversed(HandName)) if self.name else ()
        start = sum(map(self.file.count_of, better))
        return range(start, start + len(self))

    def _unpack(self, block: Block) -> Batch:
        return packing.unpack_hands(bytes(block.data), block.version or 1, Kind(self.file.kind))

    def _indexes(self, rows: range) -> Sequence[int]:
        """The index, in the file's order, of the hand in each of these rows of the listing."""
        if (order := self._order) is None:
            return rows
        stretch = self._stretch[rows.start : rows.stop]
        positions = [divmod(item, packing.INDEXES_PER_BLOCK) for item in stretch]
        blocks = order.by_number({number for number, _ in positions})
        indexes = {n: packing.unpack_indexes(bytes(block.data)) for n, block in blocks.items()}
        return [int(indexes[number][row]) for number, row in positions if number in indexes]

    def _nearest_in_each_block(self, index: int) -> Iterator[tuple[int, int]]:
        """From each block of the order, the lowest listed index from this one on, and its row."""
        size, stretch, order = packing.INDEXES_PER_BLOCK, self._stretch, self._order
        for block in (
            order.in_order(packing.block_numbers(stretch, size)) if order is not None else ()
        ):
            indexes = packing.unpack_indexes(bytes(block.data))
            rows = np.arange(len(indexes)) + (block.number * size - stretch.start)
            wanted = (indexes >= index) & (rows >= 0) & (rows < len(stretch))
            if wanted.any():
                lowest = indexes[wanted].argmin()
                yield int(indexes[wanted][lowest]), int(rows[wanted][lowest])


@dataclass(frozen=True)
class ProblemListing:
    """The invalid lines, or else the notices, by line."""

    file: HandFile
    invalid: bool = True

    def __len__(self) -> int:
        return self.file.invalid_count if self.invalid else self.file.notice_count

    def __getitem__(self, rows: slice) -> list[Problem]:
        positions = [divmod(index, packing.PROBLEMS_PER_BLOCK) for index in range(len(self))[rows]]
        blocks = self._blocks.by_number({number for number, _ in positions})
        problems = {number: self._unpack(block) for number, block in blocks.items()}
        return [problems[number][row] for number, row in positions if number in problems]

    def batches(self) -> Iterator[list[Problem]]:
        numbers = packing.block_numbers(range(len(self)), packing.PROBLEMS_PER_BLOCK)
        return map(self._unpack, self._blocks.in_order(numbers))

    def find(self, line: int) -> Found | None:
        """The problem that is on this line, or else the nearest after it."""
        if (block := self._blocks.first_reaching(line)) is None:
            return None
        lines = [problem.line for problem in self._unpack(block)]
        row = next(row for row, number in enumerate(lines) if number >= line)
        return Found(lines[row], block.number * packing.PROBLEMS_PER_BLOCK + row)

    @property
    def _blocks(self) -> BlockQuerySet:
        return self.file.series(Series.INVALID if self.invalid else Series.NOTICES)

    def _unpack(self, block: Block) -> list[Problem]:
        return packing.unpack_problems(bytes(block.data), invalid=self.invalid)
