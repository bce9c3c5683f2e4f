import random
from dataclasses import replace
from statistics import pstdev

import pytest

from carrom.board import Arrangement, Level, choose_shot, computer, shoot
from carrom.board.aiming import Aimer
from carrom.board.baseline import is_free
from carrom.board.judgement import points_scored
from carrom.rules import Match, Outcome, Setup, Standing
from tests.carrom.board.positions import MIDDLE, arrangement_of, row_on_baseline, short_of_pocket


def reply(arrangement, level, seed, player=1):
    match = Match(arrangement.black, arrangement.red, player, house_rule=True)
    return choose_shot(arrangement, match, level, random.Random(seed))


def outcomes(arrangement, level, count, player=1):
    shots = (reply(arrangement, level, seed, player) for seed in range(count))
    return [shoot(arrangement, player, shot).outcome for shot in shots]


@pytest.mark.parametrize("level", Level)
def test_it_plays_a_game_to_its_end(level):
    match, arrangement, rng = Match.start(Setup(first=2)), Arrangement.start(9, 1), random.Random(1)
    for _ in range(60):
        result = shoot(arrangement, match.to_play, choose_shot(arrangement, match, level, rng))
        match, arrangement = match.play(result.outcome, red=result.red).after, result.arrangement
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
    assert is_free(arrangement, 1, reply(arrangement, level, seed=1).position)


def test_the_same_seed_gives_the_same_shot():
    first, again, other = (reply(Arrangement.start(9, 1), Level.EASY, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("player", [1, 2])
def test_the_most_promising_pot_goes_in(player):
    arrangement = arrangement_of(150 - 100j)
    shot = Aimer(arrangement, player).clear_pots()[0].shot(player, follow_through=350)
    assert shoot(arrangement, player, shot).outcome is Outcome.STRIKE


def test_hard_takes_the_red_before_a_black():
    arrangement = arrangement_of(short_of_pocket(100), -short_of_pocket(100).conjugate(), reds=[2])
    assert outcomes(arrangement, Level.HARD, 5) == [Outcome.RED_STRIKE] * 5


def test_each_level_pockets_more_than_the_one_below():
    arrangement = arrangement_of(short_of_pocket(70))
    easy, medium, hard = (outcomes(arrangement, level, 25).count(Outcome.STRIKE) for level in Level)
    assert easy < medium < hard


def test_it_shoots_with_its_error_of_aim():
    arrangement, match = arrangement_of(short_of_pocket(100)), Match(1, 0, 1, house_rule=True)
    skill = computer.Skill(aim_error=3.0, candidates=2)
    shots = [computer.search(arrangement, match, skill, random.Random(seed)) for seed in range(100)]
    assert pstdev(shot.angle for shot in shots) == pytest.approx(3.0, rel=0.25)


def test_a_crowded_board_gets_fewer_tries_than_an_open_one():
    def tries(arrangement):
        judged = []
        skill = replace(computer.SKILLS[Level.HARD], judgement=lambda *_: judged.append(1) or 0)
        match = Match(arrangement.black, arrangement.red, 1, house_rule=True)
        computer.search(arrangement, match, skill, random.Random(1))
        return len(judged)

    assert 0 < tries(Arrangement.start(36, 1)) < tries(arrangement_of(0j)) / 4


def test_hard_leaves_less_than_points_alone_would_when_the_opponent_needs_one_coin():
    rng = random.Random(1)
    points = [[complex(rng.uniform(-300, 300), y) for y in (-150, 0, 150)] for _ in range(12)]
    match = Match(3, 0, 1, True, (Standing(score=1), Standing(score=4)))

    def margin_left(skill, coins):
        left = shoot(coins, 1, computer.search(coins, match, skill, rng)).arrangement
        return min(Aimer(left, 2).widest_margin(red=False), 1)

    hard = computer.SKILLS[Level.HARD]
    careful, careless = (
        sum(margin_left(skill, arrangement_of(*three)) for three in points)
        for skill in (hard, replace(hard, judgement=points_scored))
    )
    assert careful < 0.8 * careless


def test_hard_does_not_stall_a_game_that_can_only_be_drawn():
    assert outcomes(arrangement_of(short_of_pocket(70)), Level.HARD, 5) == [Outcome.STRIKE] * 5
