"""Scores whole arrays of hands.

Five cards take one look-up, by the sum of their ranks' weights. With more cards the plain way is
to try every five that may be played. The quick way is one look-up for a board and two more cards,
by rank alone, which leaves to the plain way only the few hands that could hold a flush.

Inside this module, arrays of cards have a row for each card and a column for each hand, since
NumPy is quickest along the last axis.
"""

from functools import cache
from itertools import chain, combinations

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import NO_CARD, Codes
from poker.rules.strengths import FLUSH_NAMES, NAMES, RANKS_BY_NAME, RANKS_BY_STRENGTH, STRONGEST
from poker.rules.variants import HAND_SIZE, Variant

Strengths = NDArray[np.uint16]
# How many cards there are of each suit, as the four digits of one hexadecimal number.
SuitCounts = NDArray[np.uint16]

# A weight for each rank from the two up, so spaced that no two sets of five ranks have the same
# sum. That sum, moved up by FLUSH_OFFSET when the suits all agree, is the five cards' table index.
_WEIGHTS = [0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415]
FLUSH_OFFSET = HAND_SIZE * _WEIGHTS[-1]
TABLE_SIZE = 2 * FLUSH_OFFSET
# NO_CARD is a fourteenth rank, heavy enough to reach the table's last entry, which is strength 0.
RANK_WEIGHTS = np.array([*_WEIGHTS, TABLE_SIZE], np.int32)
CARD_WEIGHTS = RANK_WEIGHTS.repeat(4)

# For each strength, its name's place in NAMES.
NAME_INDEXES = np.array(
    [0] + [index for index, name in enumerate(NAMES) for _ in RANKS_BY_NAME[name]], np.uint8
)
# For each strength from 1 up, the weights of its five ranks.
WEIGHTS_BY_STRENGTH = RANK_WEIGHTS[
    np.frombuffer(bytes(chain.from_iterable(RANKS_BY_STRENGTH)), np.uint8) - 2
].reshape(-1, HAND_SIZE)

# The plain way takes this many hands at a time, so that its arrays stay in the processor's cache.
# Fewer hands than this are not worth building the quick way's table for.
PLAIN_BATCH = 1024


def _build_five_card_table() -> Strengths:
    one_suit = np.array([name in FLUSH_NAMES for name in NAMES])[NAME_INDEXES[1:]]
    table = np.zeros(TABLE_SIZE, np.uint16)
    table[WEIGHTS_BY_STRENGTH.sum(axis=1) + FLUSH_OFFSET * one_suit] = range(1, STRONGEST + 1)
    return table


FIVE_CARD_TABLE = _build_five_card_table()


def score(variant: Variant, boards: Codes, hands: Codes) -> Strengths:
    """The strength of each seat's hand on each line, or 0 for an empty seat.

    ``boards`` has the shape (lines, cards), and ``hands`` (lines, seats, cards). If ``hands`` has
    only one line, its hands are scored on every board. NO_CARD pads the end of a short hand and
    fills an empty seat. A board of three or four cards gives the hands as they stand so far.
    """
    board, own = np.ascontiguousarray(boards.T), np.ascontiguousarray(hands.T)
    _, seats, _ = own.shape
    if not variant.has_board:
        # The first five of a player's own cards can stand for a board.
        cards = own.reshape(len(own), -1)
        strengths = _score_on_board(variant, cards[:HAND_SIZE], cards[HAND_SIZE:, np.newaxis])
        return strengths.reshape(seats, len(hands)).T
    strengths = _score_on_board(variant, board, own)
    strengths *= own[0] != NO_CARD
    return strengths.T


def best_fives(variant: Variant, boards: Codes, hands: Codes) -> Codes:
    """The five cards that count for each seat on each line: the board's, then its own, in order."""
    lines, seats, hand_size = hands.shape
    own = hands.reshape(lines * seats, hand_size)
    cards = np.concatenate([boards.repeat(seats, axis=0), own], axis=1)
    ways = _ways_to_play(variant, boards.shape[1], hand_size)
    best_ways = _score_every_way(cards.T, ways).argmax(axis=0)
    fives = np.take_along_axis(cards, ways[best_ways], axis=1)
    fives[own[:, 0] == NO_CARD] = NO_CARD
    return fives.reshape(lines, seats, HAND_SIZE)


def places(strengths: Strengths) -> NDArray[np.uint8]:
    """Each seat's place on its line. Tied hands share one (1, 1, 3), and an empty seat has 0."""
    seats = np.ascontiguousarray(strengths.T)
    stronger = (seats[:, np.newaxis] > seats).sum(axis=0, dtype=np.uint8)
    ranking: NDArray[np.uint8] = (stronger + 1) * (seats > 0)
    return ranking.T


def count_names(strengths: Strengths) -> NDArray[np.intp]:
    """How many hands have each name, in the order of NAMES."""
    return np.bincount(NAME_INDEXES.take(strengths), minlength=len(NAMES))


