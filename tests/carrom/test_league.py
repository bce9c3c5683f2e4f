from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carrom.rules.formats import RoundRobin, Tournament
from carrom.rules.schedule import Pairing

OTTER, HERON, WREN, VOLE = 1, 2, 3, 4


def table(players, games):
    """A game is two players, their scores, and the first one's points."""
    played = [
        Pairing((one, other), 1, points=(points, 2 - points), scores=(scored, conceded))
        for one, other, scored, conceded, points in games
    ]
    return RoundRobin().standings(Tournament(players, played))


def test_three_who_beat_each_other_are_parted_by_their_scores():
    games = [(OTTER, HERON, 5, 0, 2), (HERON, WREN, 5, 2, 2), (WREN, OTTER, 6, 3, 2)]
    places = table([OTTER, HERON, WREN], games)
    assert [(p.number, p.player, p.tally.points, p.tally.difference) for p in places] == [
        (1, OTTER, 2, 2),
        (2, WREN, 2, 0),
        (3, HERON, 2, -2),
    ]


def test_the_game_between_two_parts_them_before_their_scores_do():
    games = [
        *[(OTTER, HERON, 5, 2, 2), (OTTER, WREN, 5, 2, 2), (OTTER, VOLE, 0, 5, 0)],
        *[(HERON, WREN, 7, 0, 2), (HERON, VOLE, 7, 0, 2), (WREN, VOLE, 5, 1, 2)],
    ]
    places = table([VOLE, WREN, HERON, OTTER], games)
    assert [(p.player, p.tally.points) for p in places] == [
        (OTTER, 4),
        (HERON, 4),
        (WREN, 2),
        (VOLE, 2),
    ]


def test_players_who_are_still_level_share_the_place():
    places = table([OTTER, HERON, WREN], [(OTTER, HERON, 4, 4, 1)])
    assert [(p.number, p.is_shared) for p in places] == [(1, True), (1, True), (3, False)]


@pytest.mark.parametrize("size", range(2, 33))
@settings(max_examples=4)
@given(rng=st.randoms(use_true_random=True), share_played=st.sampled_from([1, 0.5, 0.1]))
def test_a_place_is_one_more_than_the_number_of_better_players(size, rng, share_played):
    players = rng.sample(range(size), size)
    games = [
        (one, other, rng.randint(-1, 2), rng.randint(-1, 2), rng.randint(0, 2))
        for one, other in [*combinations(players, 2)] * 2
        if rng.random() < share_played
    ]
    sides = games + [(other, one, b, a, 2 - points) for one, other, a, b, points in games]
    points = {player: sum(side[4] for side in sides if side[0] == player) for player in players}
    merit = {
        player: (
            points[player],
            sum(s[4] for s in sides if s[0] == player and points[s[1]] == points[player]),
            sum(s[2] - s[3] for s in sides if s[0] == player),
        )
        for player in players
    }
    places = table(players, games)
    assert {place.player: place.number for place in places} == {
        player: 1 + sum(merit[rival] > merit[player] for rival in players) for player in players
    }
    assert [place.number for place in places] == sorted(place.number for place in places)
    assert sum(place.tally.points for place in places) == 2 * len(games)
