"""What holds in every format, whatever happens and in whatever order."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from carrom.rules.formats import Knockout, RoundRobin, Swiss
from tabletop.core.refusals import Refusal
from tests.carrom.formats.paper_evening import PaperEvening

each_format = pytest.mark.parametrize(
    "format", [RoundRobin(), Swiss(4), Knockout()], ids=lambda f: f.name
)


def random_scores(format, rng):
    return rng.choices(range(4), k=2) if format.allows_draws else rng.sample(range(4), 2)


def something_happens(evening, rng):
    counted = [game for game in evening.games if game.points]
    called = [game for game in evening.to_play if game.board]
    player = rng.randrange(12)
    match rng.choice(["result"] * 6 + ["turn", "draw", "correct", "void", "reopen", "move"]):
        case "result" if called:
            evening.score(rng.choice(called), *random_scores(evening.format, rng))
        case "turn" if called:
            evening.change(rng.choice(called))
        case "draw" if called:
            evening.score(rng.choice(called), 3, 3)
        case "correct" if counted:
            evening.score(rng.choice(counted), *random_scores(evening.format, rng))
        case "void" if counted:
            game = rng.choice(counted)
            is_promised = evening.format.would_replay(evening.state, game)
            evening.void(game)
            due = [(due.round, due.opponents) for due in evening.state.not_begun]
            assert is_promised == ((game.round, game.opponents) in due)
        case "reopen" if counted:
            evening.change(rng.choice(counted), points=None)
        case "move" if player in evening.state.present:
            evening.see_off(player)
        case "move":
            with suppress(Refusal):
                evening.admit(player)


def assert_sound(evening):
    state = evening.state
    games = [game for game in state.games if not game.is_void]
    if isinstance(evening.format, Knockout):  # There a drawn game is played again.
        assert len({(game.round, game.opponents) for game in games}) == len(state.meetings)
        games = list({game.opponents: game for game in games}.values())
    assert len(games) == len(state.meetings), "two meet twice"
    turns_out = [(player, game.round) for game in games for player in game.players]
    assert max(Counter([*turns_out, *state.byes.items()]).values(), default=1) == 1

    called = [game for game in evening.to_play if game.board]
    assert len({player for game in called for player in game.players}) == 2 * len(called)
    assert len({game.board for game in called}) == len(called) <= evening.boards
    busy = {player for game in evening.to_play if game.is_on for player in game.players}
    if len(called) < evening.boards:
        assert all(game.opponents & busy for game in evening.to_play), "a board stands idle"
    assert not any(game.opponents & state.leavers for game in state.not_begun)


@each_format
def test_any_order_of_results_corrections_latecomers_and_leavers_ends_in_a_finished_evening(format):
    for seed in range(150):
        rng = random.Random(seed)
        evening = PaperEvening(format, range(rng.randint(4, 9)), boards=rng.choice([1, 2, 64]))
        for _ in range(rng.randrange(30)):
            something_happens(evening, rng)
            assert_sound(evening)
        for _ in range(len(evening.to_play) + 30):
            if called := [game for game in evening.to_play if game.board]:
                evening.score(rng.choice(called), *random_scores(format, rng))
        assert_sound(evening)
        assert_finished(evening)


def assert_finished(evening):
    format, state = evening.format, evening.state
    assert state.is_over
    if isinstance(format, RoundRobin):
        assert state.meetings >= set(map(frozenset, combinations(state.present, 2)))
    elif isinstance(format, Swiss):
        assert (state.last_round == format.rounds) != bool(format.early_end(state))
    else:
        assert list(evening.places.values()).count(1) == (not format.early_end(state))


@each_format
@pytest.mark.parametrize("size", [4, 7, 16])
def test_an_evening_comes_to_what_was_forecast(format, size):
    evening = PaperEvening(format, range(size))
    while evening.to_play:
        evening.score(evening.to_play[0], 1, 0)
    assert format.forecast(size) == (len(evening.games), evening.state.last_round)
