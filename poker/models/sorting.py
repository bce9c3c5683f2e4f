"""Sorts millions of hands by strength or name, in little more memory than the result takes."""

import numpy as np
from numpy.typing import NDArray

from poker.models import packing
from poker.rules.strengths import STRONGEST

KEYS_PER_SORT = 100_000


def highest_first(keys: NDArray[np.unsignedinteger]) -> packing.Indexes:
    """The indexes of the keys from high to low, with equal keys in their first order.

    A counting sort, a part at a time: one argsort of it all would need four times the memory.
    """
    starts = range(0, len(keys), KEYS_PER_SORT)
    totals = np.zeros(STRONGEST + 1, np.intp)
    for start in starts:
        totals += np.bincount(keys[start : start + KEYS_PER_SORT], minlength=len(totals))
    next_free = len(keys) - totals.cumsum()

    indexes = np.empty(len(keys), np.uint32)
    for start in starts:
        part = keys[start : start + KEYS_PER_SORT]
        counts = np.bincount(part, minlength=len(totals))
        # Sorted, the part is a run for each key, and each run moves whole to that key's space.
        moves = (next_free - (counts.cumsum() - counts)).repeat(counts)
        indexes[np.arange(len(part)) + moves] = start + part.argsort(kind="stable")
        next_free += counts
    return indexes
