"""The cards on the table at one moment, as one viewer sees them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

from dealer.rules.decks import Cards, count_in_words
from dealer.rules.state import TableState
from dealer.rules.visibility import SeenCards, Visibility

PILE_CARDS_IN_VIEW = 4  # The pile keeps its size, so that hands stay under the thumb.


@dataclass(frozen=True, slots=True)
class SeatView:
    """A seat and its hand."""

    number: int
    name: str
    hand: SeenCards
    is_shown: bool
    """Whether every card of the hand is face up for all to see."""
    is_partly_shown: bool
    is_free: bool = False
    is_dealer: bool = False

    @property
    def size(self) -> str:
        return count_in_words(self.hand.count) if self.hand.count else "No cards"


@dataclass(frozen=True, slots=True)
class TableView:
    places: list[SeatView]
    deck: SeenCards
    pile: Cards
    is_shuffled: bool

    @classmethod
    def of(
        cls,
        layout: TableState,
        visibility: Visibility,
        names: Sequence[str],
        free: Collection[int] = (),
        dealer: int | None = None,
    ) -> Self:
        places = [
            SeatView(
                number=number,
                name=names[number - 1],
                hand=visibility.hand(layout, number),
                is_shown=bool(hand and layout.shown) and layout.shown.issuperset(hand),
                is_partly_shown=bool(layout.shown) and not layout.shown.isdisjoint(hand),
                is_free=number in free,
                is_dealer=number == dealer,
            )
            for number, hand in enumerate(layout.hands, start=1)
        ]
        return cls(places, visibility.deck(layout), layout.pile, layout.is_shuffled)

    @property
    def uppermost(self) -> Cards:
        return self.pile[-PILE_CARDS_IN_VIEW:]

    @property
    def buried(self) -> Cards:
        return self.pile[:-PILE_CARDS_IN_VIEW]
