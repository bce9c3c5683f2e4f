"""Text and CSV files, with each row on a line of its own."""

import csv
import re
from collections.abc import Iterable, Iterator

import numpy as np

from poker.reading.parts import COMMENT, Part
from poker.reading.phrases import count_cards
from poker.reading.tokens import tokenize
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import TERMINAL_COLOUR
from tabletop.core.textfiles import LONGEST_LINE, OverlongLine

# A quote that is not closed within this many lines is a stray, and must not swallow hands.
MAX_BREAKS = 20
DITTO_MARK = re.compile(r'[^"]*[,;\t]"(?:[,;\t]|$)')
ALL_BUT_QUOTES = bytes(set(range(256)) - set(b'"\n'))


def parts(blocks: Iterable[bytes]) -> Iterator[Part]:
    line = 1
    try:
        for block in blocks:
            if b"\x1b" in block:
                block = TERMINAL_COLOUR.sub("", block.decode()).encode()
            count = int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
            yield Part(np.arange(line, line + count), block)
            line += count
    except OverlongLine:
        raise OverlongLine(LONGEST_LINE, line) from None


def join_broken_rows(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Join the lines of a row whose quoted cell has line breaks. Blank lines keep the count."""
    waiting = b""
    try:
        for block in blocks:
            ready, waiting = _join_rows(waiting + block, more_to_come=True)
            if ready:
                yield ready
    except OverlongLine:
        # Its number is found by counting the lines before it.
        yield from filter(None, _join_rows(waiting, more_to_come=False))
        raise
    yield from filter(None, _join_rows(waiting, more_to_come=False))


def _join_rows(block: bytes, *, more_to_come: bool) -> tuple[bytes, bytes]:
    """The lines that are settled, and those of a row that may end in the next block."""
    if b'"' not in block or b'"' not in block.translate(None, ALL_BUT_QUOTES).replace(b'""', b""):
        return block, b""
    lines = block.decode().split("\n")[:-1]
    for start, line in enumerate(lines):
        if line.count('"') % 2 and not COMMENT.match(line):
            near = lines[start : start + MAX_BREAKS + 1]
            if more_to_come and len(near) <= MAX_BREAKS:
                return _block(lines[:start]), _block(near)
            if row := _whole_row(near):
                lines[start : start + len(row)] = [" ".join(row)] + [""] * (len(row) - 1)
    return _block(lines), b""


def _whole_row(lines: list[str]) -> list[str]:
    """The lines of the row that the first leaves open, or none if they make no row."""
    delimiter = max(",;\t", key="".join(lines).count)
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    try:
        next(reader)
    except csv.Error:
        return []
    row = lines[: reader.line_num]
    is_stray = len(row) == 1 or sum(map(len, row)) > LONGEST_LINE or DITTO_MARK.match(row[-1])
    return [] if is_stray or _is_a_list_of_hands(row) else row


def _is_a_list_of_hands(row: list[str]) -> bool:
    """Whether the quotes are only round several hands, as when one cell is copied."""
    cell = [row[0].rpartition('"')[2], *row[1:-1], row[-1].partition('"')[0]]
    return sum(count_cards(tokenize(part)) >= HAND_SIZE for part in cell) > 1


def _block(lines: list[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()
