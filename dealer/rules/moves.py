"""What a move is: a request that comes down to these cards, from this place to that one."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from dealer.rules.decks import Cards, read, spell
from dealer.rules.places import NOWHERE, Place


class MoveKind(StrEnum):
    DRAW = "draw"
    PLAY = "play"
    TAKE = "take"
    GATHER = "gather"
    PASS = "pass"
    TAKE_TRICK = "take-trick"
    LAY_DOWN = "lay-down"
    ADD_TO = "add-to"
    PICK_UP = "pick-up"
    DISCARD = "discard"
    FOLD = "fold"
    SHOW = "show"
    HIDE = "hide"
    SORT_BY_SUIT = "sort-by-suit"
    SORT_BY_RANK = "sort-by-rank"
    MOVE_LEFT = "move-left"
    MOVE_RIGHT = "move-right"
    ARRANGE = "arrange"
    TURN_UP = "turn-up"
    BURN = "burn"
    TO_BOARD = "to-board"
    DEAL_MORE = "deal-more"
    RESHUFFLE = "reshuffle"
    GIVE_TURN = "give-turn"
    WHO_WON = "who-won"
    UNDO = "undo"


ARRANGING = frozenset(
    {
        MoveKind.SORT_BY_SUIT,
        MoveKind.SORT_BY_RANK,
        MoveKind.MOVE_LEFT,
        MoveKind.MOVE_RIGHT,
        MoveKind.ARRANGE,
    }
)
"""These only change the order of a hand, and Undo passes over them."""
DEALERS_MOVES = frozenset(
    {MoveKind.TURN_UP, MoveKind.BURN, MoveKind.TO_BOARD, MoveKind.DEAL_MORE, MoveKind.RESHUFFLE}
)
SEATLESS_MOVES = DEALERS_MOVES | {MoveKind.GIVE_TURN, MoveKind.WHO_WON, MoveKind.UNDO}
"""A dealer who has no seat can make these."""
UNDOABLE = frozenset(MoveKind) - ARRANGING - {MoveKind.RESHUFFLE, MoveKind.UNDO}


@dataclass(frozen=True, slots=True)
class Move:
    kind: MoveKind
    seat: int = 0
    """Who moves. The dealer's moves have no seat."""
    cards: Cards = field(default=(), repr=False)
    """Those chosen. To take from the pile or the trick, what the player saw there.
    To arrange or reshuffle, the new order."""
    target: int = 0
    """The seat to pass, deal or give the turn to. To deal to every seat, 0."""
    number: int = 0
    """The group to add to, how many cards go to the board, or the version of the move to undo."""


@dataclass(frozen=True, slots=True)
class Transfer:
    """What a move did. Whoever may see either place may know its cards."""

    cards: Cards = field(default=(), repr=False)
    source: Place = NOWHERE
    destination: Place = NOWHERE

    def to_json(self) -> list[str]:
        return [spell(self.cards), str(self.source), str(self.destination)]

    @classmethod
    def from_json(cls, stored: list[str]) -> Self:
        cards, source, destination = stored
        return cls(read(cards), Place.parse(source), Place.parse(destination))
