"""A range on the usual 13 by 13 grid: pairs on the diagonal, suited above it and offsuit below."""

from dataclasses import dataclass

from poker.rules.notation.ranges import ACE, EVERY_TWO_CARDS, HandClass, Range


@dataclass(frozen=True)
class Cell:
    name: str
    held: int
    size: int

    @property
    def fill(self) -> str:
        return "none" if not self.held else "all" if self.held == self.size else "some"


@dataclass(frozen=True)
class RangeGrid:
    range: Range

    @property
    def cells(self) -> list[Cell]:
        """Row by row, from AA at the top left."""
        ranks = range(ACE, -1, -1)
        return [self._cell(row, column) for row in ranks for column in ranks]

    @property
    def summary(self) -> str:
        held = len(self.range.hands)
        return f"{held:,} of {EVERY_TWO_CARDS:,} hands ({held / EVERY_TWO_CARDS:.1%})"

    def _cell(self, row: int, column: int) -> Cell:
        suits = "" if row == column else "s" if row > column else "o"
        hand_class = HandClass(max(row, column), min(row, column), suits)
        hands = hand_class.hands
        return Cell(str(hand_class), len(hands & self.range.hands), len(hands))
