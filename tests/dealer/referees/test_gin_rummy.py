from itertools import combinations, pairwise
from random import Random

import pytest

from dealer.rules.bits import bits_of
from dealer.rules.computer import Level, choose
from dealer.rules.decks import USUAL_DECK, ace_low, pips, read, spell
from dealer.rules.referees.melds import best_arrangement
from tests.dealer.referees.games import after, allowed, dealt, laid_out, points, refusal, told

NINE_MELDED = "3H 4H 5H 9C 9S 9D JS QS KS"
UNMELDED = "2C 4C 6C 8C TC QC 2D 4D 6D 8D"


def gin(*hands, pile="KD", deck="7S 6S 5S 4S", **rest):
    return laid_out("gin-rummy", *hands, pile=pile, deck=deck, **rest)


def knocked(own, other, **rest):
    return after(gin(f"{own} KC", other, **rest), "knock KC")


def grouped(groups):
    return [(label, spell(cards)) for label, cards in groups]


def test_the_turned_card_is_offered_to_each_and_then_the_first_must_draw():
    game = dealt("gin-rummy")
    assert (game.to_act, allowed(game)) == ((1,), {"take", "pass"})
    game = after(game, "pass")
    assert (game.to_act, allowed(game)) == ((2,), {"take", "pass"})
    game = after(game, "pass")
    assert (game.to_act, allowed(game)) == ((1,), {"draw"})
    game = after(game, "draw", f"discard {game.hand(1)[0]}")
    assert (game.to_act, allowed(game)) == ((2,), {"draw", "take"})


def test_the_card_just_taken_cannot_be_given_up():
    game = after(gin(f"{NINE_MELDED} AC", UNMELDED), "take")
    for action in ("discard KD", "knock KD"):
        assert refusal(game, action) == "You cannot give up the card that you have just taken."


def test_a_knock_needs_ten_or_less_and_its_card_stays_face_down():
    game = gin(f"{NINE_MELDED} AC KC", UNMELDED)
    assert {action for action in allowed(game) if "knock" in action} == {"knock AC", "knock KC"}
    assert refusal(game, "knock 3H").endswith("that would leave 20.")
    game = after(game, "knock KC")
    assert told(game, last=3) == "South knocked. South showed 10 cards. West showed 10 cards."
    assert spell(game.face_up) == "KD"


def test_a_hand_is_shown_in_its_melds_with_aces_low():
    assert grouped(gin("3H AH 2H 9C 9S 9D AS QS KS 5C", UNMELDED).sorted_hand(1)) == [
        ("Run", "AH 2H 3H"),
        ("Set", "9S 9C 9D"),
        ("Deadwood 26", "AS 5C QS KS"),
    ]


@pytest.mark.parametrize(
    ("last", "loose", "scored"),
    [("5S", "6S", [1, 0]), ("5S", "5D", [0, 25]), ("5S", "2S", [0, 28]), ("TS", "9H", [34, 0])],
    ids=["lower", "equal", "undercut", "nothing is laid off against gin"],
)
def test_a_knock_scores_the_difference(last, loose, scored):
    game = knocked(f"{NINE_MELDED} {last}", f"2C 3C 4C 5C 6C 7C TD JD QD {loose}")
    assert points(game) == scored


def test_a_card_laid_off_on_a_run_may_be_followed_by_the_next():
    game = knocked(f"{NINE_MELDED} AS", "6H 7H 9H JH 2C 3C 4C 2D 3D 4D")
    assert points(game) == [9, 0]
    assert grouped(game.result.scores[1].groups)[2:] == [
        ("Laid off", "6H 7H"),
        ("Laid off", "9H"),
        ("Deadwood 10", "JH"),
    ]


def test_a_meld_is_broken_up_if_laying_off_leaves_less():
    game = knocked(f"{NINE_MELDED} AS", "6H 7H 8H 8C 8S 8D 2C 3C 4C 5D")
    assert points(game) == [4, 0]


def test_among_equal_melds_the_knocker_has_those_that_take_least():
    knocker = "3H 4H 5H 3C 4C 5C 3D 4D 5D AS"
    assert points(knocked(knocker, "6H JH JC JD QH QC QD KH KS KD")) == [5, 0]
    assert points(knocked(knocker, "5S JH JC JD QH QC QD KH KS KD")) == [4, 0]


def test_with_two_cards_left_a_discard_ends_the_round_and_a_knock_still_counts():
    game = after(gin(f"{NINE_MELDED} AC", UNMELDED, deck="4S 5S 6S"), "draw")
    assert points(after(game, "discard 6S")) == [0, 0]
    assert points(after(game, "knock 6S")) == [59, 0]


def test_the_first_to_a_hundred_wins():
    assert knocked(f"{NINE_MELDED} AC", UNMELDED, totals=(40, 0)).winners == ()
    assert knocked(f"{NINE_MELDED} AC", UNMELDED, totals=(41, 0)).winners == (1,)


def is_meld(cards):
    if len({card.rank for card in cards}) == 1:
        return True
    steps = {high - low for low, high in pairwise(sorted(map(ace_low, cards)))}
    return len({card.suit for card in cards}) == 1 and steps == {1}


def plain_deadwood(hand):
    melds = [set(cards) for n in (3, 4, 5) for cards in combinations(hand, n) if is_meld(cards)]
    return min([sum(map(pips, hand)), *(plain_deadwood(hand - meld) for meld in melds)])


def test_the_least_deadwood_is_what_a_plain_search_finds():
    rng, low_cards = Random(0), [card for card in USUAL_DECK.cards if ace_low(card) < 7]
    for _ in range(40):
        hand = set(rng.sample(low_cards, 10))
        assert best_arrangement(bits_of(hand)).deadwood == plain_deadwood(hand)


@pytest.mark.parametrize("level", Level)
def test_the_computer_takes_a_card_that_melds_and_goes_gin(level):
    game = gin(f"{NINE_MELDED} KC", UNMELDED, pile="6H")
    assert choose(game.view(1), level) == "take"
    assert choose(after(game, "take").view(1), level) == "knock KC"
    assert read("6H") == after(game, "take").arrived(1)
