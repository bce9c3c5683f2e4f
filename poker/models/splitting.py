"""Reads a hand file and splits all that is to be stored of it into blocks."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import BinaryIO, NamedTuple

import numpy as np

from poker.models import packing
from poker.models.blocks import Block, Series
from poker.models.progress import Gauge
from poker.models.sorting import highest_first
from poker.reading.answers import Verdict
from poker.reading.batches import Batch, Problem
from poker.reading.reader import Reading
from poker.reading.tally import Tally
from poker.rules.codes import NO_CARD
from poker.rules.evaluation import NAME_INDEXES
from poker.rules.kinds import Kind
from tabletop.core.refusals import Refusal

MAX_PROBLEMS = 2_000_000


class LineShape(NamedTuple):
    """All that the chance of each name on a line depends on."""

    kind: Kind
    hand_size: int
    players: int


class BlockSplitter:
    """Gives each block once it is full. It keeps only three bytes of a hand, to sort by."""

    def __init__(self, stream: BinaryIO, kind: Kind) -> None:
        self.stream = stream
        self.reading = Reading(stream, kind)
        self.tally = Tally()
        self.shapes: Counter[LineShape] = Counter()
        self._numbers = {series: count() for series in Series}
        self._strengths = bytearray()
        self._differs = bytearray()
        self._hands: Batch | None = None
        self._problems: dict[Series, list[Problem]] = {Series.INVALID: [], Series.NOTICES: []}

    def split(self, progress: Callable[[int], object]) -> Iterator[Block]:
        """``progress`` is told from time to time how many bytes have been read."""
        gauge, line = Gauge(self.stream), 0
        for batch, problems in self.reading:
            self.tally.add(batch, problems)
            self._add_hands(batch)
            self._add_problems(problems)
            yield from self._line_blocks(at_end=False)
            line = max([line, *batch.lines[-1:].tolist(), *(each.line for each in problems[-1:])])
            progress(gauge.position_at(line))
        if not (self.tally.hands or self.tally.invalid):
            raise Refusal(" ".join([*self.tally.remarks, self.reading.why_no_hands]))
        yield from self._line_blocks(at_end=True)
        yield from self._order_blocks()
        self.stream.seek(0)
        for chunk in iter(partial(self.stream.read, packing.BYTES_PER_BLOCK), b""):
            yield self._block(Series.ORIGINAL, chunk)

    def _add_hands(self, batch: Batch) -> None:
        if not batch:
            return
        self.shapes += _count_shapes(batch)
        self._strengths += batch.strengths.tobytes()
        if batch.verdicts is None:
            self._differs += bytes(len(batch))
        else:
            self._differs += (batch.verdicts > Verdict.AGREES).tobytes()
        self._hands = self._hands + batch if self._hands else batch

    def _add_problems(self, problems: list[Problem]) -> None:
        if self.tally.invalid + self.tally.notices > MAX_PROBLEMS:
            raise Refusal(
                f"A stored file may have up to {MAX_PROBLEMS:,} invalid lines and notices. "
                "Check the kind of line, or use the tabletop poker command, which has no limit."
            )
        for problem in problems:
            if not problem.about_file:
                series = Series.INVALID if problem.invalid else Series.NOTICES
                self._problems[series].append(problem)

    def _line_blocks(self, *, at_end: bool) -> Iterator[Block]:
        """The blocks that are full or, at the end, all that are left."""
        size = packing.rows_per_block(self.reading.kind)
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
        differs = np.frombuffer(self._differs, np.bool_)
        yield from self._index_blocks(Series.BY_NAME, highest_first(NAME_INDEXES[strengths]))
        by_strength = highest_first(strengths)
        yield from self._index_blocks(Series.BY_STRENGTH, by_strength)
        if self.tally.differing:
            differing = by_strength[differs[by_strength]]
            yield from self._index_blocks(Series.DIFFERING_BY_STRENGTH, differing)
            yield from self._index_blocks(Series.DIFFERING, np.sort(differing))

    def _index_blocks(self, series: Series, indexes: packing.Indexes) -> Iterator[Block]:
        size = packing.INDEXES_PER_BLOCK
        for start in range(0, len(indexes), size):
            yield self._block(series, packing.pack_indexes(indexes[start : start + size]))

    def _block(self, series: Series, data: bytes, last_line: int = 0) -> Block:
        number = next(self._numbers[series])
        return Block(
            series=series, number=number, last_line=last_line, version=packing.VERSION, data=data
        )


def _count_shapes(batch: Batch) -> Counter[LineShape]:
    _, seats, cards = batch.hands.shape
    sizes = (batch.hands != NO_CARD).sum(axis=2, dtype=np.uint8)
    columns = batch.games, sizes.max(axis=1), np.count_nonzero(sizes, axis=1)
    bounds = len(Kind), cards + 1, seats + 1
    counts = np.bincount(np.ravel_multi_index(columns, bounds), minlength=np.prod(bounds))
    counts = counts.reshape(bounds)
    return Counter(
        {
            LineShape(tuple(Kind)[game], size, players): int(counts[game, size, players])
            for game, size, players in np.argwhere(counts).tolist()
        }
    )
