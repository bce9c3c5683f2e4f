import math

import pytest

from carrom.board import Arrangement, IllegalShot, Shot, measures
from carrom.board.baseline import Baseline
from tests.carrom.board.positions import MIDDLE, arrangement_of, row_on_baseline, strike

RANGES = [("position", -1, 1), ("angle", -180, 180), ("power", 0, 100)]


def shot_with(name, value):
    return Shot(**{"position": 0, "angle": 0, "power": 50, name: value})


@pytest.mark.parametrize(("name", "least", "most"), RANGES)
def test_a_bad_value_is_refused_with_what_is_allowed(name, least, most):
    for value in (least - 0.001, most + 0.001, math.nan, math.inf, -math.inf):
        with pytest.raises(IllegalShot, match=f"{name} must be a number from {least} to {most}"):
            shot_with(name, value)


@pytest.mark.parametrize(("name", "least", "most"), RANGES)
def test_both_ends_of_each_range_can_be_played(name, least, most):
    for value in (least, most):
        assert strike(Arrangement.start(9, 1), 1, shot_with(name, value)).motion.duration > 0


def test_a_striker_on_a_coin_is_refused_with_a_free_place():
    with pytest.raises(IllegalShot, match=r"touch a coin at position 0\.1\..*such as -0\.167"):
        strike(arrangement_of(MIDDLE), 1, Shot(0.1, 0, 50))


def test_the_free_position_is_the_nearest_to_the_middle():
    arrangement = arrangement_of(MIDDLE - 10)
    assert Baseline(arrangement, 1).free_position() == 0.122
    assert not Baseline(arrangement, 1).is_free(0.121)
    assert Baseline(arrangement, 2).free_position() == 0


def test_a_covered_baseline_has_no_free_position():
    with pytest.raises(IllegalShot, match="whole baseline"):
        Baseline(arrangement_of(*row_on_baseline(7)), 1).free_position()


@pytest.mark.parametrize("power", [0, 1, 37.5, 100])
def test_the_power_for_a_speed_gives_that_speed(power):
    assert measures.power_for(measures.speed(power)) == pytest.approx(power)
