"""The score pad: a row for each round, and totals."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from tabletop.core.refusals import Refusal

MAX_ROWS = 100
MAX_POINTS = 99_999


@dataclass(frozen=True, slots=True)
class ScorePad:
    """Points are kept by name, so that they stay with a player who changes seat or leaves."""

    rows: Mapping[int, Mapping[str, int]] = field(default_factory=dict)
    """By the round's number."""

    @classmethod
    def from_json(cls, stored: Mapping[str, Mapping[str, int]]) -> Self:
        return cls({int(number): row for number, row in stored.items()})

    def to_json(self) -> dict[str, Mapping[str, int]]:
        return {str(number): row for number, row in self.rows.items()}

    @property
    def names(self) -> list[str]:
        return sorted({name for row in self.rows.values() for name in row})

    def total(self, name: str) -> int:
        return sum(row.get(name, 0) for row in self.rows.values())

    def renamed(self, old: str, new: str) -> Self:
        """Points follow their player, but never into a column that is already on the pad."""
        if new in self.names:
            return self
        rows = {
            number: {new if name == old else name: points for name, points in row.items()}
            for number, row in self.rows.items()
        }
        return type(self)(rows)

    def overwritten(self, round_number: int, points: Mapping[str, int]) -> dict[str, int]:
        """What the pad would lose by these points."""
        row = self.rows.get(round_number, {})
        return {name: old for name, old in row.items() if points.get(name, old) != old}

    def with_points(self, round_number: int, points: Mapping[str, int]) -> Self:
        """Write or mend a row. Whoever is not named keeps what they had in it."""
        if not points:
            raise Refusal("Give the points of at least one player.")
        row = {**self.rows.get(round_number, {}), **points}
        if row == self.rows.get(round_number):
            raise Refusal("The pad already says that.")
        if round_number not in self.rows and len(self.rows) >= MAX_ROWS:
            raise Refusal(f"The pad is full at {MAX_ROWS} rows. The dealer can start a new one.")
        return type(self)({**self.rows, round_number: row})
