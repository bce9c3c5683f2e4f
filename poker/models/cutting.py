"""Reads a hand file and cuts all that is to be stored of it into blocks."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker.models import packing
from poker.models.blocks import Series
from poker.rules.codes import NO_CARD
from poker.rules.evaluation import NAME_INDEXES
from poker.rules.kinds import Kind
from poker.rules.reading.batches import Batch, Problem
from poker.rules.reading.reader import read_batches
from poker.rules.reading.tally import NO_HANDS, Tally
from poker.rules.strengths import STRONGEST
from tabletop.core.refusals import Refusal

MOST_PROBLEMS = 2_000_000
SORTED_AT_A_TIME = 100_000


class Piece(NamedTuple):
    series: Series
    data: bytes
    last_line: int = 0


class Cutter:
    """Only the strengths are kept for the whole file, at two bytes a hand, to sort by."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.tally = Tally()
        self.line_sizes: Counter[int] = Counter()
        self._strengths = bytearray()
        self._hands: Batch | None = None
        self._problems: dict[Series, list[Problem]] = {Series.INVALID: [], Series.NOTICES: []}

    def cut(self, stream: BinaryIO, progress: Callable[[int], object]) -> Iterator[Piece]:
        for batch, problems in read_batches(stream, self.kind):
            self._take(batch, problems)
            yield from self._cut_lines(at_end=False)
            progress(stream.tell())
        if not (self.tally.hands or self.tally.invalid):
            raise Refusal(NO_HANDS)
        yield from self._cut_lines(at_end=True)
        yield from self._cut_orders()
        stream.seek(0)
        for chunk in iter(partial(stream.read, packing.BYTES_A_BLOCK), b""):
            yield Piece(Series.ORIGINAL, chunk)

    def _take(self, batch: Batch, problems: list[Problem]) -> None:
        self.tally.add(batch, problems)
        if self.tally.invalid + self.tally.notices > MOST_PROBLEMS:
            raise Refusal(
                f"A stored file may have up to {MOST_PROBLEMS:,} invalid lines and notices. "
                "Check the kind of line, or use the tabletop poker command, which has no limit."
            )
        sizes = np.bincount((batch.codes != NO_CARD).sum(axis=1, dtype=np.uint8))
        self.line_sizes += Counter(dict(enumerate(sizes.tolist())))
        self._strengths += batch.strengths.tobytes()
        self._hands = self._hands + batch if self._hands else batch
        for problem in problems:
            self._problems[Series.INVALID if problem.invalid else Series.NOTICES].append(problem)

    def _cut_lines(self, *, at_end: bool) -> Iterator[Piece]:
        """The blocks that are full or, at the end, all that are left."""
        size = packing.HANDS_A_BLOCK[self.kind]
        while self._hands and (at_end or len(self._hands) >= size):
            hands, self._hands = self._hands[:size], self._hands[size:]
            yield Piece(Series.HANDS, packing.pack_hands(hands), int(hands.lines[-1]))
        size = packing.PROBLEMS_A_BLOCK
        for series, waiting in self._problems.items():
            while waiting and (at_end or len(waiting) >= size):
                problems, waiting[:size] = waiting[:size], []
                yield Piece(series, packing.pack_problems(problems), problems[-1].line)

    def _cut_orders(self) -> Iterator[Piece]:
        strengths = np.frombuffer(self._strengths, np.uint16)
        yield from _cut_places(Series.BY_STRENGTH, highest_first(strengths))
        yield from _cut_places(Series.BY_NAME, highest_first(NAME_INDEXES[strengths]))


def _cut_places(series: Series, places: packing.Places) -> Iterator[Piece]:
    for start in range(0, len(places), packing.PLACES_A_BLOCK):
        yield Piece(series, packing.pack_places(places[start : start + packing.PLACES_A_BLOCK]))


def highest_first(keys: NDArray[np.unsignedinteger]) -> packing.Places:
    """The places of the keys from high to low, with equal keys in their first order.

    A counting sort, a part at a time: one argsort of it all would need four times the memory.
    """
    starts = range(0, len(keys), SORTED_AT_A_TIME)
    totals = np.zeros(STRONGEST + 1, np.intp)
    for start in starts:
        totals += np.bincount(keys[start : start + SORTED_AT_A_TIME], minlength=len(totals))
    next_free = len(keys) - totals.cumsum()

    places = np.empty(len(keys), np.uint32)
    for start in starts:
        part = keys[start : start + SORTED_AT_A_TIME]
        counts = np.bincount(part, minlength=len(totals))
        # Sorted, the part is a run for each key, and each run moves whole to that key's space.
        moves = (next_free - (counts.cumsum() - counts)).repeat(counts)
        places[np.arange(len(part)) + moves] = start + part.argsort(kind="stable")
        next_free += counts
    return places
