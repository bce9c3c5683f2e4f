"""The geometry of the chart of a game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from carrom.models import Turn
from carrom.rules.classic import COINS, Stroke

LEFT, RIGHT, TOP, BOTTOM = 40, 386, 10, 156  # Within a view box of 400 by 180.
# A longer game is drawn from this many of its turns, with no marks: they would only run together.
MAX_TURNS_DRAWN = 200


@dataclass(frozen=True, slots=True)
class Mark:
    x: float
    y: float
    turn: Turn


class ScoreChart:
    left, right, top, bottom = LEFT, RIGHT, TOP, BOTTOM

    def __init__(self, turns: Sequence[Turn], *, by_coins: bool = False) -> None:
        """A single board scores only at its end, so it is followed ``by_coins``."""
        self.turns = turns
        self.title = "Coins down" if by_coins else "Scores"
        self.scores = [(0, 0), *map(_coins_down if by_coins else _scores, turns)]
        self.lowest = min(map(min, self.scores))
        self.highest = max(5, *map(max, self.scores))

    def x(self, number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * number / max(len(self.turns), 1), 1)

    def y(self, score: int) -> float:
        share = (score - self.lowest) / (self.highest - self.lowest)
        return round(BOTTOM - (BOTTOM - TOP) * share, 1)

    def lines(self) -> list[str]:
        last = len(self.turns)
        numbers = [*range(0, last, math.ceil(max(last, 1) / MAX_TURNS_DRAWN)), last]
        return [
            " ".join(f"{self.x(number)},{self.y(scores[number])}" for number in numbers)
            for scores in zip(*self.scores, strict=True)
        ]

    def fouls(self) -> list[Mark]:
        return [
            Mark(self.x(turn.number), self.y(self.scores[turn.number][turn.player - 1]), turn)
            for turn in self.turns
            if turn.foul and len(self.turns) <= MAX_TURNS_DRAWN
        ]

    def score_ticks(self) -> list[tuple[int, float]]:
        return [(score, self.y(score)) for score in _ticks(self.lowest, self.highest, 6)]

    def turn_ticks(self) -> list[tuple[int, float]]:
        return [(number, self.x(number)) for number in _ticks(0, len(self.turns), 8)]


def _scores(turn: Turn) -> tuple[int, int]:
    return turn.score_1, turn.score_2


def _coins_down(turn: Turn) -> tuple[int, int]:
    stroke = turn.classic
    assert isinstance(stroke, Stroke)
    one, two = stroke.after.coins
    if stroke.result:  # The board has been cleared for the next.
        dropped = (stroke.own, stroke.other)[:: 1 if stroke.player == 1 else -1]
        one, two = (left - gone for left, gone in zip(stroke.before.coins, dropped, strict=True))
    return COINS - one, COINS - two


def _ticks(lowest: int, highest: int, max_count: int) -> range:
    """Evenly spaced round numbers that include zero."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if step * max_count >= highest - lowest)
    return range(-(-lowest // step) * step, highest + 1, step)
