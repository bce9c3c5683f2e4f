"""The bytes inside each kind of block.

Stored files depend on all of this, the sizes included. To change how something is packed, raise
``VERSION`` and keep the function that unpacks the old version.
"""

import itertools
import json
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker.reading.batches import Batch
from poker.rules import Kind, Problem
from poker.rules.notation.deals import Deal

VERSION = 2

BYTES_PER_BLOCK = 256 * 1024
# Few enough that a sorted page can afford to load a different block for every line on it.
HANDS_PER_BLOCK, SHOWDOWNS_PER_BLOCK = 2000, 250
PROBLEMS_PER_BLOCK = 500
INDEXES_PER_BLOCK = 20_000

Indexes = NDArray[np.uint32]

# The number of rows, cards on the board, seats, and cards in a seat.
HEADER = struct.Struct("<IBBB")
# The number of rows, and of cards in a row.
HEADER_1 = struct.Struct("<IB")
# The parts of a batch that hold text, which only some files have.
TEXT_COLUMNS = ("labels", "names", "kept", "expected", "stories", "beside")


def rows_per_block(kind: Kind) -> int:
    return SHOWDOWNS_PER_BLOCK if kind.variant.has_players else HANDS_PER_BLOCK


def block_numbers(items: range, block_size: int) -> range:
    """The numbers of the blocks that hold these items."""
    return range(items[0] // block_size, items[-1] // block_size + 1) if items else range(0)


def pack_hands(batch: Batch) -> bytes:
    count, seats, cards = batch.hands.shape
    header = HEADER.pack(count, batch.boards.shape[1], seats, cards)
    lines, scores = batch.lines.astype("<u4"), batch.scores.astype("<u2")
    arrays = [lines, scores, batch.games, batch.boards, batch.hands]
    return header + _pack_arrays(arrays) + _pack_texts(batch)


def unpack_hands(data: bytes, version: int, kind: Kind) -> Batch:
    return {1: _unpack_hands_1, 2: _unpack_hands_2}[version](data, kind)


def _unpack_hands_2(data: bytes, kind: Kind) -> Batch:
    count, board, seats, cards = HEADER.unpack_from(data)
    layout = [("<u4", ()), ("<u2", (seats,)), ("u1", ()), ("u1", (board,)), ("u1", (seats, cards))]
    lines, scores, games, boards, hands, rest = _unpack_arrays(data[HEADER.size :], count, layout)
    texts = _unpack_texts(rest, count) if rest else {}
    return Batch.of(kind, lines, boards, hands, scores=scores, games=games, **texts)


def _pack_texts(batch: Batch) -> bytes:
    """A line of JSON that lists each text once, then the verdicts and each cell's place in it.

    A header's names are on every row, so written out they could outgrow the file many times.
    """
    columns = {name: getattr(batch, name) for name in TEXT_COLUMNS}
    columns = {name: column for name, column in columns.items() if column is not None}
    if not (columns or batch.headings):
        return b""
    places: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    arrays = [
        np.fromiter(map(places.__getitem__, column.flat), "<u4").reshape(column.shape)
        for column in columns.values()
    ]
    verdicts = np.zeros(len(batch), np.uint8) if batch.verdicts is None else batch.verdicts
    shapes = {name: column.shape[1:] for name, column in columns.items()}
    line = json.dumps([batch.headings, shapes, list(places)], ensure_ascii=False).encode()
    return zlib.compress(line + b"\n" + _pack_arrays([verdicts, *arrays]), level=1)


def _unpack_texts(data: bytes, count: int) -> dict[str, Any]:
    line, _, arrays = zlib.decompress(data).partition(b"\n")
    headings, shapes, texts = json.loads(line)
    layout = [("u1", ()), *(("<u4", shape) for shape in shapes.values())]
    verdicts, *places, _ = _unpack_arrays(arrays, count, layout)
    columns = dict(zip(shapes, map(np.array(texts, object).take, places), strict=True))
    verdicts = verdicts if "expected" in columns else None
    return {"headings": tuple(headings), "verdicts": verdicts, **columns}


def _unpack_hands_1(data: bytes, kind: Kind) -> Batch:
    """As 1.0.0 stored them: no board, a showdown's hands of five in one row, and labels by line."""
    count, width = HEADER_1.unpack_from(data)
    layout = [("<u4", ()), ("<u2", ()), ("u1", (width,))]
    lines, strengths, cards, rest = _unpack_arrays(data[HEADER_1.size :], count, layout)
    boards = np.empty((count, 0), np.uint8)
    if not kind.variant.has_players:
        return Batch.of(kind, lines, boards, cards[:, None], scores=strengths[:, None])
    hands, labels = cards.reshape(count, -1, 5), None
    if rest:
        labels = np.full(hands.shape[:2], "", object)
        for line, names in _unpack_json(rest):
            labels[lines.searchsorted(line), : len(names)] = names
    return Batch.of(kind, lines, boards, hands, labels=labels)


def _pack_arrays(arrays: Iterable[NDArray[Any]]) -> bytes:
    return b"".join(array.tobytes(order="F") for array in arrays)


def _unpack_arrays(
    data: bytes, count: int, layout: Iterable[tuple[str, tuple[int, ...]]]
) -> Iterator[Any]:
    """An array of ``count`` rows for each type and shape of row, and then the bytes left over."""
    offset = 0
    for dtype, row_shape in layout:
        shape = (count, *row_shape)
        array = np.frombuffer(data, dtype, prod(shape), offset)
        offset += array.nbytes
        yield array.reshape(shape, order="F")
    yield data[offset:]


def pack_problems(problems: list[Problem]) -> bytes:
    """A line from before the river also keeps its cards, for the link to its odds."""
    return _pack_json([(p.line, p.text, p.reason, *_pack_deal(p.unfinished)) for p in problems])


def unpack_problems(data: bytes, *, invalid: bool) -> list[Problem]:
    return [
        Problem(line, text, reason, invalid, unfinished=_unpack_deal(*deal) if deal else None)
        for line, text, reason, *deal in _unpack_json(data)
    ]


def _pack_deal(deal: Deal | None) -> tuple[object, ...]:
    return (deal.kind, list(map(list, deal.hands)), list(deal.board), deal.labels) if deal else ()


def _unpack_deal(kind: str, hands: list[list[int]], board: list[int], labels: list[str]) -> Deal:
    return Deal(Kind(kind), tuple(map(bytes, hands)), bytes(board), tuple(labels))


def pack_indexes(indexes: Indexes) -> bytes:
    return indexes.astype("<u4").tobytes()


def unpack_indexes(data: bytes) -> Indexes:
    return np.frombuffer(data, "<u4")


def _pack_json(value: object) -> bytes:
    return zlib.compress(json.dumps(value, ensure_ascii=False).encode(), level=1)


def _unpack_json(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))
