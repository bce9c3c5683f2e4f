"""The UCI Poker Hand layout: five pairs of a suit and a rank as numbers, then perhaps a class."""

import re

import numpy as np

from poker.rules.codes import CODE_OF, NO_CARD
from poker.rules.kinds import HAND_SIZE, InvalidHand
from poker.rules.notation.spelling import tidy
from tabletop.core.cards import Card, Rank, Suit

SUITS = {1: Suit.HEARTS, 2: Suit.SPADES, 3: Suit.DIAMONDS, 4: Suit.CLUBS}
RANKS = {1: Rank.ACE} | {int(rank): rank for rank in Rank if rank is not Rank.ACE}
NUMBERS = 2 * HAND_SIZE

# An empty cell is kept, or the numbers after it would shift and might still make cards.
CELL_END = re.compile(r" *+[,;|\t] *+| ++")
WRAPPING = str.maketrans("", "", "\"'[]()")
WHOLE_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0+)?")
TIDY_LINE = re.compile(rb"(?:\d\d?,){9}\d")

# In a block, 10 to 13 first become the characters that follow 9, so each number is one byte.
CODES = np.full((256, 256), NO_CARD, np.uint8)
for _suit, _rank in ((suit, rank) for suit in SUITS for rank in RANKS):
    CODES[ord("0") + _suit, ord("0") + _rank] = CODE_OF[Card(RANKS[_rank], SUITS[_suit])]


def is_row(text: str) -> bool:
    """Whether the line is ten numbers, or near enough to have been meant as that."""
    cells = _cells(text)
    return len(cells) >= NUMBERS - 1 and sum(cell[:1].isdigit() for cell in cells) >= NUMBERS - 2


def read_row(text: str) -> bytes:
    numbers = _cells(text)
    if len(numbers) not in (NUMBERS, NUMBERS + 1):
        raise InvalidHand(f"{len(numbers)} numbers, but the UCI layout has 10, or 11 with a class")
    pairs = zip(numbers[0:NUMBERS:2], numbers[1:NUMBERS:2], strict=True)
    return bytes(_code(suit, rank) for suit, rank in pairs)


def _cells(text: str) -> list[str]:
    return CELL_END.split(tidy(text).translate(WRAPPING).strip(" ,;|\t"))


def _code(suit_text: str, rank_text: str) -> int:
    suit, rank = SUITS.get(_whole(suit_text)), RANKS.get(_whole(rank_text))
    if suit is None or rank is None:
        pair = f"{suit_text:.12},{rank_text:.12}"
        raise InvalidHand(f'"{pair}" is not a card: UCI suits are 1-4 and ranks are 1-13')
    return CODE_OF[Card(rank, suit)]


def _whole(text: str) -> int:
    return int(match[1]) if (match := WHOLE_NUMBER.fullmatch(text)) else 0
