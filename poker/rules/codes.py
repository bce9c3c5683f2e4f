"""Cards as small numbers, so that a million of them fit in an array.

A card's code is four times its rank, counted from the two, plus its suit.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tabletop.core.cards import Card, Rank, Suit

# A row for each line, and a column for each card.
Codes = NDArray[np.uint8]

CARDS = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
CODE_OF = {card: code for code, card in enumerate(CARDS)}
# Fills a row whose line has fewer cards than the longest.
NO_CARD = len(CARDS)


def codes_of(cards: Iterable[Card]) -> bytes:
    return bytes(CODE_OF[card] for card in cards)


def cards_of(codes: Iterable[int]) -> tuple[Card, ...]:
    """The cards, without any padding."""
    return tuple([CARDS[code] for code in codes if code != NO_CARD])


def spell(codes: Iterable[int]) -> str:
    """The cards in the standard spelling: ``AH KD``."""
    return " ".join(map(str, cards_of(codes)))


def codes_from(rows: list[bytes], width: int) -> Codes:
    padded = b"".join(row.ljust(width, bytes([NO_CARD])) for row in rows)
    return np.frombuffer(padded, np.uint8).reshape(len(rows), width)


def repeats_a_card(codes: Codes) -> NDArray[np.bool_]:
    columns = np.ascontiguousarray(codes.T)
    repeats = np.zeros(len(codes), np.bool_)
    for index, column in enumerate(columns[1:], start=1):
        repeats |= (columns[:index] == column).any(axis=0) & (column != NO_CARD)
    return repeats
