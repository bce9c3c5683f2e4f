"""The fresh deck, and runs of cards as text. A deck is always listed from the bottom up."""

from collections.abc import Iterable

from tabletop.core.cards import Card, Suit

Cards = tuple[Card, ...]

FRESH_DECK: Cards = tuple(
    Card.parse(rank + suit.letter) for suit in Suit for rank in "A23456789TJQK"
)
_BY_SPELLING = {str(card): card for card in FRESH_DECK}


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def read(spelling: str) -> Cards:
    """The reverse of ``spell``."""
    return tuple(_BY_SPELLING[word] for word in spelling.split())


def count_in_words(count: int, noun: str = "card") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
