"""The fast reader: finds the cards of a whole block at once.

It takes only lines that are nothing but cards and separators, and marks those as regular.
The careful reader would read each of them the same way, and is given all the others.
"""

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import CARDS, NO_CARD, Codes
from poker.rules.kinds import HAND_SIZE, Kind
from poker.rules.spelling import CARD_CODES, SUIT_SPELLINGS

Mask = NDArray[np.bool_]

SEPARATORS = b" \t,;\"'[]()|/-"
# What a byte can be. A rank or a suit has its part of a card's code added.
SEPARATOR, NEWLINE, ONE, ZERO, STRAY, SUIT, RANK = 0, 1, 2, 3, 4, 64, 128
TEN = RANK + CARD_CODES["TH"]
# Each suit symbol is this, and one more byte that alone tells the suit.
SYMBOL_PREFIX = "♥".encode()[:2]
STANDARD_LINE = b"AH KH QH JH TH\n"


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


def scan_standard(block: bytes) -> Codes | None:
    """The cards of a block in which every line is like ``AH KH QH JH TH``, else None."""
    width = len(STANDARD_LINE)
    count, remainder = divmod(len(block), width)
    if remainder or block[2::3] != STANDARD_LINE[2::3] * count:
        return None
    pairs = np.ndarray((HAND_SIZE, count), "<u2", block, strides=(3, width))
    codes = PAIR_CODES.take(pairs)
    return codes.T if codes.max() < NO_CARD else None


def scan(block: bytes, kind: Kind) -> tuple[Codes, Mask]:
    """A row of cards for each line, and which of the lines are regular."""
    text = _classify(block)
    is_rank, is_suit = text >= RANK, (text >= SUIT) & (text < RANK)
    starts_card = is_rank[:-1] & is_suit[1:]
    is_stray = text > NEWLINE
    is_stray[:-1] &= ~starts_card
    is_stray[1:] &= ~starts_card

    # Cards and line ends, in order. The gaps between line ends count each line's cards.
    is_mark = text == NEWLINE
    line_ends = np.flatnonzero(is_mark)
    is_mark[:-1] |= starts_card
    marks = np.flatnonzero(is_mark)
    ranks = text.take(marks)
    ends = np.flatnonzero(ranks == NEWLINE)
    counts = np.diff(ends, prepend=-1) - 1
    regular = (counts >= HAND_SIZE) & (counts <= kind.most_cards)
    regular[np.searchsorted(line_ends, np.flatnonzero(is_stray))] = False

    cards = (ranks - RANK) + (text.take(marks + 1, mode="clip") - SUIT)
    places = np.arange(kind.most_cards)[:, np.newaxis]
    codes = cards.take(ends - counts + places, mode="clip")
    codes[places >= counts] = NO_CARD
    return codes.T, regular


def _classify(block: bytes) -> NDArray[np.uint8]:
    """The class of each byte, with a 10 or a suit symbol brought down to one byte."""
    if not block.isascii():
        # Any other character keeps its first byte, which is a stray.
        block = block.replace("\ufe0f".encode(), b"").replace("\u00a0".encode(), b" ")
        block = block.replace(SYMBOL_PREFIX, b"")
    text = np.frombuffer(bytearray(block.translate(CLASSES)), np.uint8)
    if b"1" in block:
        tens = np.flatnonzero((text[:-1] == ONE) & (text[1:] == ZERO))
        text[tens], text[tens + 1] = SEPARATOR, TEN
    return text
