"""Arrangements and shots for the board's tests."""

import random
from itertools import combinations

from carrom.board import Arrangement, Coin, Colour, Shot, measures, shoot
from carrom.board.baseline import Baseline
from carrom.board.shot import angle_of, striker_point
from carrom.rules import Match

MIDDLE = striker_point(0, 1)
FAR_POCKET = complex(measures.POCKET_OFFSET, -measures.POCKET_OFFSET)


def arrangement_of(*points, reds=()):
    """Coins with ids from 1. ``reds`` names the red ones."""
    return Arrangement(
        tuple(Coin(id, Colour(id in reds), p.real, p.imag) for id, p in enumerate(points, 1))
    )


def match_of(arrangement, player=1):
    return Match(arrangement.count(Colour.BLACK), arrangement.count(Colour.RED), player, True)


def strike(arrangement, player, shot):
    """Play a shot in a game of Clean Strike."""
    return shoot(arrangement, match_of(arrangement, player), shot)


def short_of_pocket(distance):
    """A point on the line from the middle of player 1's baseline to the far right pocket."""
    line = FAR_POCKET - MIDDLE
    return FAR_POCKET - line / abs(line) * distance


def shot_at(target, power):
    return Shot(0, angle_of(target - MIDDLE, 1), power)


def row_on_baseline(count, player=1):
    """Coins too close together for the striker to stand between them. Seven block it all."""
    return [striker_point(0, player) + 70 * (step - 3) for step in range(count)]


def random_turns(seed, black, red, count):
    """Successive (arrangement, player, shot), beginning with a break and often at full power."""
    rng = random.Random(seed)
    arrangement = Arrangement.start(black, red)
    for turn in range(count):
        if not arrangement.coins:
            return
        player = 1 + turn % 2
        while not Baseline(arrangement, player).is_free(position := rng.uniform(-1, 1)):
            pass
        line = rng.choice(arrangement.coins).point - striker_point(position, player)
        angle = angle_of(line + rng.uniform(-40, 40), player)
        shot = Shot(position, angle, min(rng.uniform(0, 130), 100) if turn else 100)
        yield arrangement, player, shot
        arrangement = strike(arrangement, player, shot).arrangement


def least_gap(points):
    """The least room between any two of these discs, given by id."""
    radii = {id: measures.COIN_RADIUS if id else measures.STRIKER_RADIUS for id in points}
    gaps = (abs(points[a] - points[b]) - radii[a] - radii[b] for a, b in combinations(points, 2))
    return min(gaps, default=measures.HALF_SIDE)
