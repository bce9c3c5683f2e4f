import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from carrom.rules import IllegalMove, Match, Outcome, Setup, Standing
from carrom.rules.entries import play_entry, read_answer
from carrom.rules.narration import explain, warning
from tabletop.core.refusals import Refusal
from tests.carrom import plain_scorer


def turns_of(entries, setup=None):
    match = Match.start(setup)
    for entry in entries:
        if match.is_over:
            return
        step = play_entry(match, read_answer(str(entry)))
        yield step.turn
        match = step.after


def played(entries, setup=None):
    return list(turns_of(entries.split(), setup))[-1]


def result(match):
    return "draw" if match.is_draw else match.winner


@pytest.mark.parametrize(
    ("entries", "scores", "ending"),
    [
        ("1 2 1 3", (2, 5), 2),
        ("3 6 2", (5, 0), 1),
        ("6 1 6 1 6", (-1, 2), None),
        ("6 1 6 1 1 1 6 1 6", (1, 4), None),
        ("4 1 4 1 4", (-5, 2), None),
        ("4 6 1 1 4 6 1 1 4", (-2, 2), None),
        ("6 " * 18, (-4, -4), None),
        ("3 3 6 3 6 3", (3, -1), None),
        ("2 2 2 2 2", (4, 4), None),
        ("2 2 2 2 1 5", (5, 2), 1),
        ("2 2 2 2 1 3", (5, 7), "draw"),
    ],
)
def test_worked_games(entries, scores, ending):
    match = played(entries).after
    assert (match.scores, result(match)) == (scores, ending)


def test_one_turn_that_costs_three_points_is_one_foul_and_gives_each_reason():
    turn = played("4 1 4 1 4")
    assert (turn.points, turn.foul, turn.after.standing(1)) == (-3, True, Standing(-5, 0, 0))
    assert explain(turn.outcome, turn.red, turn.miss_penalty, turn.foul_penalty) == (
        "Striker strike -1, third miss in a row -1, third foul -1"
    )


def test_without_the_house_rule_a_striker_strike_leaves_the_miss_count_alone():
    assert played("6 1 4", Setup(house_rule=False)).after.standing(1).misses == 1


def test_a_defunct_coin_is_the_red_when_the_player_says_so():
    after = Match.start().play(Outcome.DEFUNCT_COIN, red=True).after
    assert (after.black, after.red) == (9, 0)
    with pytest.raises(IllegalMove, match="No red coin"):
        after.play(Outcome.DEFUNCT_COIN, red=True)


def test_nothing_can_be_done_once_the_game_is_over():
    match = Match.start().resign(2)
    assert match.winner == 1
    with pytest.raises(IllegalMove, match="over"):
        match.play(Outcome.NONE)
    with pytest.raises(IllegalMove, match="over"):
        match.resign(1)


def test_a_warning_comes_one_slip_before_a_penalty():
    assert warning(Standing(misses=1, fouls=1)) == ""
    assert "next miss" in warning(Standing(misses=2))
    assert "next foul" in warning(Standing(fouls=2))


@pytest.mark.parametrize(
    "wrong", [{"black": -1}, {"red": 1000}, {"black": 0, "red": 0}, {"first": 3}]
)
def test_an_impossible_setup_is_refused(wrong):
    with pytest.raises(Refusal):
        Setup(**wrong)


games = given(
    entries=st.lists(st.integers(0, 7), min_size=1, max_size=60),
    setup=st.builds(
        Setup, black=st.integers(0, 12), red=st.integers(1, 3), house_rule=st.booleans()
    ),
)


@hypothesis_settings(max_examples=300)
@games
def test_a_plain_scorer_agrees(entries, setup):
    match = list(turns_of(entries, setup))[-1].after
    expected = plain_scorer.score(entries, setup.black, setup.red, setup.house_rule)
    assert (match.scores, (match.black, match.red), result(match)) == expected


@games
def test_coins_and_points_add_up(entries, setup):
    turns = list(turns_of(entries, setup))
    match = turns[-1].after
    leaving = {
        Outcome.STRIKE: 1,
        Outcome.MULTISTRIKE: 2,
        Outcome.RED_STRIKE: 1,
        Outcome.DEFUNCT_COIN: 1,
    }
    gone = sum(leaving.get(turn.outcome, 0) for turn in turns)
    assert gone + match.black + match.red == setup.black + setup.red
    assert min(match.black, match.red) >= 0
    for player in 1, 2:
        assert match.standing(player).score == sum(t.points for t in turns if t.player == player)
