import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, groupby

import pytest

from carrom.rules.formats import RoundRobin, Tournament
from carrom.rules.schedule import Pairing, call_to_boards, next_up
from tests.carrom.formats.paper_evening import PaperEvening

every_size = pytest.mark.parametrize("size", range(2, 33))


def club_of(size):
    return [100 - 3 * index for index in range(size)]


def round_robin(players):
    return RoundRobin().plan(Tournament(players)).games


def rounds_of(pairings):
    ordered = sorted(pairings, key=lambda pairing: pairing.round)
    return [
        [player for pairing in games for player in pairing.players]
        for _, games in groupby(ordered, key=lambda pairing: pairing.round)
    ]


def assert_is_a_round_robin(pairings, players):
    met = Counter(frozenset(pairing.players) for pairing in pairings)
    assert met == Counter(map(frozenset, combinations(players, 2)))
    assert all(len(playing) == len(set(playing)) for playing in rounds_of(pairings))


@every_size
def test_everyone_plays_everyone_once_and_nobody_twice_in_a_round(size):
    assert_is_a_round_robin(round_robin(club_of(size)), club_of(size))


@every_size
def test_each_of_an_odd_number_sits_out_once_and_of_an_even_number_never(size):
    players = club_of(size)
    rounds = rounds_of(round_robin(players))
    sat_out = [player for playing in rounds for player in players if player not in playing]
    assert sorted(sat_out) == (sorted(players) if size % 2 else [])


@every_size
def test_the_numbers_of_starts_differ_by_at_most_one(size):
    starts = Counter(pairing.players[0] for pairing in round_robin(club_of(size)))
    counts = [starts[player] for player in club_of(size)]
    assert max(counts) - min(counts) <= 1


@every_size
def test_a_latecomer_is_fitted_in_without_changing_who_starts(size):
    players = club_of(size + 1)
    evening = PaperEvening(RoundRobin(), players[:-1])
    starts = {game.players for game in evening.games}
    evening.admit(players[-1])
    assert_is_a_round_robin(evening.games, players)
    assert starts < {game.players for game in evening.games}
    assert evening.state.last_round <= len(players) + 1


@every_size
def test_every_game_is_called_in_whatever_order_they_end(size):
    rng = random.Random(size)
    boards = rng.randint(1, size // 2)
    unfinished = round_robin(club_of(size))
    while unfinished:
        called = call_to_boards(unfinished, boards)
        assert all(game.board in (None, new) for game, new in zip(unfinished, called, strict=True))
        unfinished = [replace(game, board=b) for game, b in zip(unfinished, called, strict=True)]
        on = [game for game in unfinished if game.board]
        assert len({game.board for game in on} & set(range(1, boards + 1))) == len(on) > 0
        assert len({player for game in on for player in game.players}) == 2 * len(on)
        unfinished.remove(rng.choice(on))


def test_with_too_few_boards_a_round_is_played_in_shifts():
    schedule = round_robin(club_of(8))
    assert call_to_boards(schedule, boards=2)[:5] == [1, 2, None, None, None]
    assert next_up(schedule[2:], boards=2) == schedule[2:4]


def test_a_game_begun_out_of_turn_takes_the_board_that_its_players_leave():
    unfinished = [
        Pairing((1, 2), round=1, board=1),
        Pairing((3, 4), round=1, board=2),
        Pairing((3, 5), round=2, has_begun=True),
    ]
    assert call_to_boards(unfinished, boards=2) == [1, None, 2]


def test_no_board_stands_idle_while_two_who_are_free_have_a_game_to_play():
    unfinished = [Pairing((1, 2), 1, board=1), Pairing((1, 3), 2), Pairing((3, 4), 3)]
    assert call_to_boards(unfinished, boards=2) == [1, None, 2]


def test_a_replay_takes_the_void_games_turn():
    evening = PaperEvening(RoundRobin(), "ABCDEF")
    first = evening.games[0]
    evening.void(first)
    assert evening.between(*first.players) == first
