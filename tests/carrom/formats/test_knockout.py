import random

import pytest

from carrom.rules.formats import Knockout
from carrom.rules.formats.knockout import bracket
from tabletop.core.refusals import Refusal
from tests.carrom.formats.paper_evening import PaperEvening


def knockout(size):
    """Each player is known by their seed."""
    return PaperEvening(Knockout(), range(1, size + 1))


def test_eight_meet_as_they_are_seeded():
    assert knockout(8).pairs(1) == [{1, 8}, {4, 5}, {2, 7}, {3, 6}]


def test_seeds_follow_the_clubs_standings_and_newcomers_come_last_at_random():
    places = {"B": 1, "A": 7}
    seeds = {"".join(Knockout().line_up("XAYB", places, random.Random(n))) for n in range(20)}
    assert seeds == {"BAXY", "BAYX"}


@pytest.mark.parametrize("size", [2, 3, 5, 6, 12, 17, 33, 63, 64])
def test_byes_go_to_the_top_seeds_and_favourites_finish_in_their_order(size):
    evening = knockout(size)
    byes = set(range(1, size + 1)).difference(*evening.pairs(1))
    assert byes == set(range(1, 2 ** (size - 1).bit_length() - size + 1))
    while evening.to_play:
        evening.beat(*sorted(evening.to_play[0].players))
    places = [1, 2, 3, 3, *[5] * 4, *[9] * 8, *[17] * 16, *[33] * 32]
    assert evening.places == dict(enumerate(places[:size], start=1))


def test_a_game_is_due_once_both_its_players_are_known():
    evening = knockout(8)
    evening.beat(8, 1)
    assert evening.pairs(2) == []
    evening.beat(4, 5)
    assert evening.pairs(2) == [{4, 8}]


def test_a_drawn_game_is_played_again_and_the_other_starts():
    evening = knockout(2)
    evening.score(evening.between(1, 2), 4, 4)
    assert [game.players for game in evening.to_play] == [(2, 1)]
    evening.beat(2, 1)
    assert evening.places == {2: 1, 1: 2}


def test_a_correction_changes_the_next_game_only_until_it_begins():
    evening = knockout(3)
    evening.beat(2, 3)
    evening.beat(3, 2)
    assert evening.pairs(2) == [{1, 3}]
    evening.change(evening.between(1, 3))
    evening.beat(2, 3)
    assert (evening.pairs(2), evening.places[2]) == ([{1, 3}], 3)
    assert not Knockout().would_replay(evening.state, evening.between(2, 3))
    evening.void(evening.between(1, 3))
    assert [game.players for game in evening.to_play] == [(1, 2)]


def test_a_leavers_opponent_goes_through_and_the_leaver_can_come_back():
    evening = knockout(4)
    evening.see_off(1)
    evening.beat(2, 3)
    assert ([tie.winner for tie in bracket(evening.state)[0]], evening.places[1]) == ([4, 2], 3)
    evening.admit(1)
    assert [game.players for game in evening.to_play] == [(1, 4)]


def test_a_latecomer_is_the_last_seed_until_a_game_begins():
    evening = knockout(4)
    evening.admit(5)
    assert (evening.pairs(1), evening.pairs(2)) == ([{4, 5}], [{2, 3}])
    evening.beat(2, 3)
    with pytest.raises(Refusal, match="the bracket is fixed"):
        evening.admit(6)


def test_the_last_rounds_have_names():
    state = knockout(9).state
    names = [Knockout().round_name(state, round) for round in range(1, 5)]
    assert names == ["Round 1", "Quarter-finals", "Semi-finals", "Final"]
