"""Turns text into tokens: cards, words and marks, each with the punctuation before it."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise, starmap
from typing import NamedTuple

from poker.rules.notation.spelling import (
    CARD_CODES,
    QUOTES,
    RANK,
    SHEET_ERROR,
    SUIT,
    SUIT_FIRST_CODES,
    SUITS,
    WORD,
    take_apart,
    tidy,
)
from poker.rules.variants import HAND_SIZE


class Type(IntEnum):
    CARDS = auto()  # One card, or several that are run together.
    TEXT = auto()  # Any other word.
    NAME = auto()  # A word that is marked as text, whatever it looks like.
    QUOTED = auto()  # A label in quotes, which may hold anything.
    EMPTY = auto()  # A seat with nobody in it.
    FOLD = auto()
    DASH = auto()  # An empty seat, or punctuation.
    BAR = auto()
    COLON = auto()
    HASH = auto()  # After cards, the start of a comment.
    GAME = auto()
    ANSWER = auto()  # All that follows =>.


CARDS, TEXT, NAME, QUOTED, EMPTY, FOLD, DASH, BAR, COLON, HASH, GAME, ANSWER = Type


class Token(NamedTuple):
    type: Type
    text: str
    gap: str = " "
    codes: bytes = b""
    # The cards that a word is in a rarer spelling, SA or A S, if the whole line is written so.
    rare_codes: bytes = b""


Tokens = Sequence[Token]

ARROW = "=>"
QUOTED_LABEL = re.compile(r'(?<![^\s|,;])("(?:[^"\\]|\\.){1,200}+"):')
FOLDED = re.compile(r"(?<![^\W_])(?:fold(?:s|ed|ing)?|dead)(?![^\W_])", re.IGNORECASE)
# A # starts a comment, unless it is a spreadsheet's error or stands for a card's rank.
COMMENT_MARK = rf"(?:(?!{SHEET_ERROR.pattern})#(?!(?i:{SUIT})(?!\w))|//)"
AROUND_A_NOTE = f" \t,;|:/*–—•[]{{}}{QUOTES}"
ACES_THAT_ARE_WORDS = frozenset(("as", "ah", "ad", "As", "Ah", "Ad"))
FEWEST_RARE_CARDS = 3

_APART = r"(?![\w♠-♧])"
_PATTERNS = {
    GAME: r"(?i:texas|omaha|five-card|seven-card|short-deck|six-plus)(?:-\w+)++(?!:)",
    EMPTY: r"(?i:sat out|out|absent|n/a)(?![\w'’])|\[\s*\]|\(\s*\)",
    BAR: r"\|",
    DASH: rf"(?<![\w♠-♧])[-–—]++{_APART}",
    # Any colon but the one in a time of day.
    COLON: r"(?<!\d):+|:(?!\d\d\b)",
}
_TYPES = [(type, re.compile(pattern)) for type, pattern in _PATTERNS.items()]
_SPACED_CARD = re.compile(rf"(?ai:({RANK})[\s,;]++({SUIT})){_APART}")
_HASH = rf'(?<![^\s,;"]){COMMENT_MARK}(?! ?\d+:)'
_AND = r"(?:and|And|AND|&)\s"
# The first choice only spares the commonest token the other trials, and the last ends the search.
_TOKEN = "|".join(
    [
        r"[2-9TJQKA][HDSC](?![^ ,])",
        *_PATTERNS.values(),
        rf"(?ai:{RANK}[\s,;]++{SUIT}){_APART}",
        WORD.pattern,
        "$",
    ]
)
# A gap, a token, and the same again if it starts a comment. The word "and" is part of a gap.
_PIECE = re.compile(rf"( ?(?:{_AND}|.)*?)(?!{_AND})(({_HASH})|{_TOKEN})", re.DOTALL)


def tokenize(text: str) -> list[Token]:
    text, answer = cut_off_answer(text)
    plain, *pieces = QUOTED_LABEL.split(text) if '":' in text else [text]
    tokens = _plain_tokens(plain)
    for label, plain in zip(pieces[::2], pieces[1::2], strict=True):
        with suppress(ValueError):
            label = json.loads(label, strict=False)
        tokens += [Token(QUOTED, label, ";"), Token(COLON, ":", ""), *_plain_tokens(plain)]
    return [*tokens, Token(ANSWER, answer)] if answer else tokens


def cut_off_answer(text: str) -> tuple[str, str]:
    """The text before ``=>``, and the expected answer after it. A quoted label may hold one."""
    if ARROW not in text:
        return text, ""
    blanked = QUOTED_LABEL.sub(lambda label: " " * len(label[0]), text)
    if (start := blanked.find(ARROW)) < 0:
        return text, ""
    return text[:start], text[start + len(ARROW) :].strip(" \t,;")


def split_comment(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """The tokens before a comment that follows cards, and the comment with its mark."""
    has_cards = False
    for place, token in enumerate(tokens):
        if token.type is HASH and has_cards:
            return tokens[:place], tokens[place:]
        has_cards = has_cards or bool(token.codes or token.rare_codes)
    return tokens, ()


def with_cards_settled(tokens: Tokens, *, is_one_hand: bool) -> Tokens:
    """Some words are cards or not by how the rest of their line is written."""
    if not ACES_THAT_ARE_WORDS.isdisjoint([token.text for token in tokens]):
        tokens = _with_aces_settled(tokens, is_one_hand)
    if len(b"".join([token.rare_codes for token in tokens])) < FEWEST_RARE_CARDS:
        return tokens
    if cards_outside_labels(tokens):
        return tokens
    return [t._replace(type=CARDS, codes=t.rare_codes) if t.rare_codes else t for t in tokens]


def _with_aces_settled(tokens: Tokens, is_one_hand: bool) -> Tokens:
    """An ace that may be a word is a card if it is in the letter case of the others."""
    aces = [place for place in range(len(tokens)) if _is_an_ace_in_prose(tokens, place)]
    others = [token for place, token in enumerate(tokens) if token.codes and place not in aces]
    written, settled = "".join(token.text for token in others), list(tokens)
    for place in aces:
        if tokens[place].text.islower():
            # Where a hand is whole without it, it is left for the guard to judge.
            is_a_card = written.islower() and not (is_one_hand and count_cards(others) >= HAND_SIZE)
        else:
            is_a_card = bool(written) and not written.isupper()
        if not is_a_card:
            settled[place] = tokens[place]._replace(type=TEXT, codes=b"")
    return settled


def _is_an_ace_in_prose(tokens: Tokens, place: int) -> bool:
    """As in "as dealt" or "same as"."""
    if (ace := tokens[place].text) not in ACES_THAT_ARE_WORDS:
        return False
    beside = tokens[max(place - ace.islower(), 0) : place + 2]
    return any(token.type is TEXT and token.text.isalpha() for token in beside)


def count_cards(tokens: Iterable[Token]) -> int:
    return len(b"".join([token.codes for token in tokens]))


def cards_outside_labels(tokens: Tokens) -> int:
    """How many cards there are, leaving out initials such as JD before a colon."""
    initials = [word for word, mark in pairwise(tokens) if mark.type is COLON]
    return count_cards(tokens) - count_cards(initials)


def words_of(tokens: Tokens) -> list[Token]:
    """The cards and the other words before any comment, without the marks among them."""
    return [t for t in split_comment(tokens)[0] if t.type not in (DASH, BAR, COLON, HASH, ANSWER)]


def has_a_label(tokens: Tokens) -> bool:
    return any(token.type is COLON for token in tokens)


def is_empty_seat(tokens: Tokens) -> bool:
    return bool(tokens) and all(token.type in (EMPTY, FOLD, DASH) for token in tokens)


def spell(tokens: Iterable[Token]) -> str:
    """The text that the tokens came from."""
    return "".join([token.gap + token.text for token in tokens])


def as_a_note(tokens: Tokens) -> str:
    """The text without the punctuation that parted it from the cards."""
    if not tokens:
        return ""
    note = " ".join(spell(tokens).split())
    note = note.lstrip(f").-{AROUND_A_NOTE}").rstrip(f"(.-{AROUND_A_NOTE}")
    if note.startswith("("):
        return note[1:]
    return f"{note})" if note.count("(") > note.count(")") else note


def _plain_tokens(text: str) -> list[Token]:
    pieces = _PIECE.findall(tidy(text))
    while pieces and not pieces[-1][1]:
        pieces.pop()
    return list(starmap(_token, pieces))


@lru_cache(maxsize=16_384)
def _token(gap: str, text: str, comment_mark: str) -> Token:
    if comment_mark:
        return Token(HASH, text, gap)
    parts = take_apart(text)
    if all(part in CARD_CODES for part in parts):
        return Token(CARDS, text, gap, bytes(map(CARD_CODES.__getitem__, parts)))
    if all(part in SUIT_FIRST_CODES for part in parts):
        return Token(TEXT, text, gap, rare_codes=bytes(map(SUIT_FIRST_CODES.__getitem__, parts)))
    if text[-1] in SUITS and (spaced := _SPACED_CARD.fullmatch(text)):
        return Token(TEXT, text, gap, rare_codes=bytes([CARD_CODES[spaced[1] + spaced[2]]]))
    if FOLDED.fullmatch(text):
        return Token(FOLD, text, gap)
    return Token(next((type for type, known in _TYPES if known.fullmatch(text)), TEXT), text, gap)
