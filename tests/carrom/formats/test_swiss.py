import random

import pytest

from carrom.rules.formats import Swiss, Tournament
from carrom.rules.formats.swiss import default_rounds
from carrom.rules.schedule import Pairing
from tabletop.core.refusals import Refusal
from tests.carrom.formats.paper_evening import PaperEvening

# From a club's results in the tests of SoL, the tournament manager, with letters for names.
REAL_EVENING = [
    [("C", 16, 0, "F"), ("A", 11, 3, "D"), ("B", 25, 0, "E")],
    [("D", 25, 1, "E"), ("B", 11, 8, "C"), ("A", 25, 0, "F")],
    [("A", 11, 9, "B"), ("E", 6, 0, "F"), ("C", 23, 5, "D")],
]


def play_round(evening, rng=None):
    for game in evening.to_play:
        scores = rng.choices(range(6), k=2) if rng else (1, 0)
        evening.score(evening.between(*game.players), *scores)


def test_a_real_evening_is_paired_and_ranked_as_the_club_had_it():
    evening = PaperEvening(Swiss(3), "CFADBE")
    for number, games in enumerate(REAL_EVENING, start=1):
        assert sorted(map(sorted, evening.pairs(number))) == sorted(
            sorted([winner, loser]) for winner, _, _, loser in games
        )
        for winner, scored, conceded, loser in games:
            evening.beat(winner, loser, (scored, conceded))
    table = Swiss(3).standings(evening.state)
    assert [(p.player, p.tally.points, p.buchholz, p.tally.difference) for p in table] == [
        *[("A", 6, 6, 35), ("B", 4, 12, 26), ("C", 4, 6, 31)],
        *[("D", 2, 12, -2), ("E", 2, 6, -43), ("F", 0, 12, -47)],
    ]
    assert evening.state.is_over


def test_the_default_is_log2_of_the_players_rounded_up():
    assert list(map(default_rounds, [4, 5, 8, 9, 16, 65, 128])) == [2, 3, 3, 4, 4, 7, 7]


def test_the_first_round_is_drawn_at_random():
    line_ups = [Swiss(2).line_up([1, 2, 3, 4], {1: 1}, random.Random(seed)) for seed in range(30)]
    evenings = [PaperEvening(Swiss(2), players) for players in line_ups]
    assert len({frozenset(evening.state.meetings) for evening in evenings}) == 3


def test_a_round_is_drawn_only_when_the_last_is_complete():
    evening = PaperEvening(Swiss(2), "ABCD")
    evening.beat("A", "B")
    assert evening.pairs(2) == []
    evening.beat("D", "C")
    assert evening.pairs(2) == [{"A", "D"}, {"B", "C"}]


def test_score_for_parts_those_who_are_level_on_all_else():
    evening = PaperEvening(Swiss(1), "ABCD")
    evening.beat("A", "B", (10, 5))
    evening.beat("C", "D", (20, 15))
    assert evening.places == {"C": 1, "A": 2, "D": 3, "B": 4}


def test_a_bye_is_a_win_that_adds_nothing_to_buchholz():
    evening = PaperEvening(Swiss(1), "ABCDE", bye_score=25)
    play_round(evening)
    [bye] = [place for place in Swiss(1).standings(evening.state) if place.player == "E"]
    assert (bye.tally.won, bye.tally.points, bye.tally.difference, bye.buchholz) == (1, 2, 25, 0)


def all_pairings(players, meetings):
    if not players:
        yield []
    for other in players[1:]:
        if {players[0], other} not in meetings:
            rest = [player for player in players[1:] if player != other]
            yield from ([(players[0], other), *more] for more in all_pairings(rest, meetings))


@pytest.mark.parametrize("size", range(4, 10))
def test_each_round_and_bye_is_the_best_that_trying_every_pairing_finds(size):
    for seed in range(10):
        rng, swiss = random.Random(seed), Swiss(size + 1)
        evening = PaperEvening(swiss, range(size))
        while evening.to_play:
            play_round(evening, rng)
            number = evening.to_play[0].round if evening.to_play else None
            byes = {
                player: round for player, round in evening.state.byes.items() if round != number
            }
            before = Tournament(range(size), [g for g in evening.games if g.is_over], byes=byes)
            points = {place.player: place.tally.points for place in swiss.standings(before)}
            candidates = [p for p in reversed(points) if p not in byes] if size % 2 else [None]
            possible = {
                bye: [*all_pairings([p for p in points if p != bye], before.meetings)]
                for bye in candidates
            }
            able = [bye for bye in candidates if possible[bye]]
            assert bool(able) == bool(evening.to_play)
            if able:
                assert evening.state.byes.get(able[0], number) == number
                assert len(evening.state.byes) == len(byes) + size % 2
                assert not any(able[0] in game.players for game in evening.to_play)
                drawn = [game.players for game in evening.to_play]
                gaps = [
                    sum((points[one] - points[other]) ** 2 for one, other in pairs)
                    for pairs in [drawn, *possible[able[0]]]
                ]
                assert gaps[0] == min(gaps)


def test_the_evening_ends_and_says_why_when_two_would_have_to_meet_again():
    # Each has met the other three of one trio, so someone would be left over from each.
    games = [
        Pairing((one, "DEF"[(index + round) % 3]), round + 1, has_begun=True, points=(2, 0))
        for round in range(3)
        for index, one in enumerate("ABC")
    ]
    state = Tournament("ABCDEF", games)
    assert Swiss(4).plan(state).games == []
    assert Swiss(4).early_end(state) == (
        "The evening ended after round 3 of 4: in another, two players would meet again."
    )
    assert Swiss(3).early_end(state) == ""


def test_a_latecomer_joins_at_the_next_round_and_a_leaver_is_not_paired_again():
    evening = PaperEvening(Swiss(2), "ABCD")
    evening.admit("E")
    evening.see_off("A")
    assert (evening.pairs(1), evening.between("A", "B").winner) == ([{*"AB"}, {*"CD"}], "B")
    evening.beat("C", "D")
    assert evening.pairs(2) == [{"B", "C"}, {"D", "E"}]
    with pytest.raises(Refusal, match="last round has been drawn"):
        evening.admit("F")


def test_a_correction_draws_the_next_round_again_only_until_one_of_its_games_begins():
    evening = PaperEvening(Swiss(2), "ABCD")
    play_round(evening)
    evening.beat("B", "A")
    assert evening.pairs(2) == [{"B", "C"}, {"A", "D"}]
    evening.change(evening.between("A", "D"))
    evening.beat("A", "B")
    assert sorted(map(sorted, evening.pairs(2))) == [["A", "D"], ["B", "C"]]


def test_128_players_are_paired_with_their_neighbours_and_take_turns_to_start():
    evening, rng = PaperEvening(Swiss(2), range(128)), random.Random(1)
    starters = {game.players[0] for game in evening.games}
    play_round(evening, rng)
    order = list(evening.places)
    assert len(evening.to_play) == 64
    for starter, second in (game.players for game in evening.to_play):
        assert abs(order.index(starter) - order.index(second)) <= 3
        assert starter not in starters or second in starters
