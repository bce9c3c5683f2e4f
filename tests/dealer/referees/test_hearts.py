from dataclasses import replace

import pytest

from dealer.rules.decks import read, spell
from dealer.rules.referees import REFEREES
from dealer.rules.referees.results import Result
from tests.dealer.referees.games import (
    after,
    allowed,
    dealt,
    facts,
    laid_out,
    points,
    refusal,
    shuffle,
    told,
)

LATER = {"won_1_1": "2C 3C 4C 5C"}
ALL_BUT_ONE_HEART = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH QS"


def hearts(*hands, **rest):
    return laid_out("hearts", *hands, **rest)


def in_round(number):
    before = replace(REFEREES["hearts"].new(4), round_number=number - 1, result=Result("", ()))
    return before.next_round(shuffle())


def passing(game, *seats):
    for seat in seats:
        game = game.after(seat, f"pass {spell(game.hand(seat)[:3])}")
    return game


@pytest.mark.parametrize(("number", "receiver"), [(1, 2), (2, 4), (3, 3), (5, 2)])
def test_cards_go_left_then_right_then_across(number, receiver):
    game = in_round(number)
    assert set(passing(game, 3, 1, 4, 2).arrived(receiver)) == set(game.hand(1)[:3])


def test_nothing_is_passed_in_the_fourth_round():
    assert allowed(in_round(4)) == {"play 2C"}


def test_all_pass_at_once_and_nobody_sees_what_they_get_until_all_have():
    game = passing(dealt("hearts"), 1, 2, 4)
    assert game.to_act == (3,)
    assert len(game.hand(2)) == 10
    assert told(game, seat=1) == "East chose 3 cards for South. They arrive once all have passed."
    assert [fact.value for fact in game.facts() if fact.seat] == ["3", "3", "0", "3"]
    assert told(passing(game, 3)) == "Everyone received three cards."


def test_any_three_cards_are_passed_in_any_order():
    game = dealt("hearts")
    one, two, three, *_ = game.hand(1)
    assert len(game.actions(1)) == 286
    assert after(game, f"pass {one} {two} {three}") == after(game, f"pass {three} {one} {two}")
    assert refusal(game, f"pass {one} {two}") == "Choose exactly three cards to pass."
    assert refusal(game, f"pass {one} {one} {two}") == "A card can be chosen only once."


def test_the_two_of_clubs_leads():
    game = hearts("2C AC", "3C 3D", "4C 4D", "5C 5D")
    assert refusal(game, "play AC") == "The two of clubs leads the first trick."


def test_suit_must_be_followed():
    game = after(hearts("2C 2D", "3C 3D", "4C 4D", "5C 5D"), "play 2C")
    assert allowed(game) == {"play 3C"}
    assert game.why_not(2, *read("3D")) == "You must follow suit: clubs were led, and you hold one."


def test_the_highest_of_the_suit_led_wins_and_leads_next():
    game = hearts("2C 2D", "AS 3D", "AC 4D", "KC 5D")
    game = after(game, "play 2C", "play AS", "play AC", "play KC")
    assert (game.to_act, game.face_up) == ((3,), ())
    assert told(game, last=2) == "East played the king of clubs. North took the trick."


@pytest.mark.parametrize(
    ("hand", "cards"), [("QS AH 3D", {"play 3D"}), ("QS AH", {"play QS", "play AH"})]
)
def test_points_stay_out_of_the_first_trick_unless_there_is_nothing_else(hand, cards):
    assert allowed(after(hearts("2C", hand, "4C", "5C"), "play 2C")) == cards


def test_a_heart_is_not_led_until_one_has_been_played():
    game = hearts("AD KD 2H 6C", "QS 3H 7C 8C", "2D 3D 4D 5D", "6D 7D 8D 9D", **LATER)
    game = after(game, "play AD", "play QS", "play 2D", "play 6D")
    assert refusal(game, "play 2H") == "You cannot lead a heart until one has been played."
    game = after(game, "play KD", "play 3H", "play 3D", "play 7D")
    assert "play 2H" in allowed(game)
    assert (facts(game), facts(game, 1)) == ({"Hearts": "broken"}, {"Points": "14"})


def test_a_hand_of_only_hearts_may_lead_one():
    assert allowed(hearts("2H", "3D", "4D", "5D", **LATER)) == {"play 2H"}


def last_trick(taker, totals=None):
    game = hearts("AH", "3D", "4D", "5D", totals=totals, **{f"won_{taker}_1": ALL_BUT_ONE_HEART})
    return after(game, "play AH", "play 3D", "play 4D", "play 5D")


def test_a_heart_scores_one_and_the_queen_thirteen():
    game = last_trick(taker=2)
    assert points(game) == [1, 25, 0, 0]
    assert game.result.scores[1].why == "Took 12 hearts and the queen of spades"
    assert spell(game.face_up) == "AH 3D 4D 5D"


def test_whoever_takes_every_point_gives_them_to_the_others():
    assert points(last_trick(taker=1)) == [0, 26, 26, 26]


@pytest.mark.parametrize(
    ("totals", "winners"), [((9, 74, 5, 6), ()), ((9, 75, 5, 6), (3,)), ((4, 75, 5, 6), ())]
)
def test_the_one_lowest_score_wins_once_someone_has_a_hundred(totals, winners):
    assert last_trick(taker=2, totals=totals).winners == winners
