"""Tells a card that has gone wrong from an ordinary word, and says what is wrong with it."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from enum import IntEnum
from functools import lru_cache

from poker.rules.codes import CARDS
from poker.rules.notation.spelling import (
    RANK,
    RANK_WORDS,
    RANKS,
    SHEET_ERROR,
    SUIT,
    SUIT_FIRST_CODES,
    SUIT_WORDS,
    SUITS,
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

_ANY_LETTER = r"[^\W\d_]"
JOKER = re.compile(r"jokers?\d?|[🃏🂿🃟]+", re.IGNORECASE)
# A card with one character changed, doubled or swapped.
MISTYPED = re.compile(
    rf"{RANK}(?:{_ANY_LETTER}|\?)|(?:\d\d?|1O|{_ANY_LETTER}){SUIT}|1{SUIT}0"
    rf"|({RANK})\1{SUIT}|{RANK}({SUIT})\2|[🂠-🃿]+",
    re.IGNORECASE,
)
# Half of a card, alone or with a character that is no letter, or a short jumble such as 9FF.
FRAGMENT = re.compile(
    rf"{RANK}.?|.?{SUIT}|.0{SUIT}|1.{SUIT}|\d(?!\d+$).{{1,2}}|1[01]0{SUIT}", re.IGNORECASE
)
RANKS_ALONE = re.compile(r"(?=.*[TJQKA])(?:10|[2-9TJQKA]){4,7}|[2-9TJQKA]{2}[os]")
WHOLE_CARD = re.compile(RANK + SUIT, re.IGNORECASE)
ORDINAL = re.compile(r"1st|2nd|3rd|[4-9]th", re.IGNORECASE)
# These are one slip away from a card, but are far more often meant as they stand.
COMMON_WORDS = {"is", "us", "oh", "eh", "uh", "id", "ed", "vs", "ms", "pc", "add", "ahh", "ass"}


class Likeness(IntEnum):
    """How much a word that is no card looks like one."""

    NONE = 0
    # It matters only where the line has room for another card.
    DOUBTFUL = 1
    CLOSE = 2


@lru_cache(maxsize=4096)
def likeness(word: str) -> Likeness:
    if word.lower() in COMMON_WORDS:
        return Likeness.DOUBTFUL
    if word in SUIT_FIRST_CODES or MISTYPED.fullmatch(word) or JOKER.fullmatch(word):
        return Likeness.CLOSE
    if ORDINAL.fullmatch(word):
        return Likeness.NONE
    is_half = word in RANK_WORDS or word in SUIT_WORDS or FRAGMENT.fullmatch(word)
    is_foreign = len(word) == 2 and not word.isascii() and word.isupper()
    if is_half or is_foreign or is_garbled(word) or SHEET_ERROR.fullmatch(word):
        return Likeness.DOUBTFUL
    return Likeness.NONE


def is_garbled(word: str) -> bool:
    """Whether cards that were run together have gone wrong: ``KsQx``, ``AKs`` or ``AKQJT``."""
    if RANKS_ALONE.fullmatch(word):
        return True
    if word.isalpha() and (word.istitle() or word.lower().startswith("th")):
        return False  # Adam, or "that".
    rest = WHOLE_CARD.sub("", word)
    return 0 < len(rest) <= min(3, len(word) // 2) and (len(word) > 3 or not word.islower())


def misspelt_card(words: list[str]) -> str | None:
    """A spoken card that has gone wrong, such as ``ten of heats`` or ``ten hearts``."""
    for start, word in enumerate(words[:-1]):
        has_link = len(words[start + 1]) <= 3 and start + 2 < len(words)
        phrase = words[start : start + 2 + has_link]
        rank, suit = word.lower().removesuffix("of"), phrase[-1].lower()
        is_rank = rank in RANK_WORDS or (word in RANKS and phrase[1].lower() == "of")
        if is_rank and _resembles(suit, SUIT_WORDS, 0.72):
            return " ".join(phrase)
        if suit in SUIT_WORDS and phrase[1].lower() == "of" and _resembles(rank, RANK_WORDS, 0.6):
            return " ".join(phrase)
    return None


def explain(word: str) -> str:
    """Why the word is not a card."""
    shown = word if len(word) <= LONGEST_QUOTE else f"{word[:LONGEST_QUOTE]}…"
    return f'"{shown}" is not a card: {_other_thing(word) or _fault(word)}'


def _resembles(word: str, spellings: Iterable[str], cutoff: float) -> bool:
    return 3 <= len(word) <= 10 and bool(get_close_matches(word, spellings, 1, cutoff))


def _other_thing(word: str) -> str | None:
    if SHEET_ERROR.fullmatch(word):
        return "it is a spreadsheet's error, so mend that cell's formula"
    if JOKER.fullmatch(word):
        return "these hands have no jokers"
    if " " in word:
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
