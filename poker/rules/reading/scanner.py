"""The fast reader: finds the cards of a whole block at once.

It takes only lines that are nothing but cards and separators, and marks those as regular.
The careful reader would read each of them the same way, and is given all the others.
"""

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import CARDS, NO_CARD, Codes
from poker.rules.kinds import HAND_SIZE, Kind
from poker.rules.notation import uci
from poker.rules.notation.spelling import CARD_CODES, SUIT_SPELLINGS
from poker.rules.reading.offsets import line_bounds, windows

Mask = NDArray[np.bool_]

SEPARATORS = b" \t,;\"'[]()|/-"
# What a byte can be. A rank or a suit has its part of a card's code added.
SEPARATOR, NEWLINE, ONE, ZERO, STRAY, SUIT, RANK = 0, 1, 2, 3, 4, 64, 128
TEN = RANK + CARD_CODES["TH"]
# Each suit symbol is this, and one more byte that alone tells the suit.
SYMBOL_PREFIX = "♥".encode()[:2]
EMOJI_FORM, NO_BREAK_SPACE = "\ufe0f".encode(), "\u00a0".encode()
STANDARD_LINE = b"AH KH QH JH TH\n"
STANDARD_GAPS = np.frombuffer(STANDARD_LINE[2::3], np.uint8).reshape(-1, 1)
# With fewer standard lines than this, scanning again costs less than reading the rest carefully.
MOSTLY = 0.97


def _classify_bytes() -> bytes:
    classes = bytearray([STRAY] * 256)
    for separator in SEPARATORS:
        classes[separator] = SEPARATOR
    classes[ord("\n")], classes[ord("1")], classes[ord("0")] = NEWLINE, ONE, ZERO
    for code, card in enumerate(CARDS):
        for letter in card.rank.letter + card.rank.letter.lower():
            classes[ord(letter)] = RANK + (code & ~3)
        for spelling in SUIT_SPELLINGS[card.suit]:
            classes[spelling.encode()[-1]] = SUIT + (code & 3)
    return bytes(classes)


def _codes_of_byte_pairs() -> Codes:
    codes = np.full(1 << 16, NO_CARD, np.uint8)
    for spelling, code in CARD_CODES.items():
        if len(pair := spelling.encode()) == 2:
            codes[int.from_bytes(pair, "little")] = code
    return codes


CLASSES = _classify_bytes()
PAIR_CODES = _codes_of_byte_pairs()


def scan(block: bytes, kind: Kind) -> tuple[Codes, Mask]:
    """A row of cards for each line, and which of the lines are regular."""
    if uci.TIDY_LINE.match(block):
        codes, regular = _scan_uci(block)
        spare = kind.most_cards - HAND_SIZE
        return np.pad(codes, [(0, 0), (0, spare)], constant_values=NO_CARD), regular
    if kind is Kind.FIVE and _starts_standard(block):
        codes, regular = _scan_standard(block)
        if np.count_nonzero(regular) >= MOSTLY * len(regular):
            return codes, regular
    return _scan_any(block, kind)


def _starts_standard(block: bytes) -> bool:
    lengths = [len(line) + 1 for line in block[:512].split(b"\n")[:-1]]
    return lengths.count(len(STANDARD_LINE)) >= 0.9 * len(lengths)


def _scan_standard(block: bytes) -> tuple[Codes, Mask]:
    """Takes only lines like ``AH KH QH JH TH``, in which each card has a known place."""
    width = len(STANDARD_LINE)
    count, remainder = divmod(len(block), width)
    if not remainder:
        codes, regular = _scan_rows(block, count)
        if regular.all():
            return codes, regular
    # Copying the same number of bytes from the start of each line lines them up again.
    starts, _ = line_bounds(block)
    rows = windows(block + bytes(width), width)[starts]
    return _scan_rows(rows.tobytes(), len(rows))


