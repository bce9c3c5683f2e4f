"""Where the 52 cards are. A layout is immutable: shuffling or dealing gives a new one."""

from dataclasses import dataclass, replace
from typing import Self

from dealer.rules.decks import FRESH_DECK, Cards, count_in_words
from tabletop.core.cards import Card
from tabletop.core.refusals import Refusal

USUAL_PLAYERS = 4
USUAL_HAND_SIZE = 7


def refuse_unless_it_fits(players: int, hand_size: int) -> None:
    if players < 1 or hand_size < 1:
        raise Refusal("A deal needs at least one player, and at least one card each.")
    size = len(FRESH_DECK)
    if players > size:
        raise Refusal(f"That deal does not fit the deck: it serves {size} players at most.")
    if players * hand_size > size:
        raise Refusal(
            f"That deal does not fit the deck of {size} cards. "
            f"{count_in_words(players, 'player')} can have at most {size // players} each."
        )


@dataclass(frozen=True, slots=True, repr=False)
class TableState:
    """The last card of the deck or the pile is its top. Seats are numbered from 1."""

    deck: Cards
    hands: tuple[Cards, ...]
    pile: Cards = ()
    shown: frozenset[Card] = frozenset()
    """The cards in hands that their holders have turned face up."""
    is_shuffled: bool = False

    @classmethod
    def fresh(cls, players: int) -> Self:
        return cls(FRESH_DECK, ((),) * players)

    @property
    def has_cards_out(self) -> bool:
        return len(self.deck) < len(FRESH_DECK)

    def hand(self, seat: int) -> Cards:
        if not 1 <= seat <= len(self.hands):
            raise Refusal("There is no such seat at this table.")
        return self.hands[seat - 1]

    def with_hand(self, seat: int, hand: Cards) -> Self:
        return replace(self, hands=(*self.hands[: seat - 1], hand, *self.hands[seat:]))

    def shuffle(self, order: Cards) -> Self:
        if any(self.hands):
            raise Refusal("The players still have cards. Return them before you shuffle.")
        if self.pile:
            raise Refusal("There are still cards on the table. Return them before you shuffle.")
        return replace(self, deck=order, is_shuffled=True)

    def deal(self, hand_size: int) -> Self:
        if any(self.hands):
            raise Refusal("The players already have cards. Return them before you deal again.")
        if self.pile:
            raise Refusal("There are cards on the table. Return them before you deal again.")
        if not self.is_shuffled:
            raise Refusal("The deck is not shuffled. Shuffle before you deal.")
        players = len(self.hands)
        refuse_unless_it_fits(players, hand_size)
        left = len(self.deck) - players * hand_size
        from_the_top = self.deck[left:][::-1]
        hands = tuple(from_the_top[seat::players] for seat in range(players))
        return replace(self, deck=self.deck[:left], hands=hands)

    def return_cards(self) -> Self:
        """The deck goes back to its fresh order, which tells nothing of any hand."""
        return self.fresh(len(self.hands))
