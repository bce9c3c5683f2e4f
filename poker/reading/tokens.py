"""Turns text into tokens: cards, words and marks, each with the punctuation before it."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from poker.rules.notation import spelling
from poker.rules.notation.spelling import CARD_CODES, RANK, SHEET_ERROR, SUIT, SUIT_FIRST_CODES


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
MARKS, NOBODY = (DASH, BAR, COLON, HASH, ANSWER), (EMPTY, FOLD, DASH)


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
_SPACED_CARD = re.compile(rf"(?ai:({RANK})[\s,;]++({SUIT}))")
_HASH = rf'(?<![^\s,;"]){COMMENT_MARK}(?! ?\d+:)'
_AND = r"(?:and|And|AND|&)\s"
_WORD = rf"(?ai:{RANK}[\s,;]++{SUIT}){_APART}|{spelling.WORD.pattern}"
# The first choice only spares the commonest token the other trials, and the last ends the search.
_TOKEN = "|".join([r"[2-9TJQKA][HDSC](?![^ ,])", *_PATTERNS.values(), _WORD, "$"])
# A gap, a token, and the same again if it starts a comment. The word "and" is part of a gap.
_PIECE = re.compile(rf"( ?(?:{_AND}|.)*?)(?!{_AND})(({_HASH})|{_TOKEN})", re.DOTALL)


def tokenize(text: str) -> list[Token]:
    text, answer = cut_off_answer(text)
    plain, *pieces = QUOTED_LABEL.split(text) if '":' in text else [text]
    tokens = _plain_tokens(plain)
    for label, plain in zip(pieces[::2], pieces[1::2], strict=True):
        with suppress(ValueError):
            label = json.loads(label, strict=False)
        tokens += [Token(QUOTED, label, "\t"), Token(COLON, ":", ""), *_plain_tokens(plain)]
    return [*tokens, Token(ANSWER, answer)] if answer else tokens


def cut_off_answer(text: str) -> tuple[str, str]:
    """The text before ``=>``, and the expected answer after it. A quoted label may hold one."""
    if ARROW not in text:
        return text, ""
    blanked = QUOTED_LABEL.sub(lambda label: " " * len(label[0]), text)
    if (start := blanked.find(ARROW)) < 0:
        return text, ""
    return text[:start], text[start + len(ARROW) :].strip(" \t,;")


def _plain_tokens(text: str) -> list[Token]:
    return [_token(*piece) for piece in _PIECE.findall(spelling.tidy(text)) if piece[1]]


@lru_cache(maxsize=16_384)
def _token(gap: str, text: str, comment_mark: str) -> Token:
    if comment_mark:
        return Token(HASH, text, gap)
    parts = spelling.take_apart(text)
    if all(part in CARD_CODES for part in parts):
        return Token(CARDS, text, gap, bytes(map(CARD_CODES.__getitem__, parts)))
    if all(part in SUIT_FIRST_CODES for part in parts):
        return Token(TEXT, text, gap, rare_codes=bytes(map(SUIT_FIRST_CODES.__getitem__, parts)))
    if spaced := _SPACED_CARD.fullmatch(text):
        return Token(TEXT, text, gap, rare_codes=bytes([CARD_CODES[spaced[1] + spaced[2]]]))
    if FOLDED.fullmatch(text):
        return Token(FOLD, text, gap)
    return Token(next((type for type, known in _TYPES if known.fullmatch(text)), TEXT), text, gap)
