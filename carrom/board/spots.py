"""Where a coin may be put: in the opening pack, or on the nearest free spot."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from carrom.board.measures import COIN_RADIUS, HALF_SIDE, POCKET_CENTRES, POCKET_RADIUS

CENTRE = 0j
POCKETS = tuple(complex(x, y) for x, y in POCKET_CENTRES)
DECIMALS = 2
# Coins are put down a hair apart, so that rounding their positions cannot make them overlap.
SPACING = 2 * COIN_RADIUS + 0.04
# Tiny moves to try when rounding alone would push a coin into its neighbour, or over a pocket.
NUDGES = tuple(complex(x, y) / 10**DECIMALS for x in range(-3, 4) for y in range(-3, 4))
PACK_RINGS = 3


def rounded(point: complex) -> complex:
    # Adding zero turns -0.0, which not every database keeps, into 0.0.
    return complex(round(point.real, DECIMALS) + 0.0, round(point.imag, DECIMALS) + 0.0)


def pack() -> list[complex]:
    """The spots of a honeycomb round the centre, in the order in which they are filled."""
    steps = range(-PACK_RINGS, PACK_RINGS + 1)
    across, down = cmath.rect(SPACING, math.pi / 6), SPACING * 1j
    spots = [i * across + j * down for i in steps for j in steps if abs(i + j) <= PACK_RINGS]
    return [rounded(spot) for spot in sorted(spots, key=_filling_order)]


def _filling_order(spot: complex) -> tuple[int, int, int]:
    """Inner spots first, and three at a time a third of a turn apart, so the pack stays even."""
    degrees = round(math.degrees(cmath.phase(spot))) % 360
    return round(abs(spot)), degrees % 120, degrees


def nearest_free_spot(wanted: complex, taken: Sequence[complex]) -> complex:
    """The spot nearest to ``wanted`` where a coin can rest among the coins at ``taken``."""
    if _is_free(spot := rounded(wanted), taken):
        return spot
    spots = [*(wanted + nudge for nudge in NUDGES), *_spots_beside(taken, wanted)]
    spots.sort(key=lambda spot: abs(spot - wanted))
    return next(spot for spot in map(rounded, spots) if _is_free(spot, taken))


def _is_free(spot: complex, taken: Sequence[complex]) -> bool:
    return (
        all(abs(spot - other) >= 2 * COIN_RADIUS for other in taken)
        and max(abs(spot.real), abs(spot.imag)) <= HALF_SIDE - COIN_RADIUS
        and all(abs(spot - pocket) >= POCKET_RADIUS for pocket in POCKETS)
    )


def _spots_beside(taken: Sequence[complex], wanted: complex) -> Iterator[complex]:
    """The nearest free spot touches one coin on the side toward ``wanted``, or touches two."""
    for coin in taken:
        yield coin + cmath.rect(SPACING, cmath.phase(wanted - coin))
    for one, other in combinations(taken, 2):
        apart, direction = cmath.polar(other - one)
        if apart < 2 * SPACING:
            turn = math.acos(apart / (2 * SPACING))
            yield one + cmath.rect(SPACING, direction + turn)
            yield one + cmath.rect(SPACING, direction - turn)
