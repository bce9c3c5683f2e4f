"""Sorts a block's lines by their shape, which is all that reading them depends on.

In a shape, R is any rank and S any suit, and a mark stands for each text that is only passed on: an
answer, a row's number, a label or some words. One made-up example shows what the shape means.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker.reading.batches import Texts
from poker.rules.codes import CARDS, NO_CARD, Codes
from poker.rules.notation.spelling import RANK_SPELLINGS, SUIT_SPELLINGS

Places = NDArray[np.intp]


class Blank(NamedTuple):
    """A kind of text. It is looked for if a shape has its sign, and an example has its stand-in."""

    sign: bytes
    pattern: str
    stand_in: str
    written: str = "{}"


LABEL, WORD = "Label", "Word"
# AhKd is no word, nor is the e of 5♠e, and beside a word "as" may be no card.
_WORD = r"(?<![♠-♧\ufe0f])(?!(?i:[TJQKA][HDSC])+\b)[^\W\d_]+"
_WORDS = rf"(?<![Aa][shd])(?<!\W)(\W+)({_WORD}(?: {_WORD})*)(?=[\x00- ,;)])(?!\W+a[shd])"
BLANKS = {
    "\x01": Blank(b"=", r'()=> ?([^\n"#/\x1f]+)(?=\n)', "Answer", "=> {}"),
    "\x02": Blank(b"??", r"(\n)([0-9]{4,18})(?=[.)]? )", "7777"),
    "\x03": Blank(b"?R?S:", r"(\n)([Bb]oard): ", "BOARD", "{}: "),
    "\x04": Blank(b":", r"([\n|]) ?+([^|:\x00-\x1f]{1,60}+): (?=.*?\w)", LABEL, " {}: "),
    "\x05": Blank(b"??", _WORDS, WORD),
}
MARKS, CELL_MARK = "".join(BLANKS).encode(), "\x1f"

SEPARATORS = b" \t,;.\"'[]()|/-\n=:" + MARKS + CELL_MARK.encode()
REGULAR_SHAPE = re.compile(r"(?:RS|[^RS?=:/]|/(?!/)){5,400}")
# The bytes that all suit symbols begin with go. The last alone tells the suit.
SHORTER = {b"10": b"T", "\ufe0f".encode(): b"", "\u00a0".encode(): b" ", "♥".encode()[:2]: b""}
# A shape that fewer lines have is not worth an example.
FEW_LINES = 8
SAMPLE_BYTES = 4096


def _tables() -> tuple[bytes, Codes]:
    """What each byte is in a shape, and the card that each two bytes spell."""
    shapes = bytearray(byte if byte in SEPARATORS else ord("?") for byte in range(256))
    codes = np.full(1 << 16, NO_CARD, np.uint8)
    for code, card in enumerate(CARDS):
        for rank in (ord(letter) for letter in RANK_SPELLINGS[card.rank] if len(letter) == 1):
            for suit in (spelling.encode()[-1] for spelling in SUIT_SPELLINGS[card.suit]):
                shapes[rank], shapes[suit], codes[rank + 256 * suit] = ord("R"), ord("S"), code
    return bytes(shapes), codes


SHAPES, PAIR_CODES = _tables()


class Alike(NamedTuple):
    """The lines of one shape, and what each has in place of the example's cards and stand-ins.

    The example is dealt from the ace down. ``codes`` has a row for each card, then one of NO_CARD.
    """

    example: str
    places: Places
    codes: Codes
    texts: dict[str, Texts]


def by_shape(block: bytes) -> Iterator[Alike]:
    """Lines with an irregular or a rare shape are left out."""
    if not block:
        return
    block, marked, texts = _with_texts_taken_out(block)
    marks_at = {mark: np.flatnonzero(_windows(marked, "u1") == ord(mark)) for mark in texts}
    for shape, places, starts in _lines_by_shape(marked):
        lines, width = len(places), len(shape) + 1
        if lines < FEW_LINES or not REGULAR_SHAPE.fullmatch(shape) or shape.count("R") > len(CARDS):
            continue
        is_all = lines * width == len(block)
        own = block if is_all else _windows(block, f"V{width}")[starts].tobytes()
        codes = np.full((shape.count("R") + 1, lines), NO_CARD, np.uint8)
        example, stand_ins = shape, {}
        for row, card in enumerate(re.finditer("R", shape)):
            pairs = _windows(own, "<u2")[card.start() :: width]
            PAIR_CODES.take(pairs, out=codes[row], mode="clip")
            example = example.replace("RS", str(CARDS[-1 - row]), 1)
        for mark in texts:
            for nth in range(shape.count(mark)):
                stand_in = BLANKS[mark].stand_in + "y" * nth
                stand_ins[stand_in] = texts[mark][marks_at[mark].searchsorted(starts) + nth]
                example = example.replace(mark, BLANKS[mark].written.format(stand_in), 1)
        yield Alike(example, places, codes, stand_ins)


def _with_texts_taken_out(block: bytes) -> tuple[bytes, bytes, dict[str, Texts]]:
    """The block with a mark for each text and two bytes for each card, its shape, and the texts."""
    for stray in filter(block.__contains__, MARKS):
        block = block.replace(bytes([stray]), b":#")  # No text or regular shape has these.
    short, texts = _shortened(block), {}
    shape = short.translate(SHAPES)
    for mark, blank in BLANKS.items():
        # Cutting the whole block is slow, and only pays for a kind of text that is common in it.
        if _has(shape, blank.sign) and re.search(blank.pattern, _ends(block)):
            pieces = re.split(blank.pattern, f"\n{block.decode()}")
            texts[mark] = np.array(pieces[2::3], object)
            pieces[2::3] = mark * len(texts[mark])
            block = "".join(pieces)[1:].encode()
            short = _shortened(block)
            shape = short.translate(SHAPES)
    return short, shape, texts


def _ends(block: bytes) -> str:
    return (b"\n" + block[:SAMPLE_BYTES] + block[-SAMPLE_BYTES:]).decode(errors="ignore")


def _shortened(block: bytes) -> bytes:
    for long, short in SHORTER.items():
        block = block.replace(long, short) if _has(block, long) else block
    return block


def _has(block: bytes, text: bytes) -> bool:
    return text[0] in block and text in block  # One byte is far quicker to look for.


def _lines_by_shape(marked: bytes) -> Iterable[tuple[str, Places, Places]]:
    """Each shape, with the places of its lines and the bytes at which they start."""
    first = marked[: marked.index(b"\n") + 1]
    if marked == first * (lines := len(marked) // len(first)):
        return [(first[:-1].decode(), np.arange(lines), np.arange(0, len(marked), len(first)))]
    each = marked.decode().split("\n")[:-1]
    shapes = dict(zip(dict.fromkeys(each), count(), strict=False))
    shape_of = np.fromiter(map(shapes.__getitem__, each), np.intp, len(each))
    widths = np.array([len(shape) + 1 for shape in shapes]).take(shape_of)
    starts = widths.cumsum() - widths
    groups = np.split(shape_of.argsort(kind="stable"), np.bincount(shape_of).cumsum()[:-1])
    return zip(shapes, groups, map(starts.take, groups), strict=True)


def _windows(block: bytes, item: str) -> NDArray[Any]:
    """A view of the block in which item N begins at byte N."""
    return np.ndarray(len(block) - np.dtype(item).itemsize + 1, item, block, strides=(1,))
