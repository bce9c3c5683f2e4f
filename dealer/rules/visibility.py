"""Which cards a viewer may know. Every card on a page has passed through here."""

from dataclasses import dataclass

from dealer.rules.decks import Cards
from dealer.rules.moves import Move, MoveKind
from dealer.rules.state import TableState

FACE_DOWN_MOVES = (MoveKind.DRAW, MoveKind.PASS)


@dataclass(frozen=True, slots=True)
class SeenCards:
    """Hidden cards are only counted: their places among the others would hint at them."""

    faces: Cards
    backs: int = 0

    @property
    def count(self) -> int:
        return len(self.faces) + self.backs


@dataclass(frozen=True, slots=True)
class Visibility:
    """By default a watcher's, who sees only what lies face up."""

    seat: int | None = None
    sees_all: bool = False

    def deck(self, layout: TableState) -> SeenCards:
        """Top card first."""
        return SeenCards(layout.deck[::-1]) if self.sees_all else SeenCards((), len(layout.deck))

    def hand(self, layout: TableState, seat: int) -> SeenCards:
        hand = layout.hand(seat)
        if self.sees_all or seat == self.seat:
            return SeenCards(hand)
        faces = tuple(card for card in hand if card in layout.shown) if layout.shown else ()
        return SeenCards(faces, len(hand) - len(faces))

    def moved(self, move: Move) -> SeenCards:
        took_part = self.seat in (move.seat, move.target)
        if self.sees_all or took_part or move.kind not in FACE_DOWN_MOVES:
            return SeenCards(move.cards)
        return SeenCards((), len(move.cards))
