"""Builds many rows of output at once, as a table of bytes with NULs to pad its columns.

Dropping the NULs leaves the text.
"""

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import CARDS, Codes

Column = NDArray[np.bytes_]

SPACED_CARDS = np.array([f" {card}" for card in CARDS] + [""], "S4")


def cards_column(codes: Codes) -> Column:
    table = SPACED_CARDS.take(codes).view(np.uint8)
    table[:, 0] = 0  # No space before the first card.
    return table.view(f"S{table.shape[1]}").ravel()


def join_columns(*columns: Column | bytes) -> bytes:
    arrays = [np.asarray(column) for column in columns]
    table = np.empty(max(array.size for array in arrays), [("", a.dtype) for a in arrays])
    for name, array in zip(table.dtype.names or (), arrays, strict=True):
        table[name] = array
    return table.tobytes().translate(None, b"\0")


def spell_rows(codes: Codes) -> list[str]:
    """Each row of cards in the standard spelling."""
    return join_columns(cards_column(codes), b"\n").decode().split("\n")[:-1]
