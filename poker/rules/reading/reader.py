"""The one way into a hand file, for the upload, the paste box, the command and Python."""

import heapq
import io
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import BinaryIO

import numpy as np

from poker.rules.codes import NO_CARD, Codes, codes_from, repeats_a_card
from poker.rules.evaluation import strengths_of
from poker.rules.kinds import Kind
from poker.rules.reading.batches import Batch, NamedLine, Problem
from poker.rules.reading.careful import CarefulReader
from poker.rules.reading.offsets import line_bounds
from poker.rules.reading.records import read_records
from poker.rules.reading.scanner import Mask, scan
from tabletop.core.textfiles import LONGEST_LINE, OverlongLine

TOP_SIZE = 2048

Reading = tuple[Batch, list[Problem]]


def read(source: str | bytes | BinaryIO, kind: Kind = Kind.FIVE) -> Iterator[NamedLine | Problem]:
    """The hands and problems of a hand file's contents, or of an open binary file, in order.

    Raises UnreadableFile if it is no hand file at all.
    """
    if isinstance(source, io.TextIOBase):
        raise TypeError('Open the file in binary mode ("rb"): the reader finds its encoding.')
    if isinstance(source, str):
        source = source.encode(errors="replace")
    stream = io.BytesIO(source) if isinstance(source, bytes) else source
    for batch, problems in read_batches(stream, Kind(kind)):
        both: list[Iterable[NamedLine | Problem]] = [batch, problems]
        yield from heapq.merge(*both, key=attrgetter("line"))


def read_batches(stream: BinaryIO, kind: Kind) -> Iterator[Reading]:
    """The file's hands and problems, some thousands of lines at a time."""
    return read_in_blocks(read_records(stream), kind)


def read_in_blocks(blocks: Iterable[bytes], kind: Kind) -> Iterator[Reading]:
    careful = CarefulReader(kind)
    line = 1
    try:
        for block in _top_apart(blocks, careful):
            codes, regular = _scan(block, careful)
            batch = _finish(block, line, codes, regular, careful)
            line += len(regular)
            problems, careful.problems = careful.problems, []
            yield batch, problems
    except OverlongLine:
        raise OverlongLine(LONGEST_LINE, line) from None


def _top_apart(blocks: Iterable[bytes], careful: CarefulReader) -> Iterator[bytes]:
    """The blocks, cut small until the layout is known, as only then can a block be scanned."""
    for block in blocks:
        start = 0
        while careful.at_the_top and start < len(block):
            end = block.find(b"\n", start + TOP_SIZE) + 1 or len(block)
            yield block[start:end]
            start = end
        if start < len(block):
            yield block[start:]


def _scan(block: bytes, careful: CarefulReader) -> tuple[Codes, Mask]:
    """A row of cards for each line, and which rows are sure without the careful reader."""
    if careful.at_the_top or careful.kind is Kind.SHOWDOWN:
        count, width = block.count(b"\n"), careful.kind.most_cards
        return np.full((count, width), NO_CARD, np.uint8), np.zeros(count, np.bool_)
    codes, regular = scan(careful.layout.pick_block(block), careful.kind)
    return codes, regular & ~repeats_a_card(codes)


def _finish(block: bytes, first: int, codes: Codes, named: Mask, careful: CarefulReader) -> Batch:
    """Give the lines that the scan left to the careful reader, and name all the hands."""
    lines = np.arange(first, first + len(named))
    labels = {}
    if not named.all():
        rows, found = [], []
        for row, text in _lines_at(block, ~named):
            if cards := careful.read(first + row, text):
                rows.append(row)
                found.append(cards.codes)
                if cards.labels:
                    labels[first + row] = cards.labels
        codes[rows], named[rows] = codes_from(found, codes.shape[1]), True
        lines, codes = lines[named], codes.T.compress(named, axis=1).T
    return Batch(careful.kind, lines, codes, strengths_of(codes, careful.kind), labels)


def _lines_at(block: bytes, wanted: Mask) -> Iterator[tuple[int, str]]:
    """The place and text of each wanted line that is not empty."""
    starts, ends = line_bounds(block)
    rows = np.flatnonzero(wanted & (ends > starts))
    for row, start, end in zip(
        rows.tolist(), starts[rows].tolist(), ends[rows].tolist(), strict=True
    ):
        yield row, block[start:end].decode()
