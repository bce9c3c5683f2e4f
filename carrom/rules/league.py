"""The standings of an evening or a club. Players are numbers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Self

WIN, DRAW, LOSS = 2, 1, 0
MAX_CLASSIC_SCORE = 25
"""The most that one classic game adds to the standings."""


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's results over some games."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    score_for: int = 0
    score_against: int = 0

    @classmethod
    def of_game(
        cls, points: int, score_for: int = 0, score_against: int = 0, times: int = 1
    ) -> Self:
        """For several games with one result, the scores are their sums."""
        won, drawn, lost = (times * (points == worth) for worth in (WIN, DRAW, LOSS))
        return cls(won, drawn, lost, score_for, score_against)

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> Self:
        rows = ((t.won, t.drawn, t.lost, t.score_for, t.score_against) for t in tallies)
        return cls(*map(sum, zip(*rows, strict=True)))

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn + LOSS * self.lost

    @property
    def difference(self) -> int:
        return self.score_for - self.score_against


@dataclass(frozen=True, slots=True)
class Place:
    number: int
    player: int
    tally: Tally
    is_shared: bool
    buchholz: int | None = None


def rank(totals: Mapping[int, Tally], merit: Callable[[int], tuple[int, ...]]) -> list[Place]:
    """Best first. Players of equal merit share a place, in the order in which they were given."""
    places: list[Place] = []
    for _, group in groupby(sorted(totals, key=merit, reverse=True), key=merit):
        level, number = list(group), len(places) + 1
        places += [Place(number, player, totals[player], len(level) > 1) for player in level]
    return places


def standings(totals: Mapping[int, Tally], among_level: Mapping[int, int]) -> list[Place]:
    """Rank by points, then by points taken from those level on points, then by difference."""

    def merit(player: int) -> tuple[int, ...]:
        return totals[player].points, among_level.get(player, 0), totals[player].difference

    return rank(totals, merit)
