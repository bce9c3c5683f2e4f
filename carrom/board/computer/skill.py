"""How well the computer plays."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from carrom.board.arrangement import Arrangement
from carrom.board.computer.aiming import SAFE_POWER, Targets


class Level(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()


class Heat(NamedTuple):
    """The best ``shots`` so far are each tried ``tries`` more times, with the error of aim."""

    shots: int
    tries: int


@dataclass(frozen=True, slots=True)
class Skill:
    targets: Callable[[Any], Targets]
    """What it shoots at, given the match."""
    judgement: Callable[[Any, Arrangement], float]
    """What a turn, with the coins as it left them, is worth to its player."""
    aim_error: float
    """The standard deviation of its angle, in degrees."""
    candidates: int
    """How many shots it tries once: up to half of them direct pots, and the rest random hits."""
    rebounds: int = 0
    """How many of those random hits give way to pots off the frame."""
    heats: tuple[Heat, ...] = ()
    """How it then narrows them down to one that forgives a poor aim."""
    follow_throughs: tuple[float, ...] = (350,)
    """The strengths at which it tries each pot, as millimetres past the pocket."""
    powers: tuple[float, float] = (50, SAFE_POWER)
    """The range of its random hits."""
    blunder: float | None = None
    """If its error of aim would make a shot worth this little, it aims again."""
