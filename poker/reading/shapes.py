"""Finds the cards of a whole block of regular lines at once.

A line's shape is the line with R for each rank and S for each suit. Lines of one shape differ only
in their cards, so the plain path reads one example of each shape, and its answer shows where the
board and each seat's cards are in all the others. The bulk path thus has no grammar of its own.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker.reading.batches import Texts
from poker.reading.lines import is_plain_label
from poker.rules.codes import CARDS, NO_CARD, Codes, repeats_a_card
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from poker.rules.notation.spelling import RANK_SPELLINGS, SUIT_SPELLINGS

Mask = NDArray[np.bool_]
Offsets = NDArray[np.intp]

# Control characters stand for what is taken out of a line before its shape is found.
LABEL_MARK, BOARD_MARK, ANSWER_MARK, CELL_MARK = b"\x01", b"\x02", b"\x03", b"\x1f"
LABEL = re.compile(r"([\n|]) ?+([^\n|:]{1,60}+): ")
ANSWER = re.compile(r'=>([^\n"#/]*)(?=\n)')
SEPARATORS = b" \t,;\"'[]()|/-\n" + LABEL_MARK + BOARD_MARK + ANSWER_MARK + CELL_MARK
REGULAR_SHAPE = re.compile(rb"(?:RS|[^RS?/]|/(?!/)){5,400}")
# Each suit symbol is this, and one more byte that alone tells the suit.
SYMBOL_PREFIX = "♥".encode()[:2]
EMOJI_FORM, NO_BREAK_SPACE = "\ufe0f".encode(), "\u00a0".encode()
# A shape that fewer lines have is not worth an example.
FEW_LINES = 4
NOWHERE = -1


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


class Plan(NamedTuple):
    """Where a shape has its cards, as offsets into the line, and which label each seat has."""

    board: list[int]
    hands: list[list[int]]
    labels: list[int | str]


class Found(NamedTuple):
    """Which lines are regular, and a row for each of those."""

    regular: Mask
    boards: Codes
    hands: Codes
    labels: Texts | None = None
    expected: Texts | None = None


class Scanner:
    """``read`` is the plain path, for the text of one line."""

    def __init__(self, kind: Kind, read: Callable[[str], Deal]) -> None:
        self._variant = kind.variant
        self._read = read
        self._plan = lru_cache(maxsize=4096)(self._make_plan)

    def scan(self, block: bytes) -> Found:
        block, labels, answers = self._take_out_words(block)
        block = _one_byte_a_symbol(block)
        shapes, shape_of = _find_shapes(block)
        lines = np.bincount(shape_of).tolist()
        plans = [
            self._plan(s) if n >= FEW_LINES else None for s, n in zip(shapes, lines, strict=True)
        ]
        regular = np.array([plan is not None for plan in plans]).take(shape_of)

        offsets, seats = _offsets_table(plans, self._variant.board_size)
        codes = _cards_at(block, shapes, shape_of, offsets)
        regular &= ~repeats_a_card(codes.T)
        board_size = self._variant.board_size
        found = Found(
            regular,
            codes[:board_size].T,
            codes[board_size:].reshape(seats, -1, len(regular)).transpose(2, 0, 1),
        )
        if labels or any(plan and any(plan.labels) for plan in plans):
            firsts = _first_of_each_line(LABEL_MARK, shapes, shape_of)
            table = _labels_table(labels, plans, seats, shape_of, firsts)
            found = found._replace(labels=table)
            self._rule_out_odd_labels(table, regular)
        if answers:
            firsts = _first_of_each_line(ANSWER_MARK, shapes, shape_of)
            has_one = np.array([ANSWER_MARK in shape for shape in shapes]).take(shape_of)
            texts = np.array([*answers, ""], object)
            found = found._replace(expected=texts.take(np.where(has_one, firsts, NOWHERE)))
        return found

    def _rule_out_odd_labels(self, labels: Texts, regular: Mask) -> None:
        met = set(labels[regular].ravel().tolist()) - {""}
        if odd := {label for label in met if not is_plain_label(label, self._variant)}:
            regular &= list(map(odd.isdisjoint, labels.tolist()))

    def _take_out_words(self, block: bytes) -> tuple[bytes, list[str], list[str]]:
        """The block with a mark for each label and expected answer, and those in order."""
        if any(mark in block for mark in (LABEL_MARK, BOARD_MARK, ANSWER_MARK)):
            return re.sub(rb"[\x01-\x03]", b"?", block), [], []
        labels: list[str] = []
        answers: list[str] = []
        if b"=" in block:
            pieces = ANSWER.split(block.decode())
            answers = [answer.strip(" \t,;") for answer in pieces[1::2]]
            block = ANSWER_MARK.decode().join(pieces[::2]).encode()
        if self._variant.has_players and b":" in block:
            for word in (b"board: ", b"Board: ") if self._variant.has_board else ():
                block = (b"\n" + block).replace(b"\n" + word, b"\n" + BOARD_MARK)[1:]
            pieces = LABEL.split("\n" + block.decode())
            labels, pieces[2::3] = pieces[2::3], [LABEL_MARK.decode()] * (len(pieces) // 3)
            block = "".join(pieces)[1:].encode()
        return block, labels, answers

    def _make_plan(self, shape: bytes) -> Plan | None:
        offsets = [card.start() for card in re.finditer(b"RS", shape)]
        if not REGULAR_SHAPE.fullmatch(shape) or len(offsets) > len(CARDS):
            return None
        # In the example, the card with code N is the line's Nth, and the Nth label is LN.
        cards, numbers = iter(CARDS), count()
        example = re.sub("RS", lambda _: str(next(cards)), shape.decode())
        example = re.sub(LABEL_MARK.decode(), lambda _: f" L{next(numbers)}: ", example)
        example = example.replace(BOARD_MARK.decode(), "board: ").replace(ANSWER_MARK.decode(), "")
        try:
            deal = self._read(example)
        except InvalidHand:
            return None
        labels = [int(label[1:]) if label[:1] == "L" else label for label in deal.labels]
        cards_read = len(deal.board) + sum(map(len, deal.hands))
        labels_read = sum(isinstance(label, int) for label in labels)
        if (cards_read, labels_read) != (len(offsets), shape.count(LABEL_MARK)):
            return None
        hands = [[offsets[code] for code in hand] for hand in deal.hands]
        return Plan([offsets[code] for code in deal.board], hands, labels)


def _one_byte_a_symbol(block: bytes) -> bytes:
    """Any other character keeps its first byte, which makes its line irregular."""
    if b"0" in block:
        block = block.replace(b"10", b"T")
    if not block.isascii():
        for character, plain in ((EMOJI_FORM, b""), (NO_BREAK_SPACE, b" "), (SYMBOL_PREFIX, b"")):
            block = block.replace(character, plain) if character[0] in block else block
    return block


def _find_shapes(block: bytes) -> tuple[list[bytes], Offsets]:
    """The different shapes in a block, and each line's place among them."""
    shape = block.translate(SHAPES)
    first = shape[: shape.index(b"\n") + 1]
    lines = len(shape) // len(first)
    if shape == first * lines:
        return [first[:-1]], np.zeros(lines, np.intp)
    each = shape.split(b"\n")[:-1]
    places = dict(zip(dict.fromkeys(each), count(), strict=False))
    return list(places), np.fromiter(map(places.__getitem__, each), np.intp, len(each))


