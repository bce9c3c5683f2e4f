import pytest

from dealer.rules.decks import read, spell
from tests.dealer.referees.games import after, allowed, facts, laid_out, points, refusal, told

HANDS = ("JH JD AH KH QH", "9C TC JC QC KC", "9S TS JS QS KS", "9D TD QD KD AD")
ALL_PASS = ["pass"] * 4


def bidding():
    return laid_out("euchre", *HANDS, pile="9H")


def in_play(*hands, alone=False, **rest):
    """The first seat has made hearts trumps."""
    return laid_out("euchre", *hands, notes={"trumps": "H", "maker": 1, "alone": alone}, **rest)


def test_at_first_only_the_turned_suit_can_be_trumps():
    assert allowed(bidding()) == {"pass", "trumps H", "trumps H alone"}
    assert refusal(bidding(), "trumps S") == "Only hearts can be trumps until everyone has passed."


def test_the_button_takes_the_turned_card_and_discards_another():
    game = after(bidding(), "pass", "trumps H")
    assert told(game, last=2) == "West made hearts trumps. East took the nine of hearts."
    assert allowed(game) == {f"discard {card}" for card in HANDS[3].split()}
    assert refusal(game, "discard 9H") == "You keep the card that you took."
    game = after(game, "discard 9D")
    assert (told(game), game.to_act) == ("East discarded a card.", (1,))
    assert facts(game) == {"Trumps": "♥ hearts", "Chosen by": "West"}


def test_once_all_have_passed_any_other_suit_may_be_chosen_and_the_button_must():
    game = after(bidding(), *ALL_PASS)
    bids = {f"trumps {suit}{alone}" for suit in "SCD" for alone in ("", " alone")}
    assert allowed(game) == {"pass", *bids}
    game = after(game, "pass", "pass", "pass")
    assert allowed(game) == bids
    game = after(game, "trumps D")
    assert (game.to_act, game.face_up, len(game.hand(4))) == ((1,), (), 5)


def test_a_button_that_sits_out_takes_nothing_and_is_passed_over():
    game = after(bidding(), "pass", "trumps H alone")
    assert (game.to_act, len(game.hand(4))) == ((1,), 5)
    game = after(game, "play JH", "play 9C", "play 9S")
    assert told(game) == "South took the trick."


def test_the_first_seat_in_play_leads():
    assert after(bidding(), *ALL_PASS, "pass", "pass", "trumps S alone").to_act == (2,)


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("AH JD JH KH", 3), ("AH JD 9H KH", 2), ("AS 9H KS AC", 2), ("9S AC JS AD", 3)],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(trick, winner):
    cards = trick.split()
    game = in_play(*(f"{card} {rank}D" for card, rank in zip(cards, "9TQK", strict=True)))
    assert after(game, *(f"play {card}" for card in cards)).to_act == (winner,)


def test_the_other_jack_is_a_trump_and_no_longer_of_its_own_suit():
    game = in_play("AD AH", "JD 9C", "9S TS", "QS KS")
    assert allowed(after(game, "play AD")) == {"play JD", "play 9C"}
    assert after(game, "play AH").why_not(2, *read("9C")) == (
        "You must follow suit: hearts were led, and you hold one. "
        "The jack of diamonds is one of the hearts."
    )


def test_a_hand_is_sorted_with_both_jacks_above_the_ace_of_trumps():
    (group,) = in_play("JH AD JD AH 9S", *HANDS[1:]).sorted_hand(1)
    assert spell(group.cards) == "9S AH JD JH AD"


def last_trick(tricks_before, alone=False, totals=None):
    takers = [1] * tricks_before + [2] * (4 - tricks_before)
    won = {f"won_{seat}_{n}": f"{'9TJQ'[n - 1]}C" for n, seat in enumerate(takers, start=1)}
    game = in_play("JH", "9S", "TS", "JS", alone=alone, totals=totals, **won)
    return after(game, "play JH", "play 9S", *["play TS"] * (not alone), "play JS")


@pytest.mark.parametrize(
    ("tricks", "alone", "scored", "headline"),
    [
        (2, False, [0, 2, 0, 2], "{2} and {4} euchred {1} and {3}!"),
        (3, False, [1, 0, 1, 0], "{1} and {3} took 3 tricks."),
        (4, True, [1, 0, 1, 0], "{1} took 4 tricks alone."),
        (5, False, [2, 0, 2, 0], "{1} and {3} took 5 tricks."),
        (5, True, [4, 0, 4, 0], "{1} took 5 tricks alone."),
    ],
)
def test_partners_share_a_score(tricks, alone, scored, headline):
    game = last_trick(tricks - 1, alone)
    assert (points(game), game.result.headline) == (scored, headline)


def test_the_first_side_to_ten_wins():
    assert last_trick(2, totals=(8, 9, 8, 9)).winners == ()
    assert last_trick(2, totals=(9, 9, 9, 9)).winners == (1, 3)
