"""Finds the strength of whole arrays of hands, with one table look-up for each five cards."""

from itertools import chain, combinations

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import Codes
from poker.rules.kinds import HAND_SIZE, Kind
from poker.rules.strengths import NAMES, ONE_SUIT, RANKS_BY_NAME, RANKS_BY_STRENGTH, STRONGEST

Strengths = NDArray[np.uint16]

# A weight for each rank from the two up, so spaced that no two sets of five ranks have the same
# sum. That sum, moved up by FLUSH when the suits all agree, is a hand's place in the table.
RANK_WEIGHTS = np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415])
FLUSH = HAND_SIZE * int(RANK_WEIGHTS[-1])
TABLE_SIZE = 2 * FLUSH
# A missing card weighs enough to reach the table's last place, which holds strength 0.
CARD_WEIGHTS = np.append(RANK_WEIGHTS.repeat(4), TABLE_SIZE).astype(np.int32)

# For each strength, its name's place in NAMES.
NAME_INDEXES = np.array(
    [0] + [index for index, name in enumerate(NAMES) for _ in RANKS_BY_NAME[name]], np.uint8
)


def _build_table() -> Strengths:
    ranks = np.frombuffer(bytes(chain.from_iterable(RANKS_BY_STRENGTH)), np.uint8)
    sums = RANK_WEIGHTS[ranks - 2].reshape(-1, HAND_SIZE).sum(axis=1)
    one_suit = np.array([name in ONE_SUIT for name in NAMES])[NAME_INDEXES[1:]]
    table = np.zeros(TABLE_SIZE, np.uint16)
    table[sums + FLUSH * one_suit] = np.arange(1, STRONGEST + 1)
    return table


TABLE = _build_table()


def strengths_of(codes: Codes, kind: Kind) -> Strengths:
    """The strength of each row: of its best five cards, or of a showdown's winning hand."""
    if kind is Kind.SHOWDOWN:
        hands = _every_five(codes.reshape(-1, HAND_SIZE))
        strongest: Strengths = hands.reshape(-1, codes.shape[1] // HAND_SIZE).max(axis=1)
    else:
        strongest = _every_five(codes).max(axis=0)
    return strongest


def best_fives(codes: Codes) -> Codes:
    """The five cards that give each row its strength, in the order given."""
    choices = np.array(list(combinations(range(codes.shape[1]), HAND_SIZE)))
    return np.take_along_axis(codes, choices[_every_five(codes).argmax(axis=0)], axis=1)


def count_names(strengths: Strengths) -> NDArray[np.intp]:
    """How many hands have each name, in the order of NAMES."""
    return np.bincount(NAME_INDEXES.take(strengths), minlength=len(NAMES))


def _every_five(codes: Codes) -> Strengths:
    """A row of strengths for each way to choose five of the columns."""
    columns = np.ascontiguousarray(codes.T)
    weights, suits = CARD_WEIGHTS.take(columns), columns & 3
    strengths = []
    for first, *others in combinations(range(len(columns)), HAND_SIZE):
        places = weights[first] + weights[others].sum(axis=0, dtype=np.int32)
        places[(suits[others] == suits[first]).all(axis=0)] += FLUSH
        strengths.append(TABLE.take(places, mode="clip"))
    return np.stack(strengths)
