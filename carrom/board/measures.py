"""The board's measures, in millimetres, grams and seconds."""

# From the International Carrom Federation's laws.
HALF_SIDE = 370.0
POCKET_RADIUS = 22.25
COIN_RADIUS = 15.9
COIN_MASS = 5.5
STRIKER_RADIUS = 20.65
STRIKER_MASS = 15.0
CENTRE_CIRCLE_RADIUS = 15.9
OUTER_CIRCLE_RADIUS = 85.0
BASELINE_HALF_LENGTH = 235.0
BASELINE_FROM_FRAME = 101.5
BASE_CIRCLE_RADIUS = 15.9

POCKET_OFFSET = HALF_SIDE - POCKET_RADIUS
POCKET_CENTRES = tuple((x * POCKET_OFFSET, y * POCKET_OFFSET) for x in (-1, 1) for y in (-1, 1))
OUTER_BASELINE = HALF_SIDE - BASELINE_FROM_FRAME
INNER_BASELINE = OUTER_BASELINE - 2 * BASE_CIRCLE_RADIUS
# The striker's centre slides midway between the baselines, from one base circle to the other.
STRIKER_LINE = OUTER_BASELINE - BASE_CIRCLE_RADIUS
STRIKER_HALF_TRAVEL = BASELINE_HALF_LENGTH - BASE_CIRCLE_RADIUS

# Our own choices: docs/board.md gives the reasons.
MAX_COINS = 37
DECELERATION = 981.0
DISC_RESTITUTION = 0.8
FRAME_RESTITUTION = 0.75
MIN_SPEED = 400.0
MAX_SPEED = 5000.0
JUMP_SPEED = 4900.0
FULL_POWER = 100
POWER_CURVE = 1.2

# A coin hit full in the face leaves this many times as fast as the striker came.
COIN_SPEED_GAIN = (1 + DISC_RESTITUTION) * STRIKER_MASS / (STRIKER_MASS + COIN_MASS)


def speed(power: float) -> float:
    """The striker's speed at this power."""
    share: float = (power / FULL_POWER) ** POWER_CURVE
    return MIN_SPEED + (MAX_SPEED - MIN_SPEED) * share


def power_for(wanted_speed: float) -> float:
    """The power that comes nearest to giving the striker this speed."""
    share = (wanted_speed - MIN_SPEED) / (MAX_SPEED - MIN_SPEED)
    power: float = FULL_POWER * min(max(share, 0), 1) ** (1 / POWER_CURVE)
    return power


# The least power at which the striker can send a coin over the frame.
RISKY_POWER = power_for(JUMP_SPEED / COIN_SPEED_GAIN)
