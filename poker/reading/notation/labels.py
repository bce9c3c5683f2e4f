"""A label is a name and a colon before a hand. In double quotes it may hold anything."""

import json
import re
from typing import NamedTuple

from poker.rules.kinds import InvalidHand
from poker.rules.notation.mistakes import Likeness, is_a_broken_pair, likeness
from poker.rules.notation.spelling import (
    CARD_CODES,
    QUOTES,
    SUIT_FIRST_CODES,
    WORD,
    take_apart,
)
from tabletop.core.escaping import for_terminal

LONGEST_LABEL = 60
# Any colon but the one in a time of day or a spreadsheet's error.
LABEL_END = re.compile(r"(?<!\d):(?!(?<=Err:)\d{3}\b)|(?<=\d):(?!\d\d\b)")
QUOTED_LABEL = re.compile(r'(?<![^\s|,;])("(?:[^"\\]|\\.){1,200}+"):')
# A comma parts a label from what comes before it, except in "Smith, J".
CELL_END = re.compile(r"[;\t]|,(?! )|(?<![^\W\d_]),")
# While a line is read, a private character stands for each quoted label.
STAND_INS = 0xF0000


class Part(NamedTuple):
    """The text of a seat or of the board, and the label before it."""

    text: str
    label: str = ""


def hide_quoted_labels(text: str) -> tuple[str, dict[str, str]]:
    """The text with a stand-in for each quoted label, and what each stands for."""
    hidden: dict[str, str] = {}

    def hide(match: re.Match[str]) -> str:
        try:
            label = json.loads(match[1], strict=False)
        except ValueError:
            return match[0]
        hidden[stand_in := chr(STAND_INS + len(hidden))] = label
        return f";{stand_in}:"

    return QUOTED_LABEL.sub(hide, text) if '":' in text else text, hidden


def check_label(label: str) -> str:
    if len(label := for_terminal(label)) > LONGEST_LABEL:
        raise InvalidHand(f"a player's label may have up to {LONGEST_LABEL} characters")
    return label


def split_at_labels(text: str) -> list[Part]:
    """Each label with the text that follows it, after any text that comes before them all."""
    *pieces, last = LABEL_END.split(text)
    parts: list[Part] = []
    label = ""
    for piece in pieces:
        start = _start_of_label(piece, after_a_hand=bool(parts))
        parts.append(Part(piece[:start], label))
        label = " ".join(piece[start:].split()).lstrip(f" ,#*.-]){QUOTES}").rstrip(f" *{QUOTES}")
    return [*parts, Part(last, label)]


def _start_of_label(piece: str, *, after_a_hand: bool) -> int:
    """Where the label starts: after the last separator, and after the hand before it."""
    start = max((separator.end() for separator in CELL_END.finditer(piece.rstrip())), default=0)
    # The last word is part of the label even if it is a card, as the initials JD are.
    words = list(WORD.finditer(piece))[:-1]
    if not after_a_hand and sum(_cards_in(word[0]) for word in words) < 2:
        return start
    ends = [word.end() for word in words if _is_part_of_a_hand(word[0])]
    if after_a_hand and words and not ends and is_a_broken_pair(words[0][0]):
        ends.append(words[0].end())
    if after_a_hand and (fold := re.match(r"\s*(?:-|fold(?:ed)?|out)\W*\s", piece, re.IGNORECASE)):
        ends.append(fold.end())
    return max([start, *ends])


def _is_part_of_a_hand(word: str) -> bool:
    looks_like = likeness(word)
    is_a_name = word.isdigit() or (word.isalpha() and (word.istitle() or len(word) == 1))
    is_mistyped = looks_like and not is_a_name and (looks_like is Likeness.CLOSE or len(word) > 3)
    return bool(_cards_in(word) or (is_mistyped and not (word.isalpha() and word.islower())))


def _cards_in(word: str) -> int:
    return sum(card in CARD_CODES or card in SUIT_FIRST_CODES for card in take_apart(word))
