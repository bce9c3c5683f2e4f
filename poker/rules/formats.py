"""Writes named hands as text, CSV or JSON. The reader can read each of them back.

Rows are built a batch at a time, as a table of bytes with NULs to pad its columns.
Dropping the NULs leaves the text.
"""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import CARDS, Codes
from poker.rules.evaluation import NAME_INDEXES, best_fives
from poker.rules.kinds import HAND_SIZE, Kind
from poker.rules.reading.batches import Batch, Problem
from poker.rules.reading.offsets import windows
from poker.rules.strengths import NAMES, STRONGEST, describe, name_of
from tabletop.core.escaping import for_spreadsheet, for_terminal

Column = NDArray[np.bytes_]

SPACED_CARDS = np.array([f" {card}" for card in CARDS] + [""], "S4")
TEXT_ENDINGS = np.array([f" => {name}\n" for name in NAMES], "S")
CARD_LETTERS = np.array([str(card) for card in CARDS], "S2").view(np.uint16)
CARDS_WIDTH = len("AH KH QH JH TH")
TEXT_LENGTHS = np.array([CARDS_WIDTH + len(ending) for ending in TEXT_ENDINGS])
HEADINGS = {
    Kind.FIVE: ("line", "cards", "name", "description", "strength"),
    Kind.BEST: ("line", "cards", "best_five", "name", "description", "strength"),
    Kind.SHOWDOWN: ("line", "cards", "result", "name", "description", "strength"),
}


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSON = "json"


def write(batches: Iterable[Batch], kind: Kind, format: Format) -> Iterator[bytes]:
    """The hands as one document in UTF-8, a piece for each batch."""
    write_rows = _showdown_rows if kind is Kind.SHOWDOWN else _hand_rows
    pieces = (write_rows(batch, format) for batch in batches if len(batch))
    # Nothing is written before the first piece, in case the file turns out to be unreadable.
    first = next(pieces, b"")
    if format is Format.CSV:
        first = _csv_rows([HEADINGS[kind]]) + first
    elif format is Format.JSON:
        first = b"[" + first.removeprefix(b",")
    yield first
    yield from pieces
    if format is Format.JSON:
        yield b"\n]\n"


def write_cards(codes: Codes) -> bytes:
    """Rows of cards as a hand file."""
    return _join(_cards(codes), b"\n")


def write_counts(counts: dict[str, int], format: Format) -> bytes:
    if format is Format.JSON:
        return f"{json.dumps(counts, indent=2)}\n".encode()
    if format is Format.CSV:
        return _csv_rows([("name", "count"), *counts.items()])
    return "".join(f"{name}: {count}\n" for name, count in counts.items()).encode()


def write_problems(groups: Iterable[list[Problem]]) -> Iterator[bytes]:
    """Invalid lines or notices as CSV."""
    yield _csv_rows([("line", "text", "reason")])
    for problems in groups:
        yield _csv_rows((p.line, for_terminal(p.text), for_terminal(p.reason)) for p in problems)


def _hand_rows(batch: Batch, format: Format) -> bytes:
    if format is Format.TEXT and batch.kind is Kind.FIVE:
        return _five_card_text(batch)
    cards = _cards(batch.codes)
    if format is Format.TEXT:
        return _join(cards, TEXT_ENDINGS.take(NAME_INDEXES.take(batch.strengths)))

    lines = batch.lines.astype(f"S{len(str(batch.lines[-1]))}")
    endings = _endings(format).take(batch.strengths)
    best = []
    if batch.kind is Kind.BEST:
        fives = best_fives(batch.kind.variant, batch.codes[:, :0], batch.codes[:, np.newaxis])
        best = [_cards(fives[:, 0])]
    if format is Format.CSV:
        return _join(lines, b",", cards, b"," if best else b"", *best, endings)
    before_best = b'", "best_five": "' if best else b""
    return _join(b',\n{"line": ', lines, b', "cards": "', cards, before_best, *best, endings)


def _five_card_text(batch: Batch) -> bytes:
    """The commonest output, written straight to where it belongs, with no padding to drop."""
    names = NAME_INDEXES.take(batch.strengths).astype(np.intp)
    lengths = TEXT_LENGTHS.take(names)
    ends = lengths.cumsum()
    starts = ends - lengths

    cards = np.full((len(batch), CARDS_WIDTH), ord(" "), np.uint8)
    letters = np.ndarray((HAND_SIZE, len(batch)), np.uint16, cards, strides=(3, CARDS_WIDTH))
    for column, codes in zip(letters, batch.codes.T, strict=True):
        column[:] = CARD_LETTERS.take(codes)

    # An ending's padding spills into the next line, but no further than its cards, which follow.
    text = np.empty(ends[-1] + TEXT_ENDINGS.itemsize, np.uint8)
    windows(text, TEXT_ENDINGS.itemsize)[starts + CARDS_WIDTH] = TEXT_ENDINGS.take(names)
    windows(text, CARDS_WIDTH)[starts] = cards.view(f"S{CARDS_WIDTH}").ravel()
    return text[: ends[-1]].tobytes()


@cache
def _endings(format: Format) -> Column:
    """How a row ends, for each strength."""
    ending = ',{},"{}",{}\n'
    if format is Format.JSON:
        ending = '", "name": "{}", "description": "{}", "strength": {}}}'
    strengths = range(1, STRONGEST + 1)
    return np.array(["", *(ending.format(name_of(n), describe(n), n) for n in strengths)], "S")


def _cards(codes: Codes) -> Column:
    table = SPACED_CARDS.take(codes).view(np.uint8)
    table[:, 0] = 0  # No space before the first card.
    return table.view(f"S{table.shape[1]}").ravel()


def _join(*columns: Column | bytes) -> bytes:
    arrays = [np.asarray(column) for column in columns]
    table = np.empty(max(array.size for array in arrays), [("", a.dtype) for a in arrays])
    for name, array in zip(table.dtype.names or (), arrays, strict=True):
        table[name] = array
    return table.tobytes().translate(None, b"\0")


def _showdown_rows(batch: Batch, format: Format) -> bytes:
    if format is Format.TEXT:
        return "".join(f"{named}\n" for named in batch).encode()
    rows = [
        (named.line, str(showdown), showdown.result, hand.name, hand.description, hand.strength)
        for named in batch
        if (showdown := named.showdown) and (hand := named.hand)
    ]
    if format is Format.CSV:
        return _csv_rows(rows)
    objects = (dict(zip(HEADINGS[Kind.SHOWDOWN], row, strict=True)) for row in rows)
    return "".join(f",\n{json.dumps(row, ensure_ascii=False)}" for row in objects).encode()


def _csv_rows(rows: Iterable[Iterable[str | int]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()
