"""When a sliding disc will next meet something.

Dividing a vector by a direction turns it so that its real part lies along that direction, and
its imaginary part across it.
"""

from enum import Enum, auto
from math import copysign, inf, sqrt

from carrom.board.discs import Disc
from carrom.board.measures import DECELERATION, HALF_SIDE, POCKET_RADIUS
from carrom.board.spots import POCKETS

# A gap or a speed below this counts as none. It is well above floating point's error.
TOLERANCE = 1e-6


class RunEnd(Enum):
    """What ends a straight run that no other disc cuts short."""

    STOP = auto()
    POCKET = auto()
    SIDE_FRAME = auto()
    END_FRAME = auto()


def end_of_run(disc: Disc) -> tuple[float, RunEnd]:
    """How far the disc would slide on an empty board before something happens, and what."""
    point, heading = disc.point, disc.heading
    limit = HALF_SIDE - disc.radius
    length, ending = disc.stopping_distance(), RunEnd.STOP
    if (distance := _distance_to_frame(point.real, heading.real, limit)) < length:
        length, ending = distance, RunEnd.SIDE_FRAME
    if (distance := _distance_to_frame(point.imag, heading.imag, limit)) < length:
        length, ending = distance, RunEnd.END_FRAME
    for pocket in POCKETS:
        if (distance := distance_to_circle((pocket - point) / heading, POCKET_RADIUS)) < length:
            length, ending = distance, RunEnd.POCKET
    return length, ending


def _distance_to_frame(coordinate: float, heading: float, limit: float) -> float:
    if not heading:
        return inf
    distance = (copysign(limit, heading) - coordinate) / heading
    return distance if distance > 0 else 0.0


def distance_to_circle(centre: complex, radius: float) -> float:
    """How far along the real axis a point goes from the origin before it enters this circle."""
    across = centre.imag
    if not -radius < across < radius or centre.real < TOLERANCE:
        return inf
    distance = centre.real - sqrt(radius * radius - across * across)
    return distance if distance > 0 else 0.0


def time_to_hit(disc: Disc, resting: Disc) -> float:
    """How soon a disc hits one that is at rest, or infinity if it misses or stops short."""
    centre = (resting.point - disc.point) / disc.heading
    distance = distance_to_circle(centre, disc.radius + resting.radius)
    if distance < inf and distance < disc.stopping_distance():
        return disc.time_to_cover(distance)
    return inf


def time_to_meet(one: Disc, other: Disc) -> float:
    """How soon two sliding discs collide, or infinity if not before either's run ends.

    The exact answer is the root of a quartic. But discs are never nearer than they are along
    any one direction, and that gap is only a quadratic. So it is safe to step to where the gap
    along their centres' line would close, and look again. A few such steps reach the contact.
    """
    reach = one.radius + other.radius
    offset = other.point - one.point
    velocity = other.heading * other.speed - one.heading * one.speed
    acceleration = (one.heading - other.heading) * DECELERATION
    within = (one.run_ends if one.run_ends < other.run_ends else other.run_ends) - one.time
    time = 0.0
    while True:
        apart = abs(offset)
        inward = offset / -apart
        closing = (velocity / inward).real
        if apart <= reach and closing > TOLERANCE:
            return time
        gap = apart - reach + TOLERANCE if apart > reach else TOLERANCE
        pull = (acceleration / inward).real
        # The first positive root of gap = closing * step + pull * step² / 2, if it has one.
        discriminant = closing * closing + 2 * pull * gap
        if discriminant < 0 or (twice_mean_speed := closing + sqrt(discriminant)) <= 0:
            return inf
        step = 2 * gap / twice_mean_speed
        time += step
        if time > within:
            return inf
        offset += (velocity + acceleration * (step / 2)) * step
        velocity += acceleration * step
