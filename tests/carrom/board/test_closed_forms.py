import cmath
import math
import random

import pytest

from carrom.board import Shot
from carrom.board import measures as m
from carrom.board.contacts import time_to_meet
from carrom.board.discs import Disc, collide
from carrom.board.measures import RISKY_POWER, speed
from carrom.board.simulation import Simulation
from carrom.rules import Outcome
from tests.carrom.board.positions import MIDDLE, arrangement_of, strike

CONTACT_DISTANCE = m.STRIKER_RADIUS + m.COIN_RADIUS
EMPTY = arrangement_of()


def keyframes(arrangement, shot, disc, player=1):
    motion = Simulation(arrangement, player, shot).motion()
    return [keyframe for keyframe in motion.keyframes if keyframe.disc == disc]


def velocity(keyframe):
    return complex(keyframe.vx, keyframe.vy)


def sliding_coin(point, velocity):
    disc = Disc(1, m.COIN_RADIUS, m.COIN_MASS, point, run_ends=abs(velocity) / m.DECELERATION)
    disc.set_velocity(velocity)
    return disc


@pytest.mark.parametrize("power", [0, 5, 15])
def test_a_free_disc_stops_where_and_when_even_slowing_says(power):
    _, stop = keyframes(EMPTY, Shot(0, 0, power), disc=0)
    assert m.STRIKER_LINE - stop.y == pytest.approx(speed(power) ** 2 / (2 * m.DECELERATION))
    assert stop.time == pytest.approx(speed(power) / m.DECELERATION)


@pytest.mark.parametrize("cut", [0, 15, -30, 45, 80])
def test_a_hit_sends_both_discs_as_momentum_and_restitution_say(cut):
    normal = -1j * cmath.rect(1, math.radians(cut))
    arrangement, shot = arrangement_of(MIDDLE - 200j + normal * CONTACT_DISTANCE), Shot(0, 0, 50)
    arriving = math.sqrt(speed(50) ** 2 - 2 * m.DECELERATION * 200)
    closing = arriving * math.cos(math.radians(cut))
    impulse = (1 + m.DISC_RESTITUTION) * closing / (1 / m.STRIKER_MASS + 1 / m.COIN_MASS)

    coin, striker = keyframes(arrangement, shot, disc=1)[0], keyframes(arrangement, shot, disc=0)[1]

    assert velocity(coin) == pytest.approx(normal * impulse / m.COIN_MASS)
    assert velocity(striker) == pytest.approx(-1j * arriving - normal * impulse / m.STRIKER_MASS)


def test_the_frame_takes_speed_only_square_to_itself():
    start, bounce, *_ = keyframes(EMPTY, Shot(0, 60, 50), disc=0)
    slowed = 1 - m.DECELERATION * bounce.time / speed(50)
    assert bounce.x == pytest.approx(m.HALF_SIDE - m.STRIKER_RADIUS)
    assert bounce.vx == pytest.approx(-m.FRAME_RESTITUTION * start.vx * slowed)
    assert bounce.vy == pytest.approx(start.vy * slowed)


def test_two_sliding_coins_meet_when_each_has_covered_half_the_gap():
    one, other = sliding_coin(-100 - m.COIN_RADIUS, 800), sliding_coin(100 + m.COIN_RADIUS, -800)
    expected = (800 - math.sqrt(800**2 - 2 * m.DECELERATION * 100)) / m.DECELERATION
    assert time_to_meet(one, other) == pytest.approx(expected)


def test_sliding_coins_meet_when_a_plain_stepper_first_finds_them_touching():
    rng, tick, meetings = random.Random(1), 0.0005, 0
    for _ in range(300):
        offset = rng.uniform(32, 50)
        v, w = (cmath.rect(rng.uniform(100, 500), rng.uniform(-1.6, 1.6)) for _ in range(2))
        predicted = time_to_meet(sliding_coin(0, v), sliding_coin(offset, w))

        one, other, found = sliding_coin(0, v), sliding_coin(offset, w), math.inf
        while one.speed and other.speed and found == math.inf:
            for disc in (one, other):
                disc.slide_until(disc.time + tick)
            if abs(one.point - other.point) <= 2 * m.COIN_RADIUS:
                found = one.time
        assert predicted == pytest.approx(found, abs=tick)
        meetings += found < math.inf
    assert meetings > 30


def test_slow_coins_meet_exactly_though_slowing_bends_their_approach():
    one, other = sliding_coin(0, cmath.rect(90, 0.8)), sliding_coin(31.9, 60)
    time = time_to_meet(one, other)
    for disc in (one, other):
        disc.slide_until(time)
    assert abs(one.point - other.point) == pytest.approx(2 * m.COIN_RADIUS, abs=1e-5)


def test_coins_sliding_side_by_side_never_meet():
    assert time_to_meet(sliding_coin(0, 800), sliding_coin(32j, 800)) == math.inf


def test_coins_that_meet_very_slowly_part_as_fast_as_they_met():
    one, other = sliding_coin(0, 2), sliding_coin(2 * m.COIN_RADIUS, 0)
    collide(one, other)
    assert (one.velocity, other.velocity) == pytest.approx((0, 2))


def test_full_power_runs_the_board_three_and_a_half_times():
    path = [keyframe.y for keyframe in keyframes(EMPTY, Shot(0, 0, 100), disc=0)]
    travelled = sum(abs(path[step] - path[step - 1]) for step in range(1, len(path)))
    assert travelled >= 3.5 * 2 * m.HALF_SIDE


@pytest.mark.parametrize(("player", "sign"), [(1, 1), (2, -1)])
def test_position_and_angle_are_as_the_player_sees_them(player, sign):
    start = keyframes(EMPTY, Shot(-1, 90, 0), disc=0, player=player)[0]
    assert (start.x, start.y) == pytest.approx((-219.1 * sign, 252.6 * sign))
    assert velocity(start) == pytest.approx(speed(0) * sign)


def test_a_coin_can_jump_from_just_above_the_risky_power():
    behind = arrangement_of(MIDDLE + (CONTACT_DISTANCE + 0.1) * 1j)
    assert strike(behind, 1, Shot(0, 180, RISKY_POWER)).turn.outcome is Outcome.NONE
    assert strike(behind, 1, Shot(0, 180, RISKY_POWER + 1)).turn.outcome is Outcome.DEFUNCT_COIN
