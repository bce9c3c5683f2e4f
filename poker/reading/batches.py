"""What reading gives: hands by the thousand in arrays, and the lines that need a word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, repeat
from operator import attrgetter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from poker.reading.answers import Verdict, judge_hand, judge_showdown
from poker.rules.codes import NO_CARD, Codes, cards_of, codes_from
from poker.rules.evaluation import Strengths, score
from poker.rules.hands import Hand
from poker.rules.kinds import Kind
from poker.rules.notation.deals import Deal
from poker.rules.showdowns import Showdown, showdown_from_codes, unnamed

KINDS = tuple(Kind)
LONGEST_EXCERPT = 200
BY_LINE = attrgetter("line")
# The arrays of a batch that have a row for each line. A gap in one of text is filled with "".
NUMBERS = {"lines": 0, "games": 0, "boards": NO_CARD, "hands": NO_CARD, "scores": 0, "verdicts": 0}
BY_SEAT = ("labels", "names", "beside")
TEXTS = (*BY_SEAT, "kept", "expected", "stories")

Texts = NDArray[np.object_]
# Some of those arrays by name, on their way into a batch.
Arrays = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Problem:
    """A line that is invalid or, if ``invalid`` is false, one that only earns a notice.

    ``fits`` is another kind that an invalid line would fit. A notice that is ``about_file`` says
    how the whole file was read, and has line 0 if no line was set aside for it.
    """

    line: int
    text: str
    reason: str
    invalid: bool = True
    fits: Kind | None = field(default=None, compare=False, repr=False)
    about_file: bool = field(default=False, compare=False, repr=False)
    # The cards of a line that stops before the river.
    unfinished: Deal | None = field(default=None, compare=False, repr=False)


def excerpt(text: str) -> str:
    text = text.strip()
    return text if len(text) <= LONGEST_EXCERPT else f"{text[:LONGEST_EXCERPT]}…"


def remark(sentences: str, line: int = 0, text: str = "") -> Problem:
    """A notice on how the file was read."""
    return Problem(line, excerpt(text), sentences, invalid=False, about_file=True)


@dataclass(frozen=True, slots=True)
class NamedLine:
    """A line and its hand. In a showdown that is the winning hand.

    ``kept`` has the line's other cells by heading, and ``names`` the header's name for each seat.
    ``beside`` has the names that stood beside the hands, which no released field uses.
    A hand history's line has a ``Story``, as text.
    """

    line: int
    hand: Hand
    showdown: Showdown | None = None
    kept: dict[str, str] = field(default_factory=dict, compare=False, repr=False)
    expected: str = field(default="", compare=False, repr=False)
    verdict: Verdict = field(default=Verdict.NONE, compare=False, repr=False)
    names: tuple[str, ...] = field(default=(), compare=False, repr=False)
    story: str = field(default="", compare=False, repr=False)
    beside: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def answer(self) -> str:
        return self.showdown.result if self.showdown else str(self.hand.name)

    @property
    def players(self) -> tuple[str, ...]:
        """Who holds each of a showdown's hands: its label, or else the header's name."""
        if not self.showdown:
            return ()
        names = dict(enumerate(self.names))
        seats = zip(self.showdown.positions, self.showdown.players, strict=True)
        return tuple((p == unnamed(seat) and names.get(seat)) or p for seat, p in seats)

    @property
    def winners(self) -> tuple[str, ...]:
        hands = self.showdown.hands if self.showdown else ()
        return tuple(p for p, hand in zip(self.players, hands, strict=True) if hand == self.hand)

    @property
    def with_every_name(self) -> Self:
        """The same line, in which players also go by the names that stood beside their hands."""
        return replace(self, names=self.beside) if any(self.beside) else self

    def __str__(self) -> str:
        return f"{self.showdown or self.hand} => {self.answer}"


@dataclass(frozen=True)
class Batch:
    """The hands of many lines. Each array has a row for each, and is None if no line needs it."""

    kind: Kind
    lines: NDArray[np.integer]
    # Each line's own kind, as its place in KINDS, since a hand history may mix games.
    games: NDArray[np.uint8]
    boards: Codes
    # By line, seat and card. NO_CARD pads a short hand, and fills an empty seat, which scores 0.
    hands: Codes
    scores: Strengths
    labels: Texts | None = None
    names: Texts | None = None
    kept: Texts | None = None
    expected: Texts | None = None
    verdicts: NDArray[np.uint8] | None = None
    stories: Texts | None = None
    beside: Texts | None = None
    headings: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, kind: Kind, lines: NDArray[np.integer], boards: Codes, hands: Codes, **more: Any
    ) -> Self:
        """Cards that are known to be valid, with whatever is not given worked out."""
        if more.get("games") is None:
            more["games"] = np.full(len(lines), KINDS.index(kind), np.uint8)
        if more.get("scores") is None:
            more["scores"] = _score(more["games"], boards, hands)
        batch = cls(kind, lines, boards=boards, hands=hands, **more)
        if batch.expected is None or batch.verdicts is not None:
            return batch
        return replace(batch, verdicts=np.fromiter(_judge(batch, batch.expected), np.uint8))

    @classmethod
    def of_deals(cls, kind: Kind, lines: Sequence[int] = (), deals: Sequence[Deal] = ()) -> Self:
        return cls.of(kind, **as_arrays(kind, lines, deals))

    @property
    def arrays(self) -> Arrays:
        return {name: a for name in (*NUMBERS, *TEXTS) if (a := getattr(self, name)) is not None}

    @cached_property
    def strengths(self) -> Strengths:
        """The strength of each line's hand, or of its winning hand."""
        strongest: Strengths = np.ascontiguousarray(self.scores.T).max(axis=0, initial=0)
        return strongest

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | list[int] | NDArray[Any]) -> Self:
        return replace(self, **{name: array[rows] for name, array in self.arrays.items()})

    def __add__(self, other: Self) -> Self:
        pieces = [batch.arrays for batch in (self, other) if len(batch)]
        return replace(self, **joined(pieces)) if pieces else self

    def __iter__(self) -> Iterator[NamedLine]:
        columns = [_rows(self, name) for name in (*NUMBERS, *TEXTS)]
        for line, game, board, hands, scores, verdict, *texts in zip(*columns, strict=False):
            labels, names, beside, kept, expected, story = texts
            variant, showdown = KINDS[game].variant, None
            if variant.has_players:
                seats = list(map(bytes, hands))
                showdown = showdown_from_codes(variant, bytes(board), seats, scores, labels)
            hand = showdown.best if showdown else Hand(cards_of(bytes(hands[0])), scores[0])
            cells = dict(zip(self.headings, kept, strict=False))
            told = expected, Verdict(verdict), tuple(names), story, tuple(beside)
            yield NamedLine(line, hand, showdown, cells, *told)


