"""Every board that a deck can give, with those that must end alike counted as one.

A suit matters only on a board that has enough of it for someone to make a flush. On any other
board only the ranks do. So the 1,712,304 boards of two hold'em hands come down to about 40,000,
each of which stands for a known number of real ones.
"""

from functools import cache
from itertools import chain, combinations, combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import Codes
from poker.rules.evaluation import CARD_WEIGHTS, FIVE_CARD_TABLE
from poker.rules.strengths import STRONGEST
from poker.rules.variants import HAND_SIZE, Variant

Counts = NDArray[np.int64]

RANKS, SUITS = 13, 4
# The ways to take `column` cards of a rank that has `row` left.
WAYS = np.array(
    [[comb(left, taken) for taken in range(HAND_SIZE + 1)] for left in range(SUITS + 1)]
)
NO_THREE_ALIKE = np.array([0, 1, 2, 3, 0], np.uint8)


def distinct_boards(variant: Variant, deck: Codes, hands: Codes) -> tuple[Codes, Counts]:
    """Boards that stand for all those of the deck, and for how many each does."""
    rank_sets, counts = _rank_sets(deck, HAND_SIZE)
    suited = [
        _boards_of_one_suit(deck, suit, size)
        for suit in range(SUITS)
        for size in range(_needed_for_a_flush(variant, hands, suit), HAND_SIZE + 1)
    ]
    suited_boards = np.concatenate([boards for boards, _ in suited])
    suited_counts = np.concatenate([counts for _, counts in suited])

    # What is left of each set of ranks makes no flush, so any mix of suits can stand for it.
    plain_boards = rank_sets * SUITS + NO_THREE_ALIKE
    taken = np.bincount(_rank_keys(suited_boards), suited_counts, minlength=STRONGEST + 1)
    plain_counts = counts - taken[_rank_keys(plain_boards)].astype(np.int64)
    return np.concatenate([plain_boards, suited_boards]), np.append(plain_counts, suited_counts)


def choices(cards: Codes, size: int) -> Codes:
    """Every way to choose so many of the cards, a row for each."""
    return cards[_index_rows(len(cards), size, repeats=False)]


def _needed_for_a_flush(variant: Variant, hands: Codes, suit: int) -> int:
    """The fewest cards of the suit on a board that give some player a flush."""
    held = int((hands % SUITS == suit).sum(axis=1).max())
    if variant.must_use is None:
        return HAND_SIZE - held
    return HAND_SIZE - variant.must_use if held >= variant.must_use else HAND_SIZE


def _boards_of_one_suit(deck: Codes, suit: int, size: int) -> tuple[Codes, Counts]:
    """The boards with exactly so many cards of the suit. Of their others, only the ranks matter."""
    suited = choices(deck[deck % SUITS == suit], size)
    rank_sets, counts = _rank_sets(deck[deck % SUITS != suit], HAND_SIZE - size)
    others = rank_sets * SUITS + (suit + 1) % SUITS
    boards = np.hstack([suited.repeat(len(others), axis=0), np.tile(others, (len(suited), 1))])
    return boards, np.tile(counts, len(suited))


def _rank_sets(cards: Codes, size: int) -> tuple[Codes, Counts]:
    """The sets of ranks that so many of the cards can have, and in how many ways."""
    left = np.bincount(cards // SUITS, minlength=RANKS)
    counts = WAYS[left[:, np.newaxis], _rank_tallies(size)].prod(axis=0)
    possible = counts > 0
    return _index_rows(RANKS, size, repeats=True)[possible], counts[possible]


def _rank_keys(boards: Codes) -> NDArray[np.uint16]:
    """A small number that two boards share only if they have the same ranks."""
    keys: NDArray[np.uint16] = FIVE_CARD_TABLE.take(CARD_WEIGHTS.take(boards.T).sum(axis=0))
    return keys


@cache
def _rank_tallies(size: int) -> NDArray[np.intp]:
    """How often each rank (a row) is in each set of ranks (a column)."""
    rank_sets = _index_rows(RANKS, size, repeats=True)
    return np.array([(rank_sets == rank).sum(axis=1) for rank in range(RANKS)])


@cache
def _index_rows(count: int, size: int, *, repeats: bool) -> Codes:
    choose = combinations_with_replacement if repeats else combinations
    rows = list(choose(range(count), size))
    return np.frombuffer(bytes(chain.from_iterable(rows)), np.uint8).reshape(len(rows), size)
