"""Reaches many places in a block of text at once."""

import numpy as np
from numpy.typing import NDArray

Offsets = NDArray[np.intp]


def line_bounds(block: bytes) -> tuple[Offsets, Offsets]:
    """Where each line starts, and where its LF is."""
    ends = np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n"))
    return np.append(0, ends[:-1] + 1), ends


def windows(text: bytes | NDArray[np.uint8], width: int) -> NDArray[np.bytes_]:
    """A view of the text in which item N is the ``width`` bytes from offset N."""
    return np.ndarray(len(text) - width + 1, f"S{width}", text, strides=(1,))
