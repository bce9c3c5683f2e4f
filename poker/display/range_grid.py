"""A range on the usual 13 by 13 grid of starting hands."""

from dataclasses import dataclass

from poker.rules.odds.answers import Odds
from poker.rules.odds.picking import Place
from poker.rules.odds.ranges import EVERY_TWO_CARDS, GRID


@dataclass(frozen=True)
class Cell:
    name: str
    held: int
    size: int

    @property
    def pressed(self) -> str:
        return "false" if not self.held else "true" if self.held == self.size else "mixed"


@dataclass(frozen=True)
class RangeGrid:
    place: Place
    odds: Odds | None

    @property
    def cells(self) -> list[Cell]:
        held = self.place.range_hands
        return [Cell(str(each), len(each.hands & held), len(each.hands)) for each in GRID]

    @property
    def summary(self) -> str:
        held = len(self.place.range_hands)
        return f"{held:,} of {EVERY_TWO_CARDS:,} hands ({held / EVERY_TWO_CARDS:.1%})"
