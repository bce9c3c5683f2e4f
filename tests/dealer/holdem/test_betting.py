import pytest

from tests.dealer.holdem.hands import hand, headline, stacks, story
from tests.dealer.referees.games import after, allowed, refusal


def test_the_seats_left_of_the_button_post_the_blinds_and_the_next_starts():
    game = hand(1000, 1000, 1000, 1000)
    assert story(game)[1:] == ["A posted 5 as the small blind.", "B posted 10 as the big blind."]
    assert (game.to_act, allowed(game)) == ((3,), {"fold", "call", "raise 20", "raise 1000"})


def test_of_two_players_the_button_posts_the_small_blind_and_is_last_after_the_flop():
    game = hand(1000, 1000)
    assert (game.to_act, game.betting.to_call) == ((2,), 5)
    assert after(game, "call", "check").to_act == (1,)


def test_the_big_blind_may_raise_when_all_have_called():
    game = after(hand(1000, 1000, 1000), "call", "call")
    assert (game.to_act, allowed(game)) == ((2,), {"check", "raise 20", "raise 1000"})


def test_a_short_big_blind_still_costs_the_whole_blind_to_call():
    game = hand(1000, 3, 1000)
    assert story(game)[-1] == "B posted 3 as the big blind, all in."
    assert story(after(game, "call"))[-1] == "C called 10."


def test_a_card_is_burnt_before_each_street():
    game = after(hand(1000, 1000), "call", *["check"] * 5)
    assert " ".join(map(str, game.face_up)) == "2C 7D 9C 4D 3S"
    assert len(game.table.deck) == 52 - 4 - 5 - 3


def test_a_raise_adds_at_least_the_largest_of_its_street():
    game = after(hand(1000, 1000, 1000), "raise 45")
    assert game.betting.raises == range(80, 1001)
    assert after(game, "call", "call").betting.raises == range(10, 956)


@pytest.mark.parametrize(
    "amount", ["19", "1001", "0", "-20", "20.5", "020", "２０", "", "20 30", "9" * 5000]
)
def test_a_wrong_amount_is_refused_with_the_range(amount):
    assert (
        refusal(hand(1000, 1000), f"raise {amount}") == "Raise to a whole number from 20 to 1,000."
    )


def test_a_short_stack_can_only_raise_all_in():
    game = hand(1000, 1000, 14)
    assert allowed(game) == {"fold", "call", "raise 14"}
    assert refusal(game, "raise 20") == "Your only raise is to 14, which is all in."


def test_only_a_bet_is_folded_to_or_called():
    assert refusal(hand(1000, 1000), "check") == "You cannot check: there is 5 to call."
    for action in ("fold", "call"):
        assert "nothing to call" in refusal(after(hand(1000, 1000), "call"), action)


def test_nobody_raises_when_nobody_could_call():
    game = after(hand(1000, 200), "raise 200")
    assert allowed(game) == {"fold", "call"}
    assert "Nobody has the chips" in refusal(game, "raise 500")


def test_a_short_all_in_does_not_reopen_the_betting():
    game = after(hand(130, 1000, 1000), "raise 100", "raise 130")
    assert "raise 220" in allowed(game)
    assert "less than a full raise" in refusal(after(game, "call"), "raise 300")


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_it():
    game = after(hand(190, 1000, 1000, 140), "raise 100", "raise 140", "raise 190", "call")
    assert (game.to_act, game.betting.raises[0]) == ((3,), 280)


def test_a_short_first_bet_does_not_reopen_it_for_those_who_checked():
    game = after(hand(1000, 14, 1000), "call", "call", "check", "check", "raise 4", "call")
    assert allowed(game) == {"fold", "call"}


def test_the_last_player_with_chips_is_not_asked_to_check():
    assert after(hand(4, 1000, 1000), "fold").round_is_over


def test_when_all_but_one_fold_that_one_is_named_and_shows_nothing():
    game = after(hand(1000, 1000, 1000), "raise 40", "fold", "fold")
    assert story(game)[-2] == "C got back 30 that nobody matched."
    assert headline(game) == "C took the pot of 25: everyone else folded."
    assert (stacks(game), game.table.shown) == ([995, 990, 1015], frozenset())


def test_each_all_in_closes_a_pot():
    game = after(hand(100, 300, 500), "raise 500", "call", "call")
    assert stacks(game) == [300, 400, 200]
    assert headline(game) == (
        "A took the main pot of 300: One pair, aces, nine, seven and four kickers. "
        "B took the side pot of 400: One pair, kings, nine, seven and four kickers."
    )


def test_the_best_hand_takes_every_pot_that_it_filled():
    game = hand(100, 300, 300, cards=("KS KH", "AS AH", "QS QH"))
    game = after(game, "raise 300", "call", "call")
    assert stacks(game) == [0, 700, 0]
    assert headline(game).startswith("B took the main pot of 300 and the side pot of 400: One pair")


def test_a_side_pot_goes_to_the_last_one_in_it():
    game = after(hand(100, 500, 500), "raise 200", "call", "call", "raise 50", "fold")
    assert stacks(game) == [300, 500, 300]
    assert headline(game).endswith("B took the side pot of 200: everyone else in it folded.")


def test_an_odd_chip_goes_to_the_winner_nearest_the_buttons_left():
    game = hand(100, 100, 100, cards=("QS QH", "AS KH", "AH KS"))
    game = after(game, "call", "fold", *["check"] * 7)
    assert stacks(game) == [95, 103, 102]
    assert headline(game).startswith("B took 13 and C took 12 from the pot of 25, in a tie: High")


def test_hands_that_are_all_in_show_with_their_equity_before_each_street():
    *_, shown, flop, turn, river, _ = story(after(hand(1000, 1000), "raise 1000", "call"))
    assert shown.startswith("A showed the ace of spades and the ace of hearts. B showed the king")
    assert shown.endswith("Equity: A 83%, B 17%.")
    assert flop.endswith("Equity: A 92%, B 8%.")
    assert turn == "The turn was the four of diamonds. Equity: A 95%, B 5%."
    assert river == "The river was the three of spades."


def test_a_folded_hand_does_not_change_the_equities():
    def shown(folded):
        game = hand(100, 100, 100, cards=("AS AH", "KS KH", folded))
        return story(after(game, "fold", "raise 100", "call"))[-5:]

    assert shown("KC KD") == shown("8S 5H")
