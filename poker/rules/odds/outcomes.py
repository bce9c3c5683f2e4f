"""Counts how boards end for each player."""

import numpy as np
from numpy.typing import NDArray

from poker.rules.evaluation import Strengths

# A row for each seat. Column 0 counts the boards that it lost, and column n those on which it was
# one of the n best hands. So column 1 counts its wins.
Outcomes = NDArray[np.int64]


def count_outcomes(strengths: Strengths, weights: NDArray[np.int64] | None = None) -> Outcomes:
    """From strengths by (board, seat). ``weights`` says how many boards each stands for."""
    seats = strengths.T
    is_best = seats == seats.max(axis=0)
    sharers = is_best * is_best.sum(axis=0, dtype=np.uint8)
    columns = range(len(seats) + 1)
    if weights is None:
        return np.array([[np.count_nonzero(seat == n) for n in columns] for seat in sharers])
    return np.array([np.bincount(seat, weights, len(columns)) for seat in sharers], np.int64)
