"""Tells a card that has gone wrong from an ordinary word, and says what is wrong with it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from difflib import get_close_matches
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
JOKER = re.compile(r"jokers?(?:\d$)?|[🃏🂿🃟]+", re.IGNORECASE)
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
# What stands for cards that nobody saw.
UNSEEN = re.compile(r"(?:[?x]{2})+|muck(?:ed|s)?|unknown", re.IGNORECASE)
CASES: list[Callable[[str], str]] = [str.upper, str.lower, str.capitalize]
SPOKEN_WORDS = {"of", *RANK_WORDS, *(f"{rank}of" for rank in RANK_WORDS)}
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
    is_missing = SHEET_ERROR.fullmatch(word) or UNSEEN.fullmatch(word)
    if is_half or is_foreign or is_missing or is_garbled(word):
        return Likeness.DOUBTFUL
    return Likeness.NONE


def is_garbled(word: str) -> bool:
    """Whether cards that were run together have gone wrong: ``KsQx``, ``AKs`` or ``AKQJT``."""
    if RANKS_ALONE.fullmatch(word):
        return True
    word = JOKER.sub("??", word)
    rest, cards = WHOLE_CARD.subn("", word)
    if word.isalpha() and cards < 3 and (word.istitle() or word.lower().startswith("th")):
        return False  # Adam, or "that".
    return 0 < len(rest) <= min(3, len(word) // 2) and (len(word) > 3 or not word.islower())


def is_a_broken_pair(word: str, cards: Sequence[str] = ()) -> bool:
    """Whether a word is a card, alone or joined to a slip, in the same case as these cards."""
    cases = [case for case in CASES if all(case(card) == card for card in cards)] or CASES
    cuts = [(word[:n], word[n:]) for n in (2, 3)] + [(word[-n:], word[:-n]) for n in (2, 3)]
    return not ORDINAL.fullmatch(word) and any(
        card in CARD_CODES and case(card) == card and (not rest or likeness(rest))
        for case in cases
        for card, rest in cuts
        if len(rest) <= 1 or case(rest) == rest or not rest.isalpha() or rest[0].isupper()
    )


def runs_cards_together(word: str) -> bool:
    """Whether a word that has gone wrong still holds several cards."""
    return len(WHOLE_CARD.findall(word)) > 1 and is_garbled(word)


def is_a_garbled_hand(words: Sequence[str]) -> bool:
    """Whether the words are cards that were run together, and broken by a slip: ``9 s5s``."""
    return len(words) <= 3 and is_garbled(SHEET_ERROR.sub("??", "".join(words)))


def misspelt_card(words: Sequence[str]) -> str | None:
    """A spoken card that has gone wrong, such as ``ten of heats`` or ``ten hearts``."""
    if SPOKEN_WORDS.isdisjoint(map(str.lower, words)):
        return None
    for start, word in enumerate(words[:-1]):
        has_link = len(words[start + 1]) <= 3 and start + 2 < len(words)
        phrase = words[start : start + 2 + has_link]
        rank, suit = word.lower().removesuffix("of"), phrase[-1].lower()
        is_rank = rank in RANK_WORDS or (word in RANKS and phrase[1].lower() == "of")
        if is_rank and _resembles(suit, tuple(SUIT_WORDS), 0.72):
            return " ".join(phrase)
        is_suit = suit in SUIT_WORDS and phrase[1].lower() == "of"
        if is_suit and _resembles(rank, tuple(RANK_WORDS), 0.6):
            return " ".join(phrase)
    return None


def explain(word: str) -> str:
    """Why the word is not a card."""
    shown = word if len(word) <= LONGEST_QUOTE else f"{word[:LONGEST_QUOTE]}…"
    return f'"{shown}" is not a card: {_other_thing(word) or _fault(word)}'


@lru_cache(maxsize=4096)
def _resembles(word: str, spellings: tuple[str, ...], cutoff: float) -> bool:
    return 3 <= len(word) <= 10 and bool(get_close_matches(word, spellings, 1, cutoff))


def _other_thing(word: str) -> str | None:
    if SHEET_ERROR.fullmatch(word):
        return "it is a spreadsheet's error, so mend that cell's formula"
    if JOKER.fullmatch(word):
        return "these hands have no jokers"
    if UNSEEN.fullmatch(word):
        return "write - in place of a hand that was not shown"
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
