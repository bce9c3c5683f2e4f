"""The stacks through an evening, as a line for each seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

MAX_POINTS = 150
"""On one line. A phone has too few pixels for more."""


@dataclass(frozen=True)
class StackChart:
    """Its points are in a box of 100 by 100, with the origin at the top left."""

    lines: dict[int, str]
    most: int
    hands: int


def chart_of(stacks: Sequence[Mapping[int, int]]) -> StackChart:
    """``stacks`` are by seat: before the first hand, and then after each."""
    hands = len(stacks) - 1
    most = _rounded_up(max(max(each.values()) for each in stacks))
    lines: dict[int, list[str]] = {}
    for hand in [*range(0, hands, ceil(hands / MAX_POINTS)), hands]:
        for seat, stack in stacks[hand].items():
            point = f"{100 * hand / hands:.1f},{100 - 100 * stack / most:.1f}"
            lines.setdefault(seat, []).append(point)
    return StackChart({seat: " ".join(line) for seat, line in lines.items()}, most, hands)


def _rounded_up(chips: int) -> int:
    """To one figure and then zeros, which halves neatly for the label in the middle."""
    step = 10 ** max(len(str(chips)) - 1, 1)
    return int(ceil(chips / step) * step)
