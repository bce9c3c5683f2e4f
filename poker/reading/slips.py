"""Which cards a text is one slip from: a character added, dropped or changed, or two swapped."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from poker.reading.tokens import Token
from poker.rules.notation.spelling import RANK_WORDS, SUIT_WORDS

NEITHER = re.compile("[^RS10 ]")
CARDS = re.compile(r"(?<![^\W_])(?:(?:R|10)S)++(?![^\W_])")
LONGEST_SLIP = 3 * 52
SPOKEN = {*RANK_WORDS, *SUIT_WORDS}


class Style(NamedTuple):
    """How a line writes its cards. Ted may be Td beside Ah Kh, but is a name beside AH KH."""

    ranks: str = "TJQKAtjqka"
    suits: str = "HDSChdsc♠♡♢♣♤♥♦♧"
    is_suit_first: bool = False

    @classmethod
    def of(cls, tokens: Iterable[Token]) -> "Style":
        cards = [token.text for token in tokens if token.codes]
        used = set("".join(cards))
        suits = "".join(case for case in ("HDSC", "hdsc", "♠♡♢♣♤♥♦♧") if used.intersection(case))
        ranks = "".join(case for case in ("TJQKA", "tjqka") if used.intersection(case))
        ranks = ranks or ("TJQKA" if suits == "HDSC" else ANY_STYLE.ranks)
        return cls(ranks, suits, cards[0][0] in suits) if cards else ANY_STYLE


ANY_STYLE = Style()


def runs(words: list[str]) -> list[str]:
    """One slip breaks cards into at most two words that are not cards."""
    return [*words, *map(" ".join, pairwise(words))]


@lru_cache(maxsize=4096)
def slips(text: str, style: Style = ANY_STYLE) -> frozenset[int]:
    """Each number of cards that the text is one slip from, or has among marks: ``8sTd!!``."""
    shape = text.translate(_shapes(style))
    among_marks = frozenset(run.count("S") for run in CARDS.findall(shape) if " " not in shape)
    # A slip brings in at most one other character, and doubles ranks or suits at most twice.
    others, doubles = NEITHER.findall(shape), shape.count("RR") + shape.count("SS")
    if len(shape) > LONGEST_SLIP or len(others) > 1 or doubles > 2:
        return among_marks
    return among_marks | _slips_of_shape(shape, style.is_suit_first)


@lru_cache
def _shapes(style: Style) -> dict[int, str]:
    """In a shape R is any rank and S any suit. The letters R and S are neither."""
    ranks, suits = dict.fromkeys(style.ranks + "23456789", "R"), dict.fromkeys(style.suits, "S")
    return str.maketrans({"R": "x", "S": "x", **ranks, **suits})


@lru_cache(maxsize=4096)
def _slips_of_shape(shape: str, is_suit_first: bool) -> frozenset[int]:
    card = "S(?:R|10)" if is_suit_first else "(?:R|10)S"
    are_cards = re.compile(f"{card}(?: ?{card})*").fullmatch
    nearby = set()
    for before, after in ((shape[:place], shape[place:]) for place in range(len(shape) + 1)):
        nearby |= {before + after[1:], before + after[1:2] + after[:1] + after[2:]}
        nearby |= {before + key + rest for key in "RS10 " for rest in (after, after[1:])}
    return frozenset(near.count("S") for near in nearby if are_cards(near))


def misspelt_card(words: list[str]) -> str | None:
    """A spoken card that has gone wrong, such as ``ten of heats`` or ``ten hearts``."""
    if SPOKEN.isdisjoint(map(str.lower, words)) and "of" not in words:
        return None
    phrases = (" ".join(words[at : at + size]) for at in range(len(words)) for size in (3, 2))
    return next(filter(_resembles_a_card, phrases), None)


@lru_cache(maxsize=4096)
def _resembles_a_card(phrase: str) -> bool:
    from difflib import get_close_matches  # Few files need it, and it is slow to load.

    phrase = re.sub("^[0-9]+ of", "ten of", phrase.lower())
    first, last = phrase.partition(" ")[0], phrase.rpartition(" ")[2]
    names = [f"{first} of {suit}" for suit in SUIT_WORDS if first in RANK_WORDS]
    names += [f"{rank} of {last}" for rank in RANK_WORDS if last in SUIT_WORDS]
    return bool(get_close_matches(phrase, names, 1, cutoff=0.85))
