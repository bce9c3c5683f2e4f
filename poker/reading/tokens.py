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
    VERSUS = auto()  # A bar between hands, but beside one hand it may be a slip for a card.
    COLON = auto()
    HASH = auto()  # After cards, the start of a comment.
    GAME = auto()
    ANSWER = auto()  # All that follows =>.


CARDS, TEXT, NAME, QUOTED, EMPTY, FOLD, DASH, BAR, VERSUS, COLON, HASH, GAME, ANSWER = Type
MARKS = (DASH, BAR, COLON, HASH, ANSWER)
NOBODY = (EMPTY, FOLD, DASH)


class Token(NamedTuple):
    type: Type
    text: str
    gap: str = " "  # The spaces and punctuation before it.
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
_MARKS = {
    GAME: r"(?i:texas|omaha|five-card|seven-card|short-deck|six-plus)(?:-\w+)++(?!:)",
    EMPTY: r"(?i:sat out|out|absent|n/a)(?![\w'’])|\[\s*\]|\(\s*\)",
    BAR: r"\|",
    VERSUS: r"(?<= )(?i:vs?|versus)(?=\.? )",
    DASH: rf"(?<![\w♠-♧])[-–—]++{_APART}",
    COLON: r"(?<!\d):+|:(?!\d\d\b)",  # Any but the one in a time of day.
    HASH: rf'(?<![^\s,;"]){COMMENT_MARK}(?! ?\d+:)',
}
_MARK = "|".join(f"({pattern})" for pattern in _MARKS.values())
_WORD = rf"(?ai:{RANK}[\s,;]++{SUIT}){_APART}|{spelling.WORD.pattern}"
_AND = r"(?:and|And|AND|&)\s"
# A gap, which may have the word "and", then a token. Its first choice only spares the commonest
# token the other trials, and its last ends the search.
_PIECE = re.compile(
    rf"( ?(?:{_AND}|.)*?)(?!{_AND})([2-9TJQKA][HDSC](?![^ ,])|{_MARK}|{_WORD}|$)", re.S
)


@lru_cache(maxsize=512)  # Several steps look at a file's first rows, and cells often repeat.
def tokenize(text: str) -> Tokens:
    text, answer = cut_off_answer(text)
    plain, *pieces = QUOTED_LABEL.split(text) if '":' in text else [text]
    tokens = [_token(each) for each in _PIECE.findall(spelling.tidy(plain)) if each[1]]
    for label, plain in zip(pieces[::2], pieces[1::2], strict=True):
        with suppress(ValueError):
            label = json.loads(label, strict=False)
        tokens += [Token(QUOTED, label, "\t"), Token(COLON, ":", ""), *tokenize(plain)]
    return (*tokens, Token(ANSWER, answer)) if answer else tuple(tokens)


def cut_off_answer(text: str) -> tuple[str, str]:
    """The text before ``=>``, and the expected answer after it. A quoted label may hold one."""
    if ARROW not in text:
        return text, ""
    blanked = QUOTED_LABEL.sub(lambda label: " " * len(label[0]), text)
    start = len(blanked.partition(ARROW)[0])
    return text[:start], text[start + len(ARROW) :].strip(" \t,;")


@lru_cache(maxsize=16_384)
def _token(piece: tuple[str, ...]) -> Token:
    gap, text, *marks = piece
    if text in marks:
        return Token(list(_MARKS)[marks.index(text)], text, gap)
    parts = spelling.take_apart(text)
    if codes := _codes(parts, CARD_CODES):
        return Token(CARDS, text, gap, codes)
    suit_first = _codes(parts, SUIT_FIRST_CODES)
    rare_codes = suit_first or _codes([re.sub(r"[\s,;]", "", text)], CARD_CODES)
    return Token(FOLD if FOLDED.fullmatch(text) else TEXT, text, gap, rare_codes=rare_codes)


def _codes(words: list[str], codes: dict[str, int]) -> bytes:
    return bytes(codes[word] for word in words) if all(word in codes for word in words) else b""
