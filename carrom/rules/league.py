"""The standings of an evening or a club. Players are numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

WIN, DRAW, LOSS = 2, 1, 0


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's results over some games."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    score_for: int = 0
    score_against: int = 0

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


HeadToHead = dict[int, dict[int, Tally]]
"""For each player, their tally against each opponent."""


@dataclass(frozen=True, slots=True)
class Place:
    number: int
    player: int
    tally: Tally
    is_shared: bool


def standings(players: Sequence[int], results: HeadToHead) -> list[Place]:
    """Rank by points, then by points among those tied, then by score for minus score against.

    Players who are still level share a place, and keep the order in which they were given.
    """
    totals = {player: Tally.total(results.get(player, {}).values()) for player in players}
    tied: dict[int, set[int]] = defaultdict(set)
    for player, total in totals.items():
        tied[total.points].add(player)

    def merit(player: int) -> tuple[int, int, int]:
        total, against = totals[player], results.get(player, {})
        among_tied = sum(against[rival].points for rival in tied[total.points] & against.keys())
        return total.points, among_tied, total.difference

    places: list[Place] = []
    for _, group in groupby(sorted(players, key=merit, reverse=True), key=merit):
        level, number = list(group), len(places) + 1
        places += [Place(number, player, totals[player], len(level) > 1) for player in level]
    return places