def _score_on_board(variant: Variant, board: Codes, own: Codes) -> Strengths:
    """Strengths by (seat, line), from a board by (card, line) and hands by (card, seat, line)."""
    hand_size, seats, _ = own.shape
    lines = board.shape[1]
    if not hand_size:
        return _score_fives(CARD_WEIGHTS.take(board), _suits(board))[np.newaxis]
    if seats * lines < PLAIN_BATCH or len(board) < HAND_SIZE:
        return _score_plainly(variant, board, own, np.arange(seats * lines)).reshape(seats, lines)
    if hand_size == 1:
        own = np.concatenate([own, np.full_like(own, NO_CARD)])

    table = _board_table(variant)
    board_ranks = FIVE_CARD_TABLE.take(_sum(CARD_WEIGHTS.take(board)), mode="clip")
    row_starts = board_ranks.astype(np.intp) * table.shape[1]
    board_suits = _suit_counts(board).sum(axis=0, dtype=np.uint16)
    strengths = np.zeros((seats, lines), np.uint16)
    for pair in map(np.stack, combinations(own, 2)):
        columns = pair[0] // 4 * len(RANK_WEIGHTS) + pair[1] // 4
        found = table.take(row_starts + columns, mode="clip")
        flushes = _may_be_flushes(variant, board_suits, _suit_counts(pair))
        found.put(flushes, _score_plainly(variant, board, pair, flushes))
        np.maximum(strengths, found, out=strengths)
    return strengths


def _suits(cards: Codes) -> Codes:
    return cards & np.uint8(3)


def _suit_counts(cards: Codes) -> SuitCounts:
    """One in its suit's hexadecimal digit for each card, and nothing for NO_CARD."""
    counts: SuitCounts = (cards != NO_CARD).astype(np.uint16) << _suits(cards) * 4
    return counts


def _may_be_flushes(variant: Variant, board: SuitCounts, pair: SuitCounts) -> NDArray[np.intp]:
    # Adding three to each digit takes it to eight, and so sets its top bit, if it was five or more.
    has_five = (board + pair[0] + pair[1] + 0x3333) & 0x8888 != 0
    return np.flatnonzero(has_five & (pair[0] == pair[1]) if variant.must_use == 2 else has_five)


@cache
def _board_table(variant: Variant) -> Strengths:
    """The best hand but for flushes, with a row for each board and a column for each two ranks.

    A board's row is the strength of its own five ranks.
    """
    ranks = len(RANK_WEIGHTS)
    table = np.zeros((1 + STRONGEST, ranks, ranks), np.uint16)
    # The weights of the cards that a player uses: neither, the first, the second or both.
    first, second = RANK_WEIGHTS[:, np.newaxis], RANK_WEIGHTS[np.newaxis, :]
    for used, weights in (
        (0, np.zeros((1, 1), np.int32)),
        (1, first),
        (1, second),
        (2, first + second),
    ):
        if variant.must_use in (None, used):
            np.maximum(table[1:], _best_with(weights, HAND_SIZE - used), out=table[1:])
    return table.reshape(len(table), -1)


def _best_with(weights: NDArray[np.int32], from_board: int) -> Strengths:
    """For each board, the best that so many of its ranks make with each of the weights."""
    ways = list(combinations(range(HAND_SIZE), from_board))
    sums = WEIGHTS_BY_STRENGTH.T[ways].sum(axis=1, dtype=np.int32)
    # Many boards share some of their ranks, so each such set of ranks is scored only once.
    is_used = np.zeros(FLUSH_OFFSET, np.bool_)
    is_used[sums] = True
    distinct = np.flatnonzero(is_used)
    scored = FIVE_CARD_TABLE.take(distinct.reshape(-1, 1, 1) + weights, mode="clip")
    first_way, *other_ways = distinct.searchsorted(sums)
    best: Strengths = scored[first_way]
    for rows in other_ways:
        np.maximum(best, scored[rows], out=best)
    return best


def _score_plainly(
    variant: Variant, board: Codes, own: Codes, wanted: NDArray[np.intp]
) -> Strengths:
    """The strengths at the wanted indexes into the flattened (seat, line), by trying every five."""
    hand_size, seats, _ = own.shape
    seat, line = np.divmod(wanted, board.shape[1])
    own = np.broadcast_to(own, (hand_size, seats, board.shape[1]))
    cards = np.concatenate([board.take(line, axis=1), own[:, seat, line]])
    ways = _ways_to_play(variant, len(board), hand_size)
    best: Strengths = _score_every_way(cards, ways).max(axis=0)
    return best


def _score_every_way(cards: Codes, ways: NDArray[np.intp]) -> Strengths:
    """A row of strengths for each way to choose five of the cards."""
    strengths = np.empty((len(ways), cards.shape[1]), np.uint16)
    for start in range(0, cards.shape[1], PLAIN_BATCH):
        batch = np.s_[:, start : start + PLAIN_BATCH]
        some = np.ascontiguousarray(cards[batch])
        strengths[batch] = _score_fives(CARD_WEIGHTS.take(some)[ways.T], _suits(some)[ways.T])
    return strengths


def _score_fives(weights: NDArray[np.int32], suits: Codes) -> Strengths:
    indexes = _sum(weights)
    indexes += (suits[1:] == suits[0]).all(axis=0) * np.int32(FLUSH_OFFSET)
    return FIVE_CARD_TABLE.take(indexes, mode="clip")


def _sum(weights: NDArray[np.int32]) -> NDArray[np.int32]:
    total: NDArray[np.int32] = weights.sum(axis=0, dtype=np.int32)
    return total


@cache
def _ways_to_play(variant: Variant, board_size: int, hand_size: int) -> NDArray[np.intp]:
    return np.array(variant.ways_to_play(board_size, hand_size))
