"""Shots worth trying, found by geometry alone."""

import math
import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from carrom.board.arrangement import Arrangement, Coin
from carrom.board.baseline import CONTACT_DISTANCE, free_position, is_free
from carrom.board.contacts import distance_to_circle
from carrom.board.measures import (
    COIN_RADIUS,
    COIN_SPEED_GAIN,
    DECELERATION,
    POCKET_RADIUS,
    RISKY_POWER,
    power_for,
)
from carrom.board.shot import Shot, angle_of, striker_point
from carrom.board.spots import POCKETS
from carrom.rules import Outcome

POSITIONS = tuple(step / 5 for step in range(-5, 6))
# Fullness is the share of the striker's speed that goes toward the coin: 1 for a square hit.
# A hit thinner than this hardly moves the coin.
MIN_FULLNESS = math.cos(math.radians(75))
SAFE_POWER = math.floor(RISKY_POWER)


class Pot(NamedTuple):
    """A way to send a coin straight into a pocket."""

    coin: Coin
    position: float
    approach: complex
    """From the striker to where it will touch the coin."""
    onward: complex
    """From the coin to the pocket."""
    fullness: float

    @property
    def margin(self) -> float:
        """About how many degrees the aim may be out, with the coin still going in."""
        lengths = (abs(self.approach) + CONTACT_DISTANCE) * abs(self.onward)
        return math.degrees(POCKET_RADIUS * CONTACT_DISTANCE * self.fullness / lengths)

    def shot(self, player: int, follow_through: float) -> Shot:
        """Hit as if the pocket were ``follow_through`` further, so that a poor hit gets there."""
        coin_speed = math.sqrt(2 * DECELERATION * (abs(self.onward) + follow_through))
        speed_at_contact = coin_speed / (COIN_SPEED_GAIN * self.fullness)
        speed = math.sqrt(speed_at_contact**2 + 2 * DECELERATION * abs(self.approach))
        power = min(power_for(speed), SAFE_POWER)
        return Shot(self.position, angle_of(self.approach, player), power)


class Aimer:
    """What one player can see to shoot at."""

    def __init__(
        self, arrangement: Arrangement, player: int, positions: Iterable[float] = POSITIONS
    ) -> None:
        self.player = player
        self.coins = arrangement.coins
        self.points = [coin.point for coin in self.coins]
        free = [position for position in positions if is_free(arrangement, player, position)]
        self.positions = free or [free_position(arrangement, player)]
        self.strikers = [striker_point(position, player) for position in self.positions]

    def clear_pots(self) -> list[Pot]:
        """The pots that no coin blocks, those with most points and margin first."""
        pots = filter(self._is_clear, self._pots(self.coins))
        return sorted(pots, key=lambda pot: -_points_for(pot.coin) * pot.margin)

    def widest_margin(self, *, red: bool) -> float:
        """The margin of the easiest clear pot of this colour, or 0 if there is none."""
        pots = self._pots(coin for coin in self.coins if coin.red == red)
        easiest_first = sorted(pots, key=lambda pot: -pot.margin)
        return next((pot.margin for pot in easiest_first if self._is_clear(pot)), 0.0)

    def random_hits(self, powers: tuple[float, float], rng: random.Random) -> Iterator[Shot]:
        """Endless shots at some part of some coin, which find breaks, rebounds and safe play."""
        while True:
            position = rng.choice(self.positions)
            line = rng.choice(self.points) - striker_point(position, self.player)
            aside = 1j * line / abs(line) * rng.uniform(-CONTACT_DISTANCE, CONTACT_DISTANCE)
            yield Shot(position, angle_of(line + aside, self.player), rng.uniform(*powers))

    def _pots(self, coins: Iterable[Coin]) -> Iterator[Pot]:
        for coin in coins:
            for pocket in POCKETS:
                onward = pocket - coin.point
                heading = onward / abs(onward)
                contact = coin.point - heading * CONTACT_DISTANCE
                for position, striker in zip(self.positions, self.strikers, strict=True):
                    approach = contact - striker
                    fullness = (approach / heading).real / abs(approach)
                    if fullness > MIN_FULLNESS:
                        yield Pot(coin, position, approach, onward, fullness)

    def _is_clear(self, pot: Pot) -> bool:
        start, striker = pot.coin.point, striker_point(pot.position, self.player)
        others = [point for point in self.points if point != start]
        return not (
            _is_blocked(start, pot.onward, others, 2 * COIN_RADIUS)
            or _is_blocked(striker, pot.approach, others, CONTACT_DISTANCE)
        )


def _points_for(coin: Coin) -> int:
    return (Outcome.RED_STRIKE if coin.red else Outcome.STRIKE).points


def _is_blocked(start: complex, path: complex, coins: list[complex], reach: float) -> bool:
    length = abs(path)
    heading = path / length
    return any(distance_to_circle((coin - start) / heading, reach) <= length for coin in coins)
