"""The bytes inside each kind of block. Changing a layout or size would break stored files."""

import json
import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import NO_CARD
from poker.rules.kinds import Kind
from poker.rules.reading.batches import Batch, Problem

BYTES_PER_BLOCK = 256 * 1024
# Few enough that a sorted page can afford to load a different block for every hand on it.
HANDS_PER_BLOCK = {Kind.FIVE: 2000, Kind.BEST: 2000, Kind.SHOWDOWN: 250}
PROBLEMS_PER_BLOCK = 500
INDEXES_PER_BLOCK = 20_000

Indexes = NDArray[np.uint32]

# The number of hands and of cards in a row. Lines, strengths, cards and labels follow.
HEADER = struct.Struct("<IB")


def pack_hands(batch: Batch) -> bytes:
    codes = batch.codes
    if batch.kind is Kind.SHOWDOWN:
        codes = codes[:, (codes != NO_CARD).any(axis=0)]
    arrays = [batch.lines.astype("<u4"), batch.strengths.astype("<u2"), codes.T]
    labels = _pack_json(list(batch.labels.items())) if batch.labels else b""
    return b"".join([HEADER.pack(*codes.shape), *(array.tobytes() for array in arrays), labels])


def unpack_hands(data: bytes, kind: Kind) -> Batch:
    count, width = HEADER.unpack_from(data)
    lines = np.frombuffer(data, "<u4", count, HEADER.size)
    strengths = np.frombuffer(data, "<u2", count, HEADER.size + 4 * count)
    codes = np.frombuffer(data, np.uint8, width * count, HEADER.size + 6 * count)
    labels = {}
    if rest := data[HEADER.size + (6 + width) * count :]:
        labels = {line: tuple(names) for line, names in json.loads(zlib.decompress(rest))}
    return Batch(kind, lines, codes.reshape(width, count).T, strengths, labels)


def pack_problems(problems: list[Problem]) -> bytes:
    return _pack_json([(problem.line, problem.text, problem.reason) for problem in problems])


def unpack_problems(data: bytes, *, invalid: bool) -> list[Problem]:
    rows = json.loads(zlib.decompress(data))
    return [Problem(line, text, reason, invalid) for line, text, reason in rows]


def pack_indexes(indexes: Indexes) -> bytes:
    return indexes.astype("<u4").tobytes()


def unpack_indexes(data: bytes) -> Indexes:
    return np.frombuffer(data, "<u4")


def _pack_json(value: object) -> bytes:
    return zlib.compress(json.dumps(value, ensure_ascii=False).encode(), level=1)