Result = tuple[Batch, list[Problem]]


def as_arrays(kind: Kind, lines: Sequence[int], deals: Sequence[Deal]) -> Arrays:
    seats = max((len(deal.hands) for deal in deals), default=1)
    hands = [hand for deal in deals for hand in (*deal.hands, *[b""] * seats)[:seats]]
    size = max(map(len, hands), default=kind.variant.hand_sizes[0])
    arrays = {
        "lines": np.array(lines, np.intp),
        "games": np.array([KINDS.index(deal.kind) for deal in deals], np.uint8),
        "boards": codes_from([deal.board for deal in deals], kind.variant.board_size),
        "hands": codes_from(hands, size).reshape(len(deals), seats, size),
    }
    for name in (*BY_SEAT, "before", "after", "expected", "stories"):
        texts = list(map(attrgetter("story" if name == "stories" else name), deals))
        arrays |= array_of(name, texts, seats)
    return arrays


def array_of(name: str, rows: Sequence[Sequence[str]], seats: int) -> Arrays:
    """A text for each line, or for each of its seats, unless they are all empty."""
    if not any(rows):
        return {}
    padded = [(*row, *[""] * seats)[:seats] for row in rows] if name in BY_SEAT else rows
    return {name: np.array(padded, object)}


def joined(pieces: list[Arrays]) -> Arrays:
    """The pieces as one, in the order of their lines. Each array is padded to the widest."""
    if len(pieces) == 1:
        return pieces[0]
    *starts, count = accumulate((len(piece["lines"]) for piece in pieces), initial=0)
    seats, whole = max(piece["hands"].shape[1] for piece in pieces), {}
    for name in set[str]().union(*pieces):
        arrays = {at: each[name] for at, each in zip(starts, pieces, strict=True) if name in each}
        widths = map(max, zip(*(array.shape[1:] for array in arrays.values()), strict=True))
        kind = np.result_type(*{array.dtype for array in arrays.values()})
        shape = (count, seats) if name in BY_SEAT else (count, *widths)
        whole[name] = np.full(shape, NUMBERS.get(name, ""), kind)
        for at, array in arrays.items():
            whole[name][at : at + len(array), *map(slice, array.shape[1:])] = array
    order = whole["lines"].argsort(kind="stable")
    return {name: array.take(order, axis=0) for name, array in whole.items()}


def _score(games: NDArray[np.uint8], boards: Codes, hands: Codes) -> Strengths:
    present = np.flatnonzero(np.bincount(games)).tolist()
    scores = np.zeros(hands.shape[1::-1], np.uint16).T
    for game in present:
        variant = KINDS[game].variant
        rows = games == game if len(present) > 1 else slice(None)
        scores[rows] = score(variant, boards[rows], hands[rows, :, : variant.max_hand_size])
    return scores


def _judge(batch: Batch, expected: Texts) -> Iterator[Verdict]:
    answers, strengths = expected.tolist(), batch.strengths.tolist()
    if not batch.kind.variant.has_players:
        return map(judge_hand, answers, strengths)
    standings = (batch.scores > 0) + (batch.scores == batch.strengths[:, np.newaxis]).astype(int)
    seats = [standings.tolist(), *(_rows(batch, name) for name in BY_SEAT)]
    return map(judge_showdown, answers, strengths, *(map(tuple, rows) for rows in seats))


def _rows(batch: Batch, name: str) -> Iterator[Any]:
    """An array's rows as Python's own values. An empty string also serves as an empty row."""
    array = getattr(batch, name)
    return repeat(NUMBERS.get(name, "")) if array is None else iter(array.tolist())
