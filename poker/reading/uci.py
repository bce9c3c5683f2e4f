"""The UCI Poker Hand layout: five pairs of a suit and a rank as numbers, then perhaps a class."""

import re

from poker.rules.kinds import InvalidHand
from poker.rules.notation.spelling import tidy
from poker.rules.strengths import NAMES
from poker.rules.variants import HAND_SIZE

SUITS = {str(number): suit for number, suit in enumerate("HSDC", start=1)}
RANKS = {str(number): rank for number, rank in enumerate("A23456789TJQK", start=1)}
CLASSES = {str(number): str(name) for number, name in enumerate(NAMES)}
NUMBERS = 2 * HAND_SIZE
# An empty cell is kept, or the numbers after it would shift and might still make cards.
CELL_END = re.compile(r" *+[,;|\t] *+| ++")
WRAPPING = str.maketrans("", "", "\"'[]()")
WHOLE_NUMBER = re.compile(r"\s*0*([0-9]{1,9})(?:\.0+)?\s*")


def numbers_in(text: str) -> list[str]:
    """A line's cells, if it is ten numbers or near enough to have been meant as that."""
    cells = CELL_END.split(tidy(text).translate(WRAPPING).strip(" ,;|\t"))
    count = sum(cell[:1].isdigit() for cell in cells) if len(cells) >= NUMBERS - 1 else 0
    return cells if count >= max(len(cells), NUMBERS + 1) - 3 else []


def spell_row(numbers: list[str]) -> tuple[str, str]:
    """The row's cards, and the name that its class stands for."""
    if len(numbers) not in (NUMBERS, NUMBERS + 1):
        raise InvalidHand(f"{len(numbers)} numbers, but the UCI layout has 10, or 11 with a class")
    cards = map(spell_card, numbers[1:NUMBERS:2], numbers[0:NUMBERS:2])
    return " ".join(cards), "".join(map(name_class, numbers[NUMBERS:]))


def spell_card(rank: str, suit: str) -> str:
    if _whole(suit) not in SUITS or _whole(rank) not in RANKS:
        pair = f"{suit.strip():.12},{rank.strip():.12}"
        raise InvalidHand(f'"{pair}" is not a card: UCI suits are 1-4 and ranks are 1-13')
    return RANKS[_whole(rank)] + SUITS[_whole(suit)]


def name_class(text: str) -> str:
    return CLASSES.get(text) or CLASSES.get(_whole(text), text)


def _whole(text: str) -> str:
    return match[1] if (match := WHOLE_NUMBER.fullmatch(tidy(text))) else ""
