"""A game's seats and latest turns, copied to its own row, so that a move reads only that.

A turn on a real board writes the copy, and it holds for that version alone. Every other change
raises the version, as does any write to a seat, and the tables are then read as usual.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from carrom.models.seats import Seat
from carrom.models.turns import TurnLine

SEAT_FIELDS = ("id", "game_id", "number", "name", "holder", "key", "search_name")


class Snapshot(NamedTuple):
    version: int
    seat_values: Sequence[Sequence[Any]]
    line_values: Sequence[Sequence[Any]]

    @classmethod
    def of(cls, version: int, seats: Sequence[Seat], lines: Sequence[TurnLine]) -> Self:
        seat_values = [[getattr(seat, name) for name in SEAT_FIELDS] for seat in seats]
        return cls(version, seat_values, lines)

    @property
    def seats(self) -> list[Seat]:
        return [Seat(**dict(zip(SEAT_FIELDS, values, strict=True))) for values in self.seat_values]

    @property
    def lines(self) -> list[TurnLine]:
        return list(map(TurnLine._make, self.line_values))
