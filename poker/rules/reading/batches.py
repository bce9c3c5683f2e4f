"""What reading gives: hands by the thousand in arrays, and the lines that need a word."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import CARDS, NO_CARD, Codes
from poker.rules.evaluation import Strengths, strengths_of
from poker.rules.hands import Hand
from poker.rules.kinds import HAND_SIZE, Kind
from poker.rules.notation.seats import Labels
from poker.rules.showdowns import Showdown


@dataclass(frozen=True, slots=True)
class Problem:
    """A line that is invalid or, if ``invalid`` is false, one that only earns a notice."""

    line: int
    text: str
    reason: str
    invalid: bool = True


@dataclass(frozen=True, slots=True)
class NamedLine:
    """A line and its hand. In a showdown that is the winning hand."""

    line: int
    hand: Hand
    showdown: Showdown | None = None

    def __str__(self) -> str:
        if self.showdown:
            return f"{self.showdown} => {self.showdown.result}"
        return f"{self.hand} => {self.hand.name}"


@dataclass(frozen=True)
class Batch:
    """The hands of many lines. The arrays have a row for each, and ``labels`` go by line."""

    kind: Kind
    lines: NDArray[np.integer]
    codes: Codes
    strengths: Strengths
    labels: dict[int, Labels] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | list[int]) -> Self:
        lines = self.lines[rows]
        labels = {}
        if self.labels:
            labels = {line: self.labels[line] for line in lines.tolist() if line in self.labels}
        return type(self)(self.kind, lines, self.codes[rows], self.strengths[rows], labels)

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.kind,
            np.concatenate([self.lines, other.lines]),
            np.concatenate([self.codes, other.codes]),
            np.concatenate([self.strengths, other.strengths]),
            self.labels | other.labels,
        )

    def __iter__(self) -> Iterator[NamedLine]:
        if self.kind is Kind.SHOWDOWN:
            return self._showdowns()
        return map(NamedLine, self.lines.tolist(), _hands(self.codes, self.strengths))

    def _showdowns(self) -> Iterator[NamedLine]:
        seats = self.codes.reshape(-1, HAND_SIZE)
        taken = seats[seats[:, 0] != NO_CARD]
        hands = _hands(taken, strengths_of(taken, Kind.FIVE))
        players = (self.codes != NO_CARD).sum(axis=1) // HAND_SIZE
        for line, count in zip(self.lines.tolist(), players.tolist(), strict=True):
            showdown = Showdown.of([next(hands) for _ in range(count)], self.labels.get(line, ()))
            yield NamedLine(line, showdown.best, showdown)


def _hands(codes: Codes, strengths: Strengths) -> Iterator[Hand]:
    for row, strength in zip(codes.tolist(), strengths.tolist(), strict=True):
        yield Hand(tuple([CARDS[code] for code in row if code != NO_CARD]), strength)
