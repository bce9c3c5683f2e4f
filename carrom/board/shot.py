"""What a player decides: where the striker stands, which way it goes, and how hard."""

import cmath
import math
from dataclasses import dataclass

from carrom.board.measures import FULL_POWER, STRIKER_HALF_TRAVEL, STRIKER_LINE, speed
from tabletop.core.refusals import Refusal

STRAIGHT_AHEAD = -1j
# What to multiply a point by to see it as each player does: player 2's board is turned half round.
FACING = {1: 1, 2: -1}


class IllegalShot(Refusal):
    """This shot cannot be played. It costs no turn."""


@dataclass(frozen=True, slots=True)
class Shot:
    """A shot as its player sees it."""

    position: float
    """Along the baseline, from -1 on the left to 1 on the right."""
    angle: float
    """Degrees to the right of straight ahead."""
    power: float

    def __post_init__(self) -> None:
        _check_range("position", self.position, -1, 1)
        _check_range("angle", self.angle, -180, 180)
        _check_range("power", self.power, 0, FULL_POWER)

    def velocity(self, player: int) -> complex:
        ahead = FACING[player] * STRAIGHT_AHEAD
        return ahead * cmath.rect(speed(self.power), math.radians(self.angle))


def striker_point(position: float, player: int) -> complex:
    """Where on the board this position on the player's baseline is."""
    return FACING[player] * complex(position * STRIKER_HALF_TRAVEL, STRIKER_LINE)


def angle_of(direction: complex, player: int) -> float:
    """The angle at which the player must shoot to go in this direction."""
    return math.degrees(cmath.phase(direction / (FACING[player] * STRAIGHT_AHEAD)))


def _check_range(name: str, value: float, least: int, most: int) -> None:
    # NaN fails every comparison, so it is refused too.
    if not least <= value <= most:
        raise IllegalShot(f"The {name} must be a number from {least} to {most}, not {value}.")
