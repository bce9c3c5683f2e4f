"""Says how much a word that is no card looks like one, and what is wrong with it."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from poker.rules.codes import CARDS
from poker.rules.notation.spelling import (
    CARD_CODES,
    RANK,
    RANK_WORDS,
    RANKS,
    SHEET_ERROR,
    SUIT,
    SUIT_FIRST_CODES,
    SUITS,
    take_apart,
)

LONGEST_QUOTE = 24
RANKS_ARE = "ranks are 2-9, T, J, Q, K, A"
SUITS_ARE = "suits are H, D, S, C"
# How other languages and programs write the high ranks.
OTHER_RANKS = {
    "X": "write the ten as T or 10",
    **{str(11 + n): f"write {11 + n} as {letter}" for n, letter in enumerate("JQKA")},
    **dict.fromkeys("RDVB", "write the king as K, the queen as Q and the jack as J"),
}

JOKER = re.compile(r"jokers?\d?|[🂠-🃿]+", re.IGNORECASE)
# What stands for cards that nobody saw.
UNSEEN = re.compile(r"(?:[?x]{2})+|muck(?:ed|s)?|unknown", re.IGNORECASE)
# 7X, 1H, Xs, H7 or THH. A vowel and a suit, such as "is" or "Ed", is more often a word.
MISTYPED = re.compile(
    rf"{RANK}(?:[^\W\d_]|\?)|(?:\d\d?|1O|[^\W\d_eiou]){SUIT}|{SUIT}{RANK}|1{SUIT}0"
    rf"|(?!a)(?:({RANK})\1{SUIT}|{RANK}({SUIT})\2)",
    re.IGNORECASE,
)
# Half of a card, a jumble such as 9FF that is no ordinal, or a card with unknown ones: AhXX.
FRAGMENT = re.compile(
    rf"(?!a$)(?:{RANK}|{SUIT})|{RANK}\W|\W{SUIT}|\d(?!\d+$|st|nd|rd|th)..?"
    rf"|(?:{RANK}{SUIT})*(?:[?x]{{2}}|joker|#\S+)+(?:{RANK}{SUIT})*",
    re.IGNORECASE,
)
RANKS_ALONE = re.compile(r"(?=.*[TJQKA])(?:10|[2-9TJQKA]){4,7}|[2-9TJQKA]{2}[os]")


class Likeness(IntEnum):
    NONE = 0
    # It matters only where the line has room for more cards.
    DOUBTFUL = 1
    CLOSE = 2


@lru_cache(maxsize=4096)
def likeness(word: str) -> Likeness:
    if MISTYPED.fullmatch(word) or JOKER.fullmatch(word):
        return Likeness.CLOSE
    is_foreign = len(word) == 2 and not word.isascii() and word.isupper()
    if is_foreign or FRAGMENT.fullmatch(word) or stands_for_a_hand(word):
        return Likeness.DOUBTFUL
    return Likeness.NONE


@lru_cache(maxsize=4096)
def stands_for_a_hand(word: str) -> bool:
    """Whether it may stand for any number of cards, as ``#N/A`` and ``AKQJT`` do."""
    return any(pattern.fullmatch(word) for pattern in (SHEET_ERROR, UNSEEN, RANKS_ALONE))


@lru_cache(maxsize=4096)
def explain(word: str) -> str:
    """Why the word is not a card. Of cards that are run together, it picks the one at fault."""
    word = next((part for part in take_apart(word) if part not in CARD_CODES), word)
    shown = word if len(word) <= LONGEST_QUOTE else f"{word[:LONGEST_QUOTE]}…"
    return f'"{shown}" is not a card: {_other_thing(word) or _fault(word)}'


def _other_thing(word: str) -> str | None:
    if SHEET_ERROR.fullmatch(word):
        return "it is a spreadsheet's error, so mend that cell's formula, or recalculate and save"
    if JOKER.fullmatch(word):
        return "these hands have no jokers"
    if UNSEEN.fullmatch(word):
        return "write - in place of a hand that was not shown"
    if " " in word and len(word) > len("10 of") and word[-3:].isalpha():
        return "a spoken card is written like ten of hearts"
    if len(word) <= 4 and (foreign := [c for c in word if not c.isascii() and c not in SUITS]):
        name = unicodedata.name(foreign[0], "an unknown character")
        return f'"{foreign[0]}" is {name} (U+{ord(foreign[0]):04X}), not a plain letter or digit'
    return None


def _fault(word: str) -> str:
    if word in SUIT_FIRST_CODES:
        return f"the rank comes first, as in {CARDS[SUIT_FIRST_CODES[word]]}"
    if word in RANKS or word in RANK_WORDS:
        return f"it has no suit; {SUITS_ARE}"
    if word.rstrip("?") in RANKS:
        return "a suit symbol turns into ? unless the file is saved as UTF-8"
    if word[:-1] in RANKS or (len(word) == 3 and word[0] in RANKS and word[1:].isalpha()):
        return SUITS_ARE
    if len(word) <= 3 and word[-1] in SUITS and (len(word) < 3 or word[:2].isdigit()):
        hint = OTHER_RANKS.get(word[:-1].upper())
        return f"{RANKS_ARE}; {hint}" if hint else RANKS_ARE
    return f"write a rank and a suit, such as AH; {RANKS_ARE} and {SUITS_ARE}"
