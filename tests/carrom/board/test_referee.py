import pytest

from carrom.board import Arrangement, Exit, ExitKind, Shot
from carrom.board.baseline import Baseline
from carrom.board.referees import referee_of
from carrom.rules import Outcome
from tests.carrom.board.positions import (
    FAR_POCKET,
    arrangement_of,
    match_of,
    row_on_baseline,
    short_of_pocket,
    shot_at,
    strike,
)

ONE = [short_of_pocket(100)]
TWO = [short_of_pocket(40), short_of_pocket(150)]
THREE = [short_of_pocket(30), short_of_pocket(70), short_of_pocket(200)]


@pytest.mark.parametrize(
    ("points", "reds", "power", "outcome", "left", "returned"),
    [
        pytest.param(ONE, [], 0, Outcome.NONE, [1], [], id="falls short"),
        pytest.param(ONE, [], 24, Outcome.STRIKE, [], [], id="one black"),
        pytest.param(TWO, [], 32, Outcome.MULTISTRIKE, [], [], id="two blacks"),
        pytest.param(THREE, [], 38, Outcome.MULTISTRIKE, [3], [3], id="a third black goes back"),
        pytest.param(ONE, [1], 24, Outcome.RED_STRIKE, [], [], id="the red"),
        pytest.param(TWO, [2], 32, Outcome.RED_STRIKE, [1], [1], id="a black with it goes back"),
        pytest.param(TWO, [1, 2], 32, Outcome.RED_STRIKE, [2], [2], id="a second red goes back"),
        pytest.param([-100], [], 60, Outcome.STRIKER_STRIKE, [1], [], id="the striker"),
        pytest.param(ONE, [1], 60, Outcome.STRIKER_STRIKE, [1], [1], id="the striker follows"),
    ],
)
def test_a_shot_at_a_pocket_has_its_outcome(points, reds, power, outcome, left, returned):
    result = strike(arrangement_of(*points, reds=reds), 1, shot_at(FAR_POCKET, power))
    assert (result.turn.outcome, result.turn.red) == (outcome, False)
    assert [coin.id for coin in result.arrangement.coins] == left
    assert list(result.returned) == returned


@pytest.mark.parametrize("red", [False, True])
def test_a_coin_hit_square_at_full_power_jumps_and_is_defunct(red):
    result = strike(arrangement_of(0j, 200, reds=[1] if red else [2]), 1, Shot(0, 0, 100))
    assert (result.turn.outcome, result.turn.red) == (Outcome.DEFUNCT_COIN, red)
    assert [coin.id for coin in result.arrangement.coins] == [2]


def test_the_first_coin_to_jump_decides_whatever_else_fell():
    kinds = [(1, ExitKind.POCKET), (0, ExitKind.POCKET), (3, ExitKind.JUMP), (2, ExitKind.JUMP)]
    exits = [Exit(disc, time, kind) for time, (disc, kind) in enumerate(kinds)]
    arrangement = arrangement_of(0, 50, 100, reds=[1, 2])
    turn, going_back = referee_of(match_of(arrangement)).rule(arrangement, exits)
    assert (turn.outcome, turn.red) == (Outcome.DEFUNCT_COIN, False)
    assert [coin.id for coin in going_back] == [1, 2]


def test_a_coin_goes_back_to_the_centre():
    (coin,) = strike(arrangement_of(*ONE), 1, shot_at(FAR_POCKET, 60)).arrangement.coins
    assert coin.point == 0


@pytest.mark.parametrize("player", [1, 2])
def test_a_full_power_break_straight_up_the_middle_loses_no_coin(player):
    result = strike(Arrangement.start(9, 1), player, Shot(0, 0, 100))
    assert ExitKind.JUMP not in {exit.kind for exit in result.motion.exits}


@pytest.mark.parametrize(("shooter", "blocked"), [(1, 2), (2, 1)])
def test_a_blocked_baseline_sends_its_middle_coin_to_the_centre(shooter, blocked):
    result = strike(arrangement_of(*row_on_baseline(7, blocked)), shooter, Shot(0, 0, 0))
    assert (result.turn.outcome, result.returned) == (Outcome.NONE, (4,))
    assert result.arrangement.coins[3].point == 0
    assert Baseline(result.arrangement, blocked).free_position() == 0


def test_a_baseline_with_one_place_left_stays_as_it_is():
    assert strike(arrangement_of(*row_on_baseline(6, 2)), 1, Shot(0, 0, 0)).returned == ()
