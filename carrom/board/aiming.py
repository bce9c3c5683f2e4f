"""Shots worth trying, found by geometry alone."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

from carrom.board.arrangement import Arrangement, Coin
from carrom.board.baseline import CONTACT_DISTANCE, free_position, is_free
from carrom.board.contacts import distance_to_circle
from carrom.board.measures import COIN_RADIUS, COIN_SPEED_GAIN, DECELERATION, RISKY_POWER, power_for
from carrom.board.shot import Shot, angle_of, striker_point
from carrom.board.spots import POCKETS
from carrom.rules import Outcome

POSITIONS = tuple(step / 5 for step in range(-5, 6))
# Fullness is the share of the striker's speed that goes toward the coin: 1 for a square hit.
# A hit thinner than this hardly moves the coin.
MIN_FULLNESS = math.cos(math.radians(75))
# A coin is sent as if its pocket were this much further, so that a poor hit still gets there.
FOLLOW_THROUGH = 350.0
SAFE_POWER = math.floor(RISKY_POWER)


@dataclass(frozen=True, slots=True)
class Pot:
    """A shot that sends a coin straight at a pocket."""

    shot: Shot
    promise: float
    """The coin's points, weighted by how much error of aim the shot forgives."""


def direct_pots(arrangement: Arrangement, player: int) -> list[Shot]:
    """Shots with a clear line to a coin and from there to a pocket, the most promising first."""
    positions = _free_positions(arrangement, player)
    pots = [
        pot
        for coin in arrangement.coins
        for pocket in POCKETS
        for pot in _pots(arrangement, player, positions, coin, pocket)
    ]
    return [pot.shot for pot in sorted(pots, key=lambda pot: -pot.promise)]


def firm_hits(arrangement: Arrangement, player: int, rng: random.Random) -> Iterator[Shot]:
    """Endless hard shots at some part of some coin, which find breaks, rebounds and doubles."""
    positions = _free_positions(arrangement, player)
    while True:
        position = rng.choice(positions)
        line = rng.choice(arrangement.coins).point - striker_point(position, player)
        aside = 1j * line / abs(line) * rng.uniform(-CONTACT_DISTANCE, CONTACT_DISTANCE)
        yield Shot(position, angle_of(line + aside, player), rng.uniform(50, SAFE_POWER))


def _free_positions(arrangement: Arrangement, player: int) -> list[float]:
    free = [position for position in POSITIONS if is_free(arrangement, player, position)]
    return free or [free_position(arrangement, player)]


def _pots(
    arrangement: Arrangement, player: int, positions: list[float], coin: Coin, pocket: complex
) -> Iterator[Pot]:
    others = [other.point for other in arrangement.coins if other is not coin]
    onward = pocket - coin.point
    if not _is_clear(coin.point, onward, others, 2 * COIN_RADIUS):
        return
    contact = coin.point - onward / abs(onward) * CONTACT_DISTANCE
    points = (Outcome.RED_STRIKE if coin.red else Outcome.STRIKE).points
    for position in positions:
        striker = striker_point(position, player)
        approach = contact - striker
        fullness = (approach / onward).real * abs(onward) / abs(approach)
        if fullness > MIN_FULLNESS and _is_clear(striker, approach, others, CONTACT_DISTANCE):
            power = _power_to_pot(abs(approach), abs(onward), fullness)
            promise = points * fullness / ((abs(approach) + CONTACT_DISTANCE) * abs(onward))
            yield Pot(Shot(position, angle_of(approach, player), power), promise)


def _is_clear(start: complex, path: complex, coins: list[complex], reach: float) -> bool:
    length = abs(path)
    heading = path / length
    return all(distance_to_circle((coin - start) / heading, reach) > length for coin in coins)


def _power_to_pot(approach: float, onward: float, fullness: float) -> float:
    coin_speed = math.sqrt(2 * DECELERATION * (onward + FOLLOW_THROUGH))
    speed_at_contact = coin_speed / (COIN_SPEED_GAIN * fullness)
    return min(power_for(math.sqrt(speed_at_contact**2 + 2 * DECELERATION * approach)), SAFE_POWER)