def _offsets_table(plans: list[Plan | None], board_size: int) -> tuple[Offsets, int]:
    """A column for each shape, and a row for each card of the board and then of each seat."""
    known = {place: plan for place, plan in enumerate(plans) if plan}
    seats = max((len(plan.hands) for plan in known.values()), default=1)
    size = max((len(hand) for plan in known.values() for hand in plan.hands), default=1)
    table = np.full((board_size + seats * size, len(plans)), NOWHERE, np.intp)
    for place, plan in known.items():
        table[:board_size, place] = plan.board
        for start, hand in zip(count(board_size, size), plan.hands, strict=False):
            table[start : start + len(hand), place] = hand
    return table, seats


def _cards_at(block: bytes, shapes: list[bytes], shape_of: Offsets, table: Offsets) -> Codes:
    """A row for each row of the table, and a column for each line."""
    # Item N of this view is the two bytes from offset N.
    pairs = np.ndarray(len(block) - 1, "<u2", block, strides=(1,))
    lengths = np.array([len(shape) + 1 for shape in shapes])
    codes = np.full((len(table), len(shape_of)), NO_CARD, np.uint8)
    if len(shapes) == 1:
        for row, offset in enumerate(table[:, 0].tolist()):
            if offset != NOWHERE:
                PAIR_CODES.take(pairs[offset :: lengths[0]], out=codes[row], mode="clip")
        return codes
    starts = lengths.take(shape_of).cumsum() - lengths.take(shape_of)
    # The two bytes that end the block are no card, as the second is a line end.
    everywhere = PAIR_CODES.take(pairs)
    for row, offsets in enumerate(np.where(table == NOWHERE, len(block), table)):
        everywhere.take(starts + offsets.take(shape_of), out=codes[row], mode="clip")
    return codes


def _first_of_each_line(mark: bytes, shapes: list[bytes], shape_of: Offsets) -> Offsets:
    """For each line, how many marks come before it."""
    marks = np.array([shape.count(mark) for shape in shapes]).take(shape_of)
    before: Offsets = marks.cumsum() - marks
    return before


def _labels_table(
    labels: list[str], plans: list[Plan | None], seats: int, shape_of: Offsets, firsts: Offsets
) -> Texts:
    """A label is the Nth that was taken out of its line, or one that the layout gives."""
    own = np.full((len(plans), seats), NOWHERE, np.intp)
    given = np.full((len(plans), seats), "", object)
    for place, plan in enumerate(plans):
        for seat, label in enumerate(plan.labels if plan else []):
            (own if isinstance(label, int) else given)[place, seat] = label
    own = own.take(shape_of, axis=0)
    places = np.where(own == NOWHERE, NOWHERE, own + firsts[:, np.newaxis])
    table = np.array([*labels, ""], object).take(places)
    if given.any():
        table = np.where(own == NOWHERE, given.take(shape_of, axis=0), table)
    return table