def _scan_rows(rows: bytes, count: int) -> tuple[Codes, Mask]:
    shape, strides = (HAND_SIZE, count), (3, len(STANDARD_LINE))
    codes = PAIR_CODES.take(np.ndarray(shape, "<u2", rows, strides=strides))
    gaps = np.ndarray(shape, np.uint8, rows, offset=2, strides=strides).copy()
    regular = (gaps == STANDARD_GAPS).all(axis=0) & (codes.max(axis=0) < NO_CARD)
    return codes.T, regular


def _scan_any(block: bytes, kind: Kind) -> tuple[Codes, Mask]:
    """Takes cards in any common spelling, wherever on the line they are."""
    text = _classify(block + b" ")  # So that every byte of a line has a next one.
    is_rank, is_suit = text >= RANK, (text >= SUIT) & (text < RANK)
    starts_card = is_rank[:-1] & is_suit[1:]
    is_stray = text > NEWLINE
    is_stray[:-1] &= ~starts_card
    is_stray[1:] &= ~starts_card

    # Cards and line ends, in order. The gaps between line ends count each line's cards.
    is_mark = text == NEWLINE
    is_mark[:-1] |= starts_card
    marks = np.flatnonzero(is_mark)
    ranks = text.take(marks)
    ends = np.flatnonzero(ranks == NEWLINE)
    counts = np.diff(ends, prepend=-1) - 1
    regular = (counts >= HAND_SIZE) & (counts <= kind.most_cards)
    regular[np.searchsorted(marks[ends], np.flatnonzero(is_stray))] = False

    cards = (ranks - RANK) + (text[1:].take(marks, mode="clip") - SUIT)
    places = np.arange(kind.most_cards)[:, np.newaxis]
    codes = cards.take(ends - counts + places, mode="clip")
    codes[places >= counts] = NO_CARD
    return codes.T, regular


def _classify(block: bytes) -> NDArray[np.uint8]:
    """The class of each byte, with a 10 or a suit symbol brought down to one byte."""
    symbol_bytes = b""
    if not block.isascii():
        for character, plain in ((EMOJI_FORM, b""), (NO_BREAK_SPACE, b" ")):
            block = block.replace(character, plain) if character[0] in block else block
        if _prefix_is_only_in_symbols(block):
            symbol_bytes = SYMBOL_PREFIX
        else:
            block = block.replace(SYMBOL_PREFIX, b"")
    # Any other character has kept its first byte, which is a stray.
    text = np.frombuffer(bytearray(block.translate(CLASSES, symbol_bytes)), np.uint8)
    if b"1" in block:
        tens = np.flatnonzero((text[:-1] == ONE) & (text[1:] == ZERO))
        text[tens], text[tens + 1] = SEPARATOR, TEN
    return text


def _prefix_is_only_in_symbols(block: bytes) -> bool:
    """If so, its two bytes can be dropped wherever they are, which is quicker than a search."""
    raw = np.frombuffer(block, np.uint8)
    return np.array_equal(raw[:-1] == SYMBOL_PREFIX[0], raw[1:] == SYMBOL_PREFIX[1])


def _scan_uci(block: bytes) -> tuple[Codes, NDArray[np.bool_]]:
    """A row of cards for each line, and which lines are just as the data set writes them."""
    for value in range(10, 14):
        squeezed = bytes([ord("0") + value])
        block = block.replace(squeezed, b"?").replace(b"%d" % value, squeezed)
    width = 2 * uci.NUMBERS + 1
    starts, ends = line_bounds(block)
    rows = windows(block + bytes(width), width)[starts].view(np.uint8).reshape(-1, width)

    codes: Codes = uci.CODES[rows[:, 0:-1:4], rows[:, 2:-1:4]]
    has_class = (ends - starts == width) & (rows[:, -2] == ord(",")) & (rows[:, -1] - ord("0") < 10)
    regular = has_class | (ends - starts == width - 2)
    regular &= (rows[:, 1:-2:2] == ord(",")).all(axis=1) & (codes != NO_CARD).all(axis=1)
    return codes, regular
