"""Finds where one hand ends and the next begins, in text that has no bars or labels to say so."""

import re
from collections.abc import Callable, Container
from itertools import groupby

from poker.rules.kinds import InvalidHand
from poker.rules.notation.spelling import CARD_CODES, SUIT_FIRST_CODES, WORD, split_words

EMPTY_SEAT = re.compile(r"[\s\"'\[(]*(?:[-–—]+|fold|folded|out)[\s\"'\]),;.]*", re.IGNORECASE)
EMPTY_BRACKETS = re.compile(r"\[\s*\]|\(\s*\)")
EMPTY_CELL = re.compile(r"[,;]\s*[,;]")
SPACED_DASH = re.compile(r"(?<!\S)[-–—](?!\S)")


def mark_off_groups(text: str, sizes: Container[int]) -> list[str]:
    """The text cut into its groups of cards, its empty seats and its notes.

    The strongest mark that parts several cards from others is used first, and a group that is not
    yet of one of the sizes is cut again. Single cards that follow each other are one group.
    """
    _refuse_empty_cells(text)
    return _cut(EMPTY_BRACKETS.sub("[-]", text), sizes, 0)


def _cut(text: str, sizes: Container[int], level: int) -> list[str]:
    if level == len(CUTS) or (level and _size(text) in sizes):
        return [text]
    pieces = [piece for piece in CUTS[level](text) if WORD.search(piece) or _is_empty_seat(piece)]
    groups: list[str] = []
    for is_single, neighbours in groupby(pieces, key=lambda piece: _size(piece) == 1):
        some = list(neighbours)
        groups += [" ".join(some)] if is_single else some
    if sum(map(bool, map(_size, groups))) < 2 and not any(map(_is_empty_seat, groups)):
        return _cut(text, sizes, level + 1)
    return [piece for group in groups for piece in _cut(group, sizes, level + 1)]


def _at_dashes(text: str) -> list[str]:
    """Dashes between all the groups only part them. Any other dash is an empty seat."""
    stretches = SPACED_DASH.split(text)
    between = [stretch for stretch in stretches if _size(stretch)]
    if all(map(WORD.search, stretches[1:-1])) and all(len(_at_spaces(s)) == 1 for s in between):
        return stretches
    return [piece for stretch in stretches for piece in ("-", stretch)][1:]


def _at_spaces(text: str) -> list[str]:
    """Cards that are run together are a group. Words stay with the group beside them."""
    pieces, was_single = [""], False
    for word in text.split():
        size = _size(word)
        goes_on = (size == 1 and was_single) or not _size(pieces[-1]) or not size
        if _is_empty_seat(word) or _is_empty_seat(pieces[-1]) or not goes_on:
            pieces.append("")
        pieces[-1] += f" {word}"
        was_single = size == 1 or (was_single and not size)
    return [piece for piece in pieces if piece]


def _refuse_empty_cells(text: str) -> None:
    cells = [_size(cell) for cell in EMPTY_CELL.split(text)]
    if sum(map(bool, cells)) > 1:
        raise InvalidHand("an empty cell between hands may be a seat or a gap: write - for a seat")


def _is_empty_seat(text: str) -> bool:
    return bool(EMPTY_SEAT.fullmatch(text))


def _size(text: str) -> int:
    return sum(word in CARD_CODES or word in SUIT_FIRST_CODES for word in split_words(text))


CUTS: list[Callable[[str], list[str]]] = [
    *(re.compile(marks).split for marks in (r"[\[\](){}]", r"[;\t]", r"(?<![Nn])/", '"', ",")),
    _at_dashes,
    _at_spaces,
]
