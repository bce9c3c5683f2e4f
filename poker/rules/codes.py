"""Cards as small numbers, so that a million of them fit in an array.

A card's code is four times its rank, counted from the two, plus its suit.
"""

import numpy as np
from numpy.typing import NDArray

from tabletop.core.cards import Card, Rank, Suit

# A row for each line, and a column for each card.
Codes = NDArray[np.uint8]

CARDS = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
CODE_OF = {card: code for code, card in enumerate(CARDS)}
# Fills a row whose line has fewer cards than the longest.
NO_CARD = len(CARDS)


def codes_from(rows: list[bytes], width: int) -> Codes:
    padded = b"".join(row.ljust(width, bytes([NO_CARD])) for row in rows)
    return np.frombuffer(padded, np.uint8).reshape(len(rows), width)


def repeats_a_card(codes: Codes) -> NDArray[np.bool_]:
    columns = np.ascontiguousarray(codes.T)
    repeats = np.zeros(len(codes), np.bool_)
    for index, column in enumerate(columns[1:], start=1):
        repeats |= (columns[:index] == column).any(axis=0) & (column != NO_CARD)
    return repeats
