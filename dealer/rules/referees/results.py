"""How a round ended. Everyone may know all of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from dealer.rules.decks import Cards, read, spell


class Group(NamedTuple):
    """Cards that belong together, such as a meld."""

    label: str
    cards: Cards


class Score(NamedTuple):
    seat: int
    points: int
    why: str = ""
    groups: tuple[Group, ...] = ()


class Result(NamedTuple):
    headline: str
    scores: tuple[Score, ...]

    def to_json(self) -> dict[str, Any]:
        scores = [
            [seat, points, why, [[label, spell(cards)] for label, cards in groups]]
            for seat, points, why, groups in self.scores
        ]
        return {"headline": self.headline, "scores": scores}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        scores = (
            Score(seat, points, why, tuple(Group(label, read(cards)) for label, cards in groups))
            for seat, points, why, groups in stored["scores"]
        )
        return cls(stored["headline"], tuple(scores))
