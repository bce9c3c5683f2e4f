"""How a disc slides, and how it bounces off another."""

import math
from dataclasses import dataclass

from carrom.board.measures import DECELERATION, DISC_RESTITUTION

# Discs that meet more slowly than this part as fast as they met. Otherwise one that leans on
# another would bounce ever more often, without end.
MIN_PARTING_SPEED = 10.0


@dataclass(slots=True, eq=False)
class Disc:
    """A coin or the striker, as it is at ``time``. It slows evenly along a straight line."""

    id: int
    radius: float
    mass: float
    point: complex
    heading: complex = 1
    speed: float = 0.0
    time: float = 0.0
    run_ends: float = math.inf
    """When it will stop, drop or reach the frame, if no disc is in its way."""
    run: int = 0
    """Counts its straight runs, so that events predicted for an earlier one can be ignored."""

    @property
    def velocity(self) -> complex:
        return self.heading * self.speed

    def set_velocity(self, velocity: complex) -> None:
        self.speed = abs(velocity)
        if self.speed:
            self.heading = velocity / self.speed

    def slide_until(self, time: float) -> None:
        before = self.speed
        after = before - DECELERATION * (time - self.time)
        self.speed = after = after if after > 0 else 0.0
        self.point += self.heading * ((before * before - after * after) / (2 * DECELERATION))
        self.time = time

    def stopping_distance(self) -> float:
        return self.speed * self.speed / (2 * DECELERATION)

    def time_to_cover(self, distance: float) -> float:
        """How long it takes to slide this far, or to stop if that comes first."""
        speed_squared = self.speed * self.speed - 2 * DECELERATION * distance
        speed_there = math.sqrt(speed_squared) if speed_squared > 0 else 0.0
        return (self.speed - speed_there) / DECELERATION


def collide(one: Disc, other: Disc) -> None:
    """Bounce two touching discs. They are smooth, so they push only along their centres' line."""
    normal = (other.point - one.point) / abs(other.point - one.point)
    closing = ((one.velocity - other.velocity) / normal).real
    parting = max(DISC_RESTITUTION * closing, min(closing, MIN_PARTING_SPEED))
    push = normal * ((closing + parting) / (one.mass + other.mass))
    one.set_velocity(one.velocity - push * other.mass)
    other.set_velocity(other.velocity + push * one.mass)
