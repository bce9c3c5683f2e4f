"""Finds where one hand ends and the next begins, in text that has no bars or labels to say so."""

import re
from collections.abc import Callable, Container
from functools import lru_cache
from itertools import groupby

from poker.rules.kinds import InvalidHand
from poker.rules.notation.spelling import CARD_CODES, SUIT_FIRST_CODES, WORD, split_words

EMPTY_SEAT = re.compile(r"[\s\"'\[(]*(?:[-–—]+|fold|folded|out)[\s\"'\]),;.]*", re.IGNORECASE)
EMPTY_BRACKETS = re.compile(r"\[\s*\]|\(\s*\)")
EMPTY_CELL = re.compile(r"[,;]\s*[,;]")
EMPTY_FIRST_CELL = re.compile(r" *([,;\t])[^,;\t]{4,}\1[^,;\t]{4}")
BARE_SPACE = re.compile(r"(?<=[^\s,]) +(?=[^\s,])")
BULLET = re.compile(r"\s*[-–—] +(?![\s,;/-])")
FOLD_MARK = re.compile(r"(?<!\w)(?:[-–—]|fold|folded|out)(?!\w)", re.IGNORECASE)
DASH_BETWEEN = re.compile(r"(?<=[^\s,;/]) +[-–—] +(?=[^\s,;/–—-])|(?<=[\])\"])-(?=[\[(\"])")
SPACED_DASH = re.compile(r"(?<!\S)[-–—](?!\S)")


def mark_off_groups(text: str, sizes: Container[int]) -> list[str]:
    """The text cut into its groups of cards, its empty seats and its notes.

    A mark that gives only groups of the sizes is the one. Failing that the strongest is used first,
    and a group that is still too large is cut again. Single cards in a row are one group.
    """
    if all(map(CARD_CODES.__contains__, text.split())):
        return [text]
    _refuse_empty_cells(text)
    if BULLET.match(text):
        raise InvalidHand("the first - may be a bullet or an empty seat: mark off the seats with |")
    title, *rest = DASH_BETWEEN.split(text, maxsplit=1)
    if rest and not _size(title) and not FOLD_MARK.search(title):
        text = f"{title} {rest[0]}"
    text = EMPTY_BRACKETS.sub("[-]", text)
    if _are_whole(pieces := DASH_BETWEEN.split(text), sizes) and all(map(_size, pieces[1:-1])):
        return pieces
    if "," in text and _are_whole(pieces := BARE_SPACE.split(text), sizes):
        return pieces  # Commas part the cards, and so a space parts the hands.
    marks = (level for level, cut in enumerate(CUTS) if _are_whole(cut(text), sizes))
    return _cut(text, sizes, 0 if FOLD_MARK.search(text) else next(marks, 0))


def _are_whole(pieces: list[str], sizes: Container[int]) -> bool:
    """Whether there are several pieces with cards, and each is a whole hand or board."""
    counts = [count for count in map(_size, pieces) if count] if len(pieces) > 1 else []
    return len(counts) > 1 and all(count in sizes for count in counts)


def _cut(text: str, sizes: Container[int], level: int) -> list[str]:
    if level == len(CUTS) or (level and _size(text) in sizes):
        return [text]
    if len(pieces := CUTS[level](text)) == 1:
        return _cut(text, sizes, level + 1)
    pieces = [piece for piece in pieces if WORD.search(piece) or _is_empty_seat(piece)]
    groups: list[str] = []
    for is_single, neighbours in groupby(pieces, key=lambda piece: _size(piece) == 1):
        some = list(neighbours)
        groups += [" ".join(some)] if is_single else some
    if sum(map(bool, map(_size, groups))) < 2 and not any(map(_is_empty_seat, groups)):
        return _cut(text, sizes, level + 1)
    return [piece for group in groups for piece in _cut(group, sizes, level + 1)]


def _at_dashes(text: str) -> list[str]:
    """A dash that parts neither whole hands nor single cards is an empty seat."""
    stretches = SPACED_DASH.split(text)
    if all(_size(stretch) <= 1 for stretch in stretches):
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
    if sum(map(bool, cells)) > 1 or EMPTY_FIRST_CELL.match(text):
        raise InvalidHand("an empty cell before a hand may be a seat or a gap: write - for a seat")


def _is_empty_seat(text: str) -> bool:
    return bool(EMPTY_SEAT.fullmatch(text))


@lru_cache(maxsize=1024)
def _size(text: str) -> int:
    return sum(word in CARD_CODES or word in SUIT_FIRST_CODES for word in split_words(text))


CUTS: list[Callable[[str], list[str]]] = [
    *(re.compile(marks).split for marks in (r"[\[\](){}]", r"[;\t]", r"(?<![Nn])/", '"', ",")),
    _at_dashes,
    _at_spaces,
]
