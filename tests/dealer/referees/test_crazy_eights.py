import pytest

from dealer.rules.computer import Level, choose
from dealer.rules.decks import read, spell
from tests.dealer.referees.games import (
    after,
    allowed,
    dealt,
    facts,
    laid_out,
    points,
    refusal,
    told,
)


def eights(*hands, pile="7H", deck="2S 3S 4S 5S", **rest):
    return laid_out("crazy-eights", *hands, pile=pile, deck=deck, **rest)


@pytest.mark.parametrize(("players", "cards"), [(2, 7), (3, 5), (7, 5)])
def test_two_players_get_more_cards(players, cards):
    assert len(dealt("crazy-eights", players).hand(1)) == cards


def test_a_turned_eight_is_covered():
    game = eights("2C", "3C", pile="", deck="2S 3S 8D 8S").begin()
    assert spell(game.face_up) == "8S 8D 3S"


def test_a_card_matches_in_rank_or_suit_and_one_may_draw_instead():
    game = eights("7C 2H 9D", "3C")
    assert allowed(game) == {"play 7C", "play 2H", "draw"}
    assert game.why_not(1, *read("9D")) == "Only hearts, sevens or eights can be played now."
    assert refusal(game, "play 2H S") == "Only an eight names a suit."


def test_an_eight_names_the_suit_until_it_is_covered():
    game = eights("8C 2C", "3C 3D 4S")
    assert refusal(game, "play 8C") == "An eight must name a suit."
    game = after(game, "play 8C D")
    assert told(game) == "South played the eight of clubs, and named diamonds."
    assert (allowed(game), facts(game)) == ({"play 3D", "draw"}, {"Suit named": "♦ diamonds"})
    assert facts(after(game, "play 3D")) == {}


def test_a_pass_comes_only_after_three_draws():
    game = after(eights("2H", "3C"), "draw", "draw")
    assert refusal(game, "pass") == "You can pass only after three draws."
    game = after(game, "draw")
    assert allowed(game) == {"play 2H", "pass"}
    assert allowed(after(game, "pass")) == {"draw"}


def test_an_empty_deck_is_refilled_from_under_the_top_card():
    game = after(eights("2C", "3C", pile="4D 5D 7H", deck="2S"), "draw")
    assert (spell(game.face_up), set(game.table.deck)) == ("7H", set(read("4D 5D")))


def test_a_card_that_is_covered_can_be_drawn_when_there_was_nothing_to_draw():
    game = eights("2H 2C", "3C", deck="")
    assert allowed(game) == {"play 2H", "pass"}
    assert spell(after(game, "play 2H", "draw").hand(2)) == "3C 7H"


def test_nobody_scores_once_all_have_passed_without_drawing():
    game = after(eights("2C", "3C", deck="2S"), "draw", "pass", "pass")
    assert not game.round_is_over
    assert points(after(game, "pass")) == [0, 0]


@pytest.mark.parametrize(("before", "winners"), [(71, ()), (72, (1,))])
def test_whoever_goes_out_scores_the_other_hands_towards_fifty_a_player(before, winners):
    game = after(eights("2H", "8C KD", "AS TS 7S", totals=(before, 0, 0)), "play 2H")
    assert (points(game), game.winners) == ([78, 0, 0], winners)


def test_hard_saves_its_eight():
    assert choose(eights("8C 2H KS", "3C 4C").view(1), Level.HARD) == "play 2H"
