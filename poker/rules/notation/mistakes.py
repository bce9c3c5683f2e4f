"""The ways in which a card goes wrong: how much each still looks like one, and what to say."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from poker.rules.notation.spelling import CARD_CODES, RANK, SHEET_ERROR, SUIT, take_apart

LONGEST_QUOTE = 24
RANKS_ARE = "ranks are 2-9, T, J, Q, K, A"
SUITS_ARE = "suits are H, D, S, C"
HOW_TO_WRITE = f"write a rank and a suit, such as AH; {RANKS_ARE} and {SUITS_ARE}"
JOKER = re.compile(r"jokers?\d?|[🂠-🃿]+", re.IGNORECASE)
FOREIGN = re.compile("[^\0-\x7f♠-♧]")


class Likeness(Enum):
    """What a word that is no card may stand for."""

    BAD_CARD = auto()  # 7X, or a joker.
    HIDDEN_CARDS = auto()  # Any number of cards, as #N/A may.
    HALF_CARD = auto()  # What is left of a card or two, as in K or 9FF.
    SHORT_WORD = auto()  # Jo, Al and "to" would be cards with another suit.


BAD_CARD, HIDDEN_CARDS, HALF_CARD, SHORT_WORD = Likeness
# The first pattern that fits the whole word counts. Letter case matters only within (?-i:).
MISTAKES = (
    (
        HIDDEN_CARDS,
        f"(?-i:{SHEET_ERROR.pattern})",
        "it is a spreadsheet's error, so mend that cell's formula, or recalculate and save",
    ),
    (BAD_CARD, JOKER.pattern, "these hands have no jokers"),
    (HIDDEN_CARDS, "(?:[?x]{2})+|muck(?:ed|s)?|unknown", "write - for a seat with no known cards"),
    (SHORT_WORD, "[TJQK](?-i:[aeiouy])|A(?-i:[a-z])", SUITS_ARE),
    (SHORT_WORD, "[HDSC](?-i:a)|(?-i:vs)", HOW_TO_WRITE),
    (BAD_CARD, f"(?P<s>{SUIT})(?P<r>{RANK})", r"the rank comes first, as in \g<r>\g<s>"),
    (BAD_CARD, rf"{RANK}\?", "a suit symbol turns into ? unless the file is saved as UTF-8"),
    (BAD_CARD, rf"{RANK}[^\W\d_]|(?!a){RANK}(?P<ss>{SUIT})(?P=ss)", SUITS_ARE),
    (BAD_CARD, f"X{SUIT}", f"{RANKS_ARE}; write the ten as T or 10"),
    (BAD_CARD, f"1[1-4]{SUIT}", f"{RANKS_ARE}; write 11 as J, 12 as Q, 13 as K and 14 as A"),
    (BAD_CARD, f"[RDVB]{SUIT}", f"{RANKS_ARE}; write the king as K, the queen Q and the jack J"),
    # A vowel and a suit, such as "is" or "Ed", is more often a word.
    (BAD_CARD, rf"(?:\d\d?|1O|[^\W\d_eiou]|(?!a)(?P<rr>{RANK})(?P=rr)){SUIT}|1{SUIT}0", RANKS_ARE),
    (HIDDEN_CARDS, "(?-i:(?=.*[TJQKA])(?:10|[2-9TJQKA]){4,7}|[2-9TJQKA]{2}[os])", HOW_TO_WRITE),
    (HALF_CARD, f"(?!a$){RANK}", f"it has no suit; {SUITS_ARE}"),
    (HALF_CARD, rf"{RANK}\W|\d(?!\d+$|st|nd|rd|th)..?", SUITS_ARE),
    (HALF_CARD, rf"\W?{SUIT}", RANKS_ARE),
    (HALF_CARD, rf"(?:{RANK}{SUIT})*(?:[?x]{{2}}|joker|#\S+)+(?:{RANK}{SUIT})*", HOW_TO_WRITE),
    (HALF_CARD, "(?-i:[Α-ΩА-Я]{2})", HOW_TO_WRITE),  # Greek and Cyrillic capitals look like ours.
    (None, ".+ .*[a-z]{3}", "a spoken card is written like ten of hearts"),
)
_ANY = "|".join(f"(?P<_{n}>{pattern})" for n, (_, pattern, _) in enumerate(MISTAKES))


@lru_cache(maxsize=4096)
def _mistake_in(word: str) -> tuple[Likeness | None, str]:
    if not (match := re.fullmatch(_ANY, word, re.IGNORECASE)):
        return None, HOW_TO_WRITE
    alike, _, advice = MISTAKES[int(str(match.lastgroup).removeprefix("_"))]
    return alike, match.expand(advice)


def likeness(word: str) -> Likeness | None:
    return _mistake_in(word)[0]


@lru_cache(maxsize=4096)
def explain(word: str) -> str:
    """Why the word is not a card. Of cards that are run together, it picks the one at fault."""
    word = next((part for part in take_apart(word) if part not in CARD_CODES), word)
    advice = _mistake_in(word)[1]
    if len(word) <= 4 and (foreign := FOREIGN.search(word)) and not JOKER.fullmatch(word):
        name = unicodedata.name(foreign[0], "an unknown character")
        advice = f'"{foreign[0]}" is {name} (U+{ord(foreign[0]):04X}), not a plain letter or digit'
    shown = word if len(word) <= LONGEST_QUOTE else f"{word[:LONGEST_QUOTE]}…"
    return f'"{shown}" is not a card: {advice}'
