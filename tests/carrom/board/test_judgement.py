from dataclasses import replace

import pytest

from carrom.board import Colour
from carrom.board.baseline import Baseline
from carrom.board.computer.aiming import Aimer
from carrom.board.computer.clean_strike import prospects, prospects_after_reply
from carrom.rules import Match, Outcome, Standing
from tests.carrom.board.positions import arrangement_of, short_of_pocket, strike

# As player 2 sees them.
OVER_A_POCKET = -short_of_pocket(50)
HARD_TO_REACH = 354.1 + 0j


def match_at(one, two, black=4, red=1, to_play=1):
    return Match(black, red, to_play, True, (Standing(one), Standing(two)))


@pytest.mark.parametrize(("one", "two", "worth"), [(6, 3, 1), (3, 6, -1), (7, 5, 0)])
def test_a_finished_game_is_a_win_a_loss_or_a_draw(one, two, worth):
    assert prospects(match_at(one, two, black=0, red=0), 1) == worth


def test_one_players_prospects_are_the_others_reversed():
    assert prospects(match_at(3, 1), 1) == pytest.approx(-prospects(match_at(3, 1), 2))


def test_prospects_rise_with_the_lead_and_with_having_the_next_shot():
    rising = [match_at(0, 2), match_at(2, 2, to_play=2), match_at(2, 2), match_at(4, 2)]
    worths = [prospects(match, 1) for match in rising]
    assert -1 < worths[0] < worths[1] < 0 < worths[2] < worths[3] < 1


def test_a_penalty_that_is_nearly_due_counts_against_a_player():
    clean = match_at(2, 2)
    owing = replace(clean, standings=(Standing(2, misses=2, fouls=2), Standing(2)))
    assert prospects(owing, 1) < prospects(clean, 1)


def cost_of_an_easy_pot(black, red):
    turn = match_at(2, 2, black, red).play(Outcome.NONE)
    hard, easy = (
        prospects_after_reply(turn, arrangement_of(point, reds=[red]))
        for point in (HARD_TO_REACH, OVER_A_POCKET)
    )
    return hard - easy


def test_it_is_bad_to_leave_an_easy_black_and_worse_to_leave_an_easy_red():
    assert 0 < cost_of_an_easy_pot(black=3, red=0) < cost_of_an_easy_pot(black=0, red=1)


def test_a_pot_behind_another_coin_has_no_margin():
    red = short_of_pocket(200)
    assert Aimer(Baseline(arrangement_of(red, reds=[1]), 1), {Colour.RED: 1}).widest_margin() > 0.4
    ringed = arrangement_of(red, *(red + 33 * side for side in (1, -1, 1j, -1j)), reds=[1])
    assert Aimer(Baseline(ringed, 1), {Colour.RED: 1}).widest_margin() == 0


@pytest.mark.parametrize("distance", [200, 300, 400])
def test_the_margin_is_about_what_the_simulation_forgives(distance):
    arrangement = arrangement_of(short_of_pocket(distance))
    pot = next(Aimer(Baseline(arrangement, 1), {Colour.BLACK: 1}).clear_pots())
    shot = pot.shot(1, follow_through=50)
    near, wide = (replace(shot, angle=shot.angle + pot.margin * share) for share in (0.7, 3))
    assert strike(arrangement, 1, near).turn.outcome is Outcome.STRIKE
    assert strike(arrangement, 1, wide).turn.outcome is Outcome.NONE
