"""Reads a hand file and splits all that is to be stored of it into blocks."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from poker.models import packing
from poker.models.blocks import Block, Series
from poker.rules.codes import NO_CARD
from poker.rules.evaluation import NAME_INDEXES
from poker.rules.kinds import Kind
from poker.rules.reading.batches import Batch, Problem
from poker.rules.reading.reader import read_batches
from poker.rules.reading.tally import NO_HANDS, Tally
from poker.rules.strengths import STRONGEST
from tabletop.core.refusals import Refusal

MAX_PROBLEMS = 2_000_000
KEYS_PER_SORT = 100_000


class BlockSplitter:
    """Gives each block once it is full. It keeps only the hands' strengths, to sort by."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.tally = Tally()
        self.line_sizes: Counter[int] = Counter()
        self._numbers = {series: count() for series in Series}
        self._strengths = bytearray()
        self._hands: Batch | None = None
        self._problems: dict[Series, list[Problem]] = {Series.INVALID: [], Series.NOTICES: []}

    def split(self, stream: BinaryIO, progress: Callable[[int], object]) -> Iterator[Block]:
        for batch, problems in read_batches(stream, self.kind):
            self._add(batch, problems)
            yield from self._line_blocks(at_end=False)
            progress(stream.tell())
        if not (self.tally.hands or self.tally.invalid):
            raise Refusal(NO_HANDS)
        yield from self._line_blocks(at_end=True)
        yield from self._order_blocks()
        stream.seek(0)
        for chunk in iter(partial(stream.read, packing.BYTES_PER_BLOCK), b""):
            yield self._block(Series.ORIGINAL, chunk)

    def _add(self, batch: Batch, problems: list[Problem]) -> None:
        self.tally.add(batch, problems)
        if self.tally.invalid + self.tally.notices > MAX_PROBLEMS:
            raise Refusal(
                f"A stored file may have up to {MAX_PROBLEMS:,} invalid lines and notices. "
                "Check the kind of line, or use the tabletop poker command, which has no limit."
            )
        sizes = np.bincount((batch.codes != NO_CARD).sum(axis=1, dtype=np.uint8))
        self.line_sizes += Counter(dict(enumerate(sizes.tolist())))
        self._strengths += batch.strengths.tobytes()
        self._hands = self._hands + batch if self._hands else batch
        for problem in problems:
            self._problems[Series.INVALID if problem.invalid else Series.NOTICES].append(problem)

    def _line_blocks(self, *, at_end: bool) -> Iterator[Block]:
        """The blocks that are full or, at the end, all that are left."""
        size = packing.HANDS_PER_BLOCK[self.kind]
        while self._hands and (at_end or len(self._hands) >= size):
            hands, self._hands = self._hands[:size], self._hands[size:]
            yield self._block(Series.HANDS, packing.pack_hands(hands), int(hands.lines[-1]))
        size = packing.PROBLEMS_PER_BLOCK
        for series, waiting in self._problems.items():
            while waiting and (at_end or len(waiting) >= size):
                problems, waiting[:size] = waiting[:size], []
                yield self._block(series, packing.pack_problems(problems), problems[-1].line)

    def _order_blocks(self) -> Iterator[Block]:
        strengths = np.frombuffer(self._strengths, np.uint16)
        yield from self._index_blocks(Series.BY_STRENGTH, highest_first(strengths))
        yield from self._index_blocks(Series.BY_NAME, highest_first(NAME_INDEXES[strengths]))

    def _index_blocks(self, series: Series, indexes: packing.Indexes) -> Iterator[Block]:
        size = packing.INDEXES_PER_BLOCK
        for start in range(0, len(indexes), size):
            yield self._block(series, packing.pack_indexes(indexes[start : start + size]))

    def _block(self, series: Series, data: bytes, last_line: int = 0) -> Block:
        number = next(self._numbers[series])
        return Block(series=series, number=number, last_line=last_line, data=data)


def highest_first(keys: NDArray[np.unsignedinteger]) -> packing.Indexes:
    """The indexes of the keys from high to low, with equal keys in their first order.

    A counting sort, a part at a time: one argsort of it all would need four times the memory.
    """
    starts = range(0, len(keys), KEYS_PER_SORT)
    totals = np.zeros(STRONGEST + 1, np.intp)
    for start in starts:
        totals += np.bincount(keys[start : start + KEYS_PER_SORT], minlength=len(totals))
    next_free = len(keys) - totals.cumsum()

    indexes = np.empty(len(keys), np.uint32)
    for start in starts:
        part = keys[start : start + KEYS_PER_SORT]
        counts = np.bincount(part, minlength=len(totals))
        # Sorted, the part is a run for each key, and each run moves whole to that key's space.
        moves = (next_free - (counts.cumsum() - counts)).repeat(counts)
        indexes[np.arange(len(part)) + moves] = start + part.argsort(kind="stable")
        next_free += counts
    return indexes
