"""Tells a mistyped card from an ordinary word, and says what is wrong with it."""

import re
import unicodedata

from poker.rules.codes import CARDS
from poker.rules.notation.spelling import CARD_CODES, PAIR, RANKS, SUIT_FIRST_CODES, SUITS

LONGEST_QUOTE = 24
# A rank and one more letter, or a number and a suit.
NEAR_MISS = re.compile(r"(?:10|[2-9TJQKAtjqka])(?:[^\W\d_]|\?)|\d\d?[HDSChdsc♠-♧]")
ORDINAL = re.compile(r"1st|2nd|3rd|[4-9]th", re.IGNORECASE)
RANKS_ARE = "ranks are 2-9, T, J, Q, K, A"
SUITS_ARE = "suits are H, D, S, C"


def is_nearly_a_card(word: str) -> bool:
    """Whether the word is too like a card to pass as a name or a note."""
    return word in SUIT_FIRST_CODES or bool(NEAR_MISS.fullmatch(word))


def could_be_a_card(word: str) -> bool:
    """Whether the word may be a mistyped card, in a place where a card is wanted."""
    if len(word) > 3 or word.isdigit() or ORDINAL.fullmatch(word):
        return False
    ends_like_one = len(word) == 2 and (word[1] in SUITS or not word.isascii())
    return word in CARD_CODES or word[0].isdigit() or ends_like_one or is_nearly_a_card(word)


def mistyped_half(word: str) -> str | None:
    """Of two cards that were run together, as hole cards often are, the one that is mistyped."""
    is_a_name = word.isalpha() and (word[1:].islower() or word.isupper())
    if is_a_name or len(halves := PAIR.findall(word)) != 2:
        return None
    wrong = [half for half in halves if half not in CARD_CODES]
    return wrong[0] if len(wrong) == 1 and could_be_a_card(wrong[0]) else None


def explain(word: str) -> str:
    """Why the word is not a card."""
    shown = word if len(word) <= LONGEST_QUOTE else f"{word[:LONGEST_QUOTE]}…"
    return f'"{shown}" is not a card: {_fault(word)}'


def _fault(word: str) -> str:
    if word in SUIT_FIRST_CODES:
        return f"the rank comes first, as in {CARDS[SUIT_FIRST_CODES[word]]}"
    if len(word) <= 4 and (foreign := [c for c in word if not c.isascii() and c not in SUITS]):
        name = unicodedata.name(foreign[0], "an unknown character")
        return f'"{foreign[0]}" is {name} (U+{ord(foreign[0]):04X}), not a plain letter or digit'
    if word in RANKS:
        return f"it has no suit; {SUITS_ARE}"
    if word.rstrip("?") in RANKS:
        return "a suit symbol turns into ? unless the file is saved as UTF-8"
    if word[:-1] in RANKS or (len(word) == 3 and word[0] in RANKS and word[1:].isalpha()):
        return SUITS_ARE
    if len(word) <= 3 and word[-1] in SUITS and (len(word) < 3 or word[:2].isdigit()):
        return RANKS_ARE
    return f"write a rank and a suit, such as AH; {RANKS_ARE} and {SUITS_ARE}"
