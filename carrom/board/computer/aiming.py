"""Shots worth trying, found by geometry alone."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise, product
from typing import NamedTuple

from carrom.board.arrangement import Coin, Colour
from carrom.board.baseline import CONTACT_DISTANCE, Baseline
from carrom.board.contacts import distance_to_circle
from carrom.board.measures import (
    COIN_RADIUS,
    COIN_SPEED_GAIN,
    DECELERATION,
    FRAME_RESTITUTION,
    HALF_SIDE,
    POCKET_RADIUS,
    RISKY_POWER,
    STRIKER_RADIUS,
    power_for,
)
from carrom.board.shot import Shot, angle_of, striker_point
from carrom.board.spots import POCKETS

POSITIONS = tuple(step / 5 for step in range(-5, 6))
# Fullness is the share of the striker's speed that goes toward the coin: 1 for a square hit.
# A hit thinner than this hardly moves the coin.
MIN_FULLNESS = math.cos(math.radians(75))
SAFE_POWER = math.floor(RISKY_POWER)
FRAMES = (1, -1, 1j, -1j)  # The way to each from the centre.

Targets = Mapping[Colour, float]
"""The colours to shoot at, and what a coin of each is worth."""


class Pot(NamedTuple):
    """A way to send a coin into a pocket.

    Where a disc goes by way of the frame, its line points at the mirror image of its goal.
    """

    coin: Coin
    position: float
    approach: complex
    """From the striker to where it will touch the coin."""
    onward: complex
    """From the coin to the pocket."""
    fullness: float
    striker_path: tuple[complex, ...]
    coin_path: tuple[complex, ...]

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
        self, baseline: Baseline, targets: Targets, positions: Iterable[float] = POSITIONS
    ) -> None:
        self.player = baseline.player
        self.targets = targets
        self.coins = [coin for coin in baseline.arrangement.coins if coin.colour in targets]
        self.points = [coin.point for coin in baseline.arrangement.coins]
        self.positions = list(filter(baseline.is_free, positions)) or [baseline.free_position()]
        self.strikers = [(at, striker_point(at, self.player)) for at in self.positions]

    def clear_pots(self) -> Iterator[Pot]:
        """The direct pots that no coin blocks, those with most worth and margin first."""
        return self._clear(self._pots())

    def clear_rebounds(self) -> Iterator[Pot]:
        """Likewise, the pots in which the striker or the coin first meets a frame."""
        off_striker = (pot for frame in FRAMES for pot in self._rebounds(frame, 0))
        off_coin = (pot for frame in FRAMES for pot in self._rebounds(0, frame))
        yield from self._clear([*off_striker, *off_coin])

    def widest_margin(self) -> float:
        """The margin of the first clear pot, or 0 if there is none."""
        return next((pot.margin for pot in self.clear_pots()), 0.0)

    def random_hits(self, powers: tuple[float, float], rng: random.Random) -> Iterator[Shot]:
        """Endless shots at some part of some target, which find breaks and safe play."""
        while True:
            position = rng.choice(self.positions)
            line = rng.choice(self.coins).point - striker_point(position, self.player)
            aside = 1j * line / abs(line) * rng.uniform(-CONTACT_DISTANCE, CONTACT_DISTANCE)
            yield Shot(position, angle_of(line + aside, self.player), rng.uniform(*powers))

    def _pots(self) -> Iterator[Pot]:
        for coin, pocket in product(self.coins, POCKETS):
            onward = pocket - coin.point
            heading = onward / abs(onward)
            contact = coin.point - heading * CONTACT_DISTANCE
            for position, striker in self.strikers:
                approach = contact - striker
                fullness = (approach / heading).real / abs(approach)
                if fullness > MIN_FULLNESS:
                    paths = (striker, contact), (coin.point, pocket)
                    yield Pot(coin, position, approach, onward, fullness, *paths)

    def _rebounds(self, striker_frame: complex, coin_frame: complex) -> Iterator[Pot]:
        """Pots by way of the striker's frame, or the coin's. The other of the two is 0."""
        for coin, pocket in product(self.coins, POCKETS):
            # A coin that lies close to the frame would come back into the striker.
            if coin_frame and _room_to(coin_frame, [coin.point, pocket]) < 2 * CONTACT_DISTANCE:
                continue
            onward, coin_path = _route(coin.point, pocket, coin_frame, COIN_RADIUS)
            heading = onward / abs(onward)
            contact = coin.point - heading * CONTACT_DISTANCE
            if any(_room_to(frame, [contact]) <= STRIKER_RADIUS for frame in FRAMES):
                continue
            for position, striker in self.strikers:
                approach, path = _route(striker, contact, striker_frame, STRIKER_RADIUS)
                arrival = contact - path[-2]
                fullness = (arrival / heading).real / abs(arrival)
                if fullness > MIN_FULLNESS:
                    yield Pot(coin, position, approach, onward, fullness, path, coin_path)

    def _clear(self, pots: Iterable[Pot]) -> Iterator[Pot]:
        best_first = sorted(pots, key=lambda pot: -self.targets[pot.coin.colour] * pot.margin)
        return filter(self._is_clear, best_first)

    def _is_clear(self, pot: Pot) -> bool:
        start = pot.coin.point
        others = [point for point in self.points if point != start]
        return not (
            _is_blocked(pot.coin_path, others, 2 * COIN_RADIUS)
            or _is_blocked(pot.striker_path, others, CONTACT_DISTANCE)
            or _is_blocked(pot.striker_path[:-1], [start], CONTACT_DISTANCE)
        )


def chance_within(margin: float, aim_error: float) -> float:
    """How often a player with this standard deviation of aim is out by less than the margin."""
    return math.erf(margin / aim_error / math.sqrt(2))


def _route(
    start: complex, goal: complex, frame: complex, radius: float
) -> tuple[complex, tuple[complex, ...]]:
    """The line to aim along and the corners of the path: direct, or by way of a frame.

    A frame takes speed only from the motion square to it, so the goal's mirror image lies
    further behind the frame than the goal lies in front.
    """
    if not frame:
        return goal - start, (start, goal)
    before, after = _room_to(frame, [start]) - radius, _room_to(frame, [goal]) - radius
    line = goal + frame * after * (1 + 1 / FRAME_RESTITUTION) - start
    return line, (start, start + line * before / (before + after / FRAME_RESTITUTION), goal)


def _room_to(frame: complex, points: list[complex]) -> float:
    """How far from the frame the nearest of these points is."""
    return HALF_SIDE - max((point / frame).real for point in points)


def _is_blocked(path: tuple[complex, ...], coins: list[complex], reach: float) -> bool:
    for start, end in pairwise(path):
        if length := abs(end - start):
            heading = (end - start) / length
            if any(distance_to_circle((c - start) / heading, reach) <= length for c in coins):
                return True
    return False
