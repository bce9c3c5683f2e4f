"""Puts each record on a line of its own, where a spreadsheet or a JSON tool did not."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO, cast

from poker.rules.kinds import HAND_SIZE
from poker.rules.notation.spelling import CARD_CODES, split_words
from tabletop.core.textfiles import BLOCK_SIZE, LONGEST_LINE, OverlongLine, read_blocks

# Comments or a Markdown fence may come first.
JSON_LIST = re.compile(rb'(?:\xef\xbb\xbf)?(?:\s|[#`~][^\r\n]*)*+\[\s*+\{"')
MINIFIED = re.compile(JSON_LIST.pattern + rb'[^\n]*\}, ?\{"')
# A key follows, so this cannot be inside a string.
BETWEEN_OBJECTS = re.compile(rb'\}, ?(?=\{"\w{1,30}":)')
LONGEST_GAP = 40

# A quote that is not closed within this many lines is a stray, and must not swallow hands.
MOST_BREAKS = 20
QUOTED = rb'"(?:[^"\n]|"")*+'
OPEN_ROW = re.compile(rb'(?!"?#)(?:(?:%b"|[^",;\t\n]*+)[,;\t])*+%b' % (QUOTED, QUOTED))
# A quote that stands alone in its cell is a ditto mark.
CELL_END = re.compile(rb'(?:[^"]|"")*+(?<![,;\t])"(?:[,;\t]|$)')
ALL_BUT_QUOTES = bytes(set(range(256)) - set(b'"\n'))


def read_records(stream: BinaryIO) -> Iterator[bytes]:
    """The file in blocks of whole lines, as ``read_blocks`` gives it, with a record on each."""
    if stream.isatty():
        # Someone is typing, and expects an answer to each line.
        yield from read_blocks(stream)
        return
    head = stream.read(4096)
    chunks: Iterator[bytes] = chain([head], iter(partial(stream.read, BLOCK_SIZE), b""))
    if MINIFIED.match(head):
        chunks = _split_objects(chunks)
    blocks = read_blocks(cast("BinaryIO", _Chunks(chunks)))
    yield from blocks if JSON_LIST.match(head) else join_broken_rows(blocks)


class _Chunks:
    """Chunks as a stream, for a reader that takes them at any size."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = b""

    def isatty(self) -> bool:
        return False

    def read(self, size: int) -> bytes:
        chunk = self._rest or next(self._chunks, b"")
        self._rest = chunk[size:]
        return chunk[:size]


def _split_objects(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """This comes before the cutting into lines, which would refuse one so long."""
    tail = b""
    for chunk in chunks:
        text = BETWEEN_OBJECTS.sub(b"},\n", tail + chunk)
        yield text[:-LONGEST_GAP]
        tail = text[-LONGEST_GAP:]
    yield tail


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
    lines = block.split(b"\n")[:-1]
    for start, line in enumerate(lines):
        if line.count(b'"') % 2 and OPEN_ROW.fullmatch(line):
            near = lines[start : start + MOST_BREAKS + 1]
            if more_to_come and len(near) <= MOST_BREAKS:
                return b"\n".join([*lines[:start], b""]), b"\n".join([*near, b""])
            if row := _whole_row(near):
                lines[start : start + len(row)] = [b" ".join(row)] + [b""] * (len(row) - 1)
    return b"\n".join([*lines, b""]), b""


def _whole_row(lines: list[bytes]) -> list[bytes]:
    """The lines of the row that the first leaves open, or none if they make no row."""
    for count, line in enumerate(lines[1:], start=2):
        if b'"' not in line.replace(b'""', b""):
            continue
        if not CELL_END.match(line):
            break
        if line.count(b'"') % 2:
            row = lines[:count]
            return [] if sum(map(len, row)) > LONGEST_LINE or _is_a_list_of_hands(row) else row
    return []


def _is_a_list_of_hands(row: list[bytes]) -> bool:
    """Whether the quotes are only round several hands, as when one cell is copied."""
    cell = [row[0].rpartition(b'"')[2], *row[1:-1], row[-1].partition(b'"')[0]]
    counts = [sum(word in CARD_CODES for word in split_words(part.decode())) for part in cell]
    return sum(count >= HAND_SIZE for count in counts) > 1
