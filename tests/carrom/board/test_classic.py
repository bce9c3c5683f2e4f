"""Classic carrom on the board: its referee, and the computer's tactics."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from carrom.board import (
    Arrangement,
    Coin,
    Colour,
    Exit,
    ExitKind,
    IllegalShot,
    Level,
    Shot,
    choose_shot,
    free_position,
    measures,
    opening,
    shoot,
)
from carrom.board.baseline import Baseline
from carrom.board.computer.aiming import Aimer
from carrom.board.computer.classic import lead_and_lie
from carrom.board.referees import referee_of
from carrom.rules import ClassicMatch, Match
from carrom.rules.classic import Queen
from tests.carrom.board.positions import (
    FAR_POCKET,
    least_gap,
    row_on_baseline,
    short_of_pocket,
    shot_at,
)

START = ClassicMatch.start()
QUEEN = 1
BLACKS = [coin.id for coin in opening(START).coins if coin.colour is Colour.BLACK]
WHITES = [coin.id for coin in opening(START).coins if coin.colour is Colour.WHITE]
OVER_RIGHT_POCKET = short_of_pocket(60)
OVER_LEFT_POCKET = -OVER_RIGHT_POCKET.conjugate()


def position(whites, blacks, queen=None):
    """Player 1 is to play white. Without a place for the queen, they have covered her."""
    coins = [Coin(QUEEN, Colour.RED, queen.real, queen.imag)] if queen is not None else []
    for ids, colour, points in (WHITES, Colour.WHITE, whites), (BLACKS, Colour.BLACK, blacks):
        coins += [Coin(id, colour, at.real, at.imag) for id, at in zip(ids, points, strict=False)]
    match = START.stroke(9 - len(whites), 9 - len(blacks), queen=queen is None).after
    return Arrangement(tuple(coins)), match


def strokes(arrangement, match, level, count):
    shots = (choose_shot(arrangement, match, level, random.Random(seed)) for seed in range(count))
    return [shoot(arrangement, match, shot).turn for shot in shots]


def test_the_pack_has_the_queen_in_two_alternating_rings_whose_whites_form_a_y():
    queen, *coins = opening(START).coins
    assert (queen.colour, queen.point) == (Colour.RED, 0)
    assert least_gap({coin.id: coin.point for coin in [queen, *coins]}) > 0
    for ring in coins[:6], coins[6:]:
        for coin in ring:
            beside = [other for other in ring if 0 < abs(other.point - coin.point) < 33]
            assert [other.colour is coin.colour for other in beside] == [False, False]
    whites = [coin.point for coin in coins if coin.colour is Colour.WHITE]
    assert sum(abs(2 * inner - outer) < 0.1 for inner in whites for outer in whites) == 3


def test_the_pack_looks_the_same_to_whoever_breaks():
    one, two = (opening(ClassicMatch.start(first=first)).coins for first in (1, 2))
    assert [(c.colour, c.point) for c in one] == [(c.colour, -c.point) for c in two]


@pytest.mark.parametrize("place", [0.834, 0.978, -0.9])
def test_only_in_classic_must_the_striker_cover_a_base_circle_wholly_or_not_at_all(place):
    shoot(opening(Match.start()), Match.start(), Shot(place, 0, 0))
    with pytest.raises(IllegalShot, match="wholly or not at all"):
        shoot(opening(START), START, Shot(place, 0, 0))


@pytest.mark.parametrize("place", [0.833, 0.979, -1])
def test_the_striker_may_stand_beside_a_base_circle_or_on_it(place):
    assert shoot(opening(START), START, Shot(place, 0, 0)).turn.after.to_play == 2


def test_the_free_position_skips_the_edge_of_a_base_circle():
    arrangement, match = position([at + 10 for at in row_on_baseline(6)], [0j])
    assert free_position(arrangement, match) == 0.979


def test_a_coin_that_jumps_goes_back_and_costs_nothing():
    arrangement, match = position([0j], [200 + 0j])
    result = shoot(arrangement, match, Shot(0, 0, 100))
    assert [exit.kind for exit in result.motion.exits] == [ExitKind.JUMP]
    assert (result.turn.after.coins, result.turn.foul) == ((1, 1), False)
    assert result.returned == (WHITES[0],)


def test_a_foul_brings_back_the_coin_and_one_more_clear_of_the_centre():
    arrangement, match = position([short_of_pocket(100), -200 + 0j], [200 + 0j])
    result = shoot(arrangement, match, shot_at(FAR_POCKET, 60))
    back = [coin for coin in result.arrangement.coins if coin.id in result.returned]
    assert [coin.colour for coin in back] == [Colour.WHITE] * 2
    nearest, furthest = 2 * measures.COIN_RADIUS, measures.OUTER_CIRCLE_RADIUS
    assert all(nearest <= abs(coin.point) <= furthest - measures.COIN_RADIUS for coin in back)


def test_an_uncovered_queen_goes_back_to_the_centre():
    arrangement, match = position([-200 + 0j], [200 + 0j], queen=short_of_pocket(100))
    waiting = shoot(arrangement, match, shot_at(FAR_POCKET, 24))
    assert (waiting.turn.after.queen, waiting.arrangement.count(Colour.RED)) == (Queen.WAITING, 0)
    missed = shoot(waiting.arrangement, waiting.turn.after, Shot(0, 0, 0))
    assert missed.arrangement.coins[0] == Coin(QUEEN, Colour.RED, 0, 0)


def test_the_colours_change_hands_with_the_break():
    match = START.record_board(winner=1, coins=1).after
    stroke, _ = referee_of(match).rule(opening(match), [Exit(WHITES[0], 1, ExitKind.POCKET)])
    assert (stroke.player, stroke.own, stroke.other) == (2, 1, 0)


@pytest.mark.parametrize(("boards", "coins"), [(8, 19), (1, 1)])
def test_a_fresh_pack_follows_a_board_unless_the_game_is_over(boards, coins):
    arrangement, match = position([short_of_pocket(100)], [200 + 0j])
    result = shoot(arrangement, replace(match, boards=boards), shot_at(FAR_POCKET, 24))
    assert (len(result.arrangement.coins), len(result.next_arrangement.coins)) == (1, coins)


def test_the_coins_on_the_board_are_always_those_that_the_rules_count():
    rng, match, arrangement, boards = random.Random(1), START, opening(START), 0
    for _ in range(150):
        shot = choose_shot(arrangement, match, Level.EASY, rng) if rng.random() < 0.6 else None
        wild = Shot(free_position(arrangement, match), rng.uniform(-45, 45), 100)
        result = shoot(arrangement, match, shot or wild)
        match, arrangement = result.turn.after, result.next_arrangement
        boards += bool(result.turn.result)
        whites, blacks = match.coins if match.white == 1 else match.coins[::-1]
        counted = [blacks, match.queen is Queen.ON_BOARD, whites]
        assert [arrangement.count(colour) for colour in Colour] == counted
        assert least_gap({coin.id: coin.point for coin in arrangement.coins}) >= 0
    assert boards


@pytest.mark.parametrize("level", Level)
def test_the_computer_goes_for_its_own_colour_though_the_other_is_easier(level):
    played = strokes(*position([short_of_pocket(45), 0j], [-325 - 313j, 100j]), level, 6)
    assert sum(stroke.own for stroke in played) >= 3
    assert sum(stroke.other for stroke in played) <= 1  # Its aim is not perfect.


@pytest.mark.parametrize("level", Level)
def test_the_computer_leaves_its_last_coin_until_the_queen_is_down(level):
    played = strokes(*position([OVER_RIGHT_POCKET], [200 + 0j], queen=-150 + 0j), level, 6)
    assert not any(stroke.result for stroke in played)


def test_a_shaky_aim_does_not_give_the_board_away():
    """The black hangs over the pocket that the white lies before."""
    played = strokes(*position([short_of_pocket(90) - 25], [short_of_pocket(25)]), Level.EASY, 40)
    assert 2 not in {stroke.result.winner for stroke in played if stroke.result}


def test_the_computer_takes_the_queen_and_covers_her():
    arrangement, match = position([OVER_RIGHT_POCKET, 0j], [200j], queen=OVER_LEFT_POCKET)
    rng = random.Random(1)
    for _ in range(2):
        result = shoot(arrangement, match, choose_shot(arrangement, match, Level.HARD, rng))
        arrangement, match = result.arrangement, result.turn.after
    assert match.covered_by == 1


@pytest.mark.parametrize("point", [320 + 0j, 40 + 20j, 120 + 310j])
def test_most_pots_off_the_frame_go_in(point):
    arrangement, match = position([point], [-340 - 100j])
    pots = list(
        islice(Aimer(Baseline(arrangement, 1, True), {Colour.WHITE: 1}).clear_rebounds(), 6)
    )
    assert sum(shoot(arrangement, match, pot.shot(1, 2000)).turn.own for pot in pots) >= 4


def test_hard_would_rather_have_its_coin_in_the_open_than_on_the_far_frame():
    (buried, match), (free, _) = position([-354j], [0j]), position([200 - 150j], [0j])
    assert lead_and_lie(match.stroke(), buried) < lead_and_lie(match.stroke(), free)
