import random
from dataclasses import replace
from statistics import pstdev

import pytest

from carrom.board import Arrangement, Colour, Level, choose_shot, shoot
from carrom.board.baseline import Baseline
from carrom.board.computer.aiming import Aimer
from carrom.board.computer.clean_strike import SKILLS, points_scored
from carrom.board.computer.search import search
from carrom.rules import Match, Outcome, Setup, Standing
from tests.carrom.board.positions import (
    MIDDLE,
    arrangement_of,
    match_of,
    row_on_baseline,
    short_of_pocket,
    strike,
)


def reply(arrangement, level, seed, player=1):
    match = match_of(arrangement, player)
    return choose_shot(arrangement, match, level, random.Random(seed))


def outcomes(arrangement, level, count, player=1):
    shots = (reply(arrangement, level, seed, player) for seed in range(count))
    return [strike(arrangement, player, shot).turn.outcome for shot in shots]


@pytest.mark.parametrize("level", Level)
def test_it_plays_a_game_to_its_end(level):
    match, arrangement, rng = Match.start(Setup(first=2)), Arrangement.start(9, 1), random.Random(1)
    for _ in range(60):
        result = shoot(arrangement, match, choose_shot(arrangement, match, level, rng))
        match, arrangement = result.turn.after, result.arrangement
        if match.is_over:
            break
    assert match.is_over


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    "points",
    [
        pytest.param([354.1j], id="a coin behind the baseline"),
        pytest.param([-354.1j], id="a coin against the far frame"),
        pytest.param(row_on_baseline(6), id="one place at the end"),
        pytest.param(
            [MIDDLE + x for x in (-190, -120, -55, -17, 60, 130, 200)], id="one narrow place"
        ),
    ],
)
def test_it_finds_a_legal_shot_in_an_awkward_position(points, level):
    arrangement = arrangement_of(*points)
    assert Baseline(arrangement, 1).is_free(reply(arrangement, level, seed=1).position)


def test_the_same_seed_gives_the_same_shot():
    first, again, other = (reply(Arrangement.start(9, 1), Level.EASY, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("player", [1, 2])
def test_the_most_promising_pot_goes_in(player):
    arrangement = arrangement_of(150 - 100j)
    shot = next(Aimer(Baseline(arrangement, player), {Colour.BLACK: 1}).clear_pots()).shot(
        player, follow_through=350
    )
    assert strike(arrangement, player, shot).turn.outcome is Outcome.STRIKE


def test_hard_takes_the_red_before_a_black():
    arrangement = arrangement_of(short_of_pocket(100), -short_of_pocket(100).conjugate(), reds=[2])
    assert outcomes(arrangement, Level.HARD, 5) == [Outcome.RED_STRIKE] * 5


def test_each_level_pockets_more_than_the_one_below():
    arrangement = arrangement_of(short_of_pocket(70))
    easy, medium, hard = (outcomes(arrangement, level, 25).count(Outcome.STRIKE) for level in Level)
    assert easy < medium < hard


def test_it_shoots_with_its_error_of_aim():
    arrangement, match = arrangement_of(short_of_pocket(100)), Match(1, 0, 1, house_rule=True)
    skill = replace(SKILLS[Level.EASY], aim_error=3.0, candidates=2)
    shots = [search(arrangement, match, skill, random.Random(seed)) for seed in range(100)]
    assert pstdev(shot.angle for shot in shots) == pytest.approx(3.0, rel=0.25)


def test_a_crowded_board_gets_fewer_tries_than_an_open_one():
    def tries(arrangement):
        judged = []
        skill = replace(SKILLS[Level.HARD], judgement=lambda *_: judged.append(1) or 0)
        match = match_of(arrangement, 1)
        search(arrangement, match, skill, random.Random(1))
        return len(judged)

    assert 0 < tries(Arrangement.start(36, 1)) < tries(arrangement_of(0j)) / 4


def test_hard_leaves_less_than_points_alone_would_when_the_opponent_needs_one_coin():
    rng = random.Random(1)
    points = [[complex(rng.uniform(-300, 300), y) for y in (-150, 0, 150)] for _ in range(12)]
    match = Match(3, 0, 1, True, (Standing(score=1), Standing(score=4)))

    def margin_left(skill, coins):
        left = strike(coins, 1, search(coins, match, skill, rng)).arrangement
        return min(Aimer(Baseline(left, 2), {Colour.BLACK: 1}).widest_margin(), 1)

    hard = SKILLS[Level.HARD]
    careful, careless = (
        sum(margin_left(skill, arrangement_of(*three)) for three in points)
        for skill in (hard, replace(hard, judgement=points_scored))
    )
    assert careful < 0.8 * careless


def test_hard_does_not_stall_a_game_that_can_only_be_drawn():
    assert outcomes(arrangement_of(short_of_pocket(70)), Level.HARD, 5) == [Outcome.STRIKE] * 5
