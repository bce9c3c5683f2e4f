"""A referee knows no names, so its sentences mark a seat as ``{2}``, for the page to fill in."""

import re
from collections.abc import Iterable, Sequence

from dealer.rules.decks import Cards, count_in_words
from dealer.rules.visibility import SeenCards
from tabletop.core.cards import Rank, Suit

SUITS = {suit.letter: suit for suit in Suit}
RANKS = {rank.letter: rank for rank in Rank}


def who(*seats: int) -> str:
    return listed(f"{{{seat}}}" for seat in seats)


def with_names(text: str, names: Sequence[str], viewer: int | None = None) -> str:
    """``names`` starts with the first seat's. The viewer's own seat is "you"."""
    if viewer:
        text = re.sub(rf"(^|[.!?] )\{{{viewer}\}}", r"\1You", text).replace(who(viewer), "you")
    return text.format("", *names)


def listed(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def named(cards: Cards) -> str:
    return listed(f"the {card.face.name}" for card in cards)


def named_or_counted(cards: SeenCards) -> str:
    if cards.faces and not cards.backs:
        return named(cards.faces)
    return "a card" if cards.count == 1 else count_in_words(cards.count)
