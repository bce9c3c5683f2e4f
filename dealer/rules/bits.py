"""A set of cards as the bits of one number, for searches that try thousands of hands.

Each suit has 13 bits, with the two lowest and the ace highest.
"""

from collections.abc import Iterable

from dealer.rules.decks import USUAL_DECK, TableCard
from tabletop.core.cards import Rank, Suit

BIT = {
    card: 1 << 13 * list(Suit).index(card.suit) + card.rank - Rank.TWO for card in USUAL_DECK.cards
}
CARD = {bit: card for card, bit in BIT.items()}
ALL_CARDS = sum(CARD)


def bits_of(cards: Iterable[TableCard]) -> int:
    return sum(BIT[card] for card in cards)


def each_of(cards: int) -> list[int]:
    """Lowest first."""
    found = []
    while cards:
        found.append(card := cards & -cards)
        cards ^= card
    return found


def cards_of(cards: int) -> list[TableCard]:
    return [CARD[card] for card in each_of(cards)]


def lowest(cards: int) -> int:
    return cards & -cards


def highest(cards: int) -> int:
    return 1 << cards.bit_length() - 1


SUIT = {suit: bits_of(card for card in BIT if card.suit is suit) for suit in Suit}
