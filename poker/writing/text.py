"""Named hands as lines of text, a batch at a time. ``str`` of a named line gives the same."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from poker.reading.batches import Batch, Texts
from poker.reading.lines import write_label
from poker.rules.codes import CARDS, NO_CARD
from poker.rules.evaluation import NAME_INDEXES
from poker.rules.showdowns import EMPTY_SEAT, result_text, unnamed
from poker.rules.strengths import NAMES
from poker.rules.variants import HAND_SIZE
from poker.writing.columns import SPACED_CARDS, Column, cards_column, join_columns

Mask = NDArray[np.bool_]

ENDINGS = np.array([f" => {name}\n" for name in NAMES], "S")
CARD_LETTERS = np.array([str(card) for card in CARDS], "S2").view(np.uint16)
CARDS_WIDTH = len("AH KH QH JH TH")
LINE_LENGTHS = np.array([CARDS_WIDTH + len(ending) for ending in ENDINGS])

# A showdown is written as a row of tokens: its cards, and these. The second half of the table has
# each again without its space, to begin a line. Names are put in last, for each %s.
BAR, DASH, LABEL = range(NO_CARD + 1, NO_CARD + 4)
_SPACED = [*SPACED_CARDS.tolist(), b" |", f" {EMPTY_SEAT}".encode(), b" %s:"]
TOKENS = np.array(_SPACED + [token.lstrip() for token in _SPACED], "S4")
AT_THE_START = len(_SPACED)


def write_text(batch: Batch) -> bytes:
    if batch.kind.variant.has_players:
        return _showdowns(batch)
    if batch.hands.shape[2] == HAND_SIZE:
        return _five_cards(batch)
    endings = ENDINGS.take(NAME_INDEXES.take(batch.strengths))
    return join_columns(cards_column(batch.hands[:, 0]), endings)


def _five_cards(batch: Batch) -> bytes:
    """The commonest output, written straight to where it belongs, with no padding to drop."""
    names = NAME_INDEXES.take(batch.strengths).astype(np.intp)
    lengths = LINE_LENGTHS.take(names)
    ends = lengths.cumsum()
    starts = ends - lengths

    cards = np.full((len(batch), CARDS_WIDTH), ord(" "), np.uint8)
    letters = np.ndarray((HAND_SIZE, len(batch)), np.uint16, cards, strides=(3, CARDS_WIDTH))
    for column, codes in zip(letters, batch.hands[:, 0].T, strict=True):
        column[:] = CARD_LETTERS.take(codes)

    # An ending's padding spills into the next line, but no further than its cards, which follow.
    text = np.empty(ends[-1] + ENDINGS.itemsize, np.uint8)
    _windows(text, ENDINGS.itemsize)[starts + CARDS_WIDTH] = ENDINGS.take(names)
    _windows(text, CARDS_WIDTH)[starts] = cards.view(f"S{CARDS_WIDTH}").ravel()
    return text[: ends[-1]].tobytes()


def _windows(text: NDArray[np.uint8], width: int) -> Column:
    """A view of the text in which item N is the ``width`` bytes from offset N."""
    return np.ndarray(len(text) - width + 1, f"S{width}", text, strides=(1,))


def _showdowns(batch: Batch) -> bytes:
    # These have a row for each seat, since NumPy is quickest along the last axis.
    scores = np.ascontiguousarray(batch.scores.T)
    taken, won = scores > 0, scores == batch.strengths
    if batch.labels is None:
        return join_columns(_seats(batch, taken), _results(batch, taken, won, with_names=True))

    numbers = np.array([[unnamed(seat)] for seat in range(len(taken))], object)
    players = np.where(batch.labels.T == "", numbers, batch.labels.T)
    labelled = taken & (players != numbers)
    text = join_columns(_seats(batch, taken, labelled), _results(batch, taken, won))
    # A result lists its winners only if somebody lost.
    listed = won & (taken & ~won).any(axis=0)
    names = np.concatenate([_as_written(players, batch), players]).T
    return (text.decode() % tuple(names[np.concatenate([labelled, listed]).T].tolist())).encode()


def _as_written(labels: Texts, batch: Batch) -> Texts:
    variant = batch.kind.variant
    written = {label: write_label(label, variant) for label in set(labels.ravel("K").tolist())}
    if all(label == spelling for label, spelling in written.items()):
        return labels
    quoted: Texts = np.vectorize(written.get, [object])(labels)
    return quoted


def _seats(batch: Batch, taken: Mask, labelled: Mask | None = None) -> Column:
    """The board and the hands. An empty seat shows only if a hand follows it."""
    shown = np.logical_or.accumulate(taken[::-1])[::-1]
    tokens = list(batch.boards.T)
    for seat, cards in enumerate(batch.hands.transpose(1, 2, 0)):
        if tokens:
            tokens.append(_token(BAR, shown[seat]))
        if labelled is not None:
            tokens.append(_token(LABEL, labelled[seat]))
        tokens += [np.where(shown[seat] & ~taken[seat], np.uint8(DASH), cards[0]), *cards[1:]]
    table = np.stack(tokens)
    table[1] += (table[0] == NO_CARD) * np.uint8(AT_THE_START)
    table[0] += AT_THE_START
    return TOKENS.take(table.T).view(f"S{len(table) * TOKENS.itemsize}").ravel()


def _token(token: int, wanted: Mask) -> NDArray[np.uint8]:
    return np.where(wanted, np.uint8(token), np.uint8(NO_CARD))


def _results(batch: Batch, taken: Mask, won: Mask, *, with_names: bool = False) -> Column:
    """Few lines end differently, so each different ending is written once."""
    seat_bits = (1 << np.arange(len(won)))[:, np.newaxis]
    winners, has_losers = (won * seat_bits).sum(axis=0), (taken & ~won).any(axis=0)
    keys = (winners * 2 + has_losers) * len(NAMES) + NAME_INDEXES.take(batch.strengths)
    different, places = np.unique(keys, return_inverse=True)
    return np.array([_ending(key, with_names) for key in different.tolist()]).take(places)


@lru_cache(maxsize=4096)
def _ending(key: int, with_names: bool) -> bytes:
    rest, name = divmod(key, len(NAMES))
    seat_bits, has_losers = divmod(rest, 2)
    seats = [seat for seat in range(seat_bits.bit_length()) if seat_bits >> seat & 1]
    winners = [unnamed(seat) if with_names else "%s" for seat in seats]
    return f" => {result_text(winners, len(winners) + has_losers, NAMES[name])}\n".encode()
