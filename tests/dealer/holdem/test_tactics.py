from dataclasses import replace

import pytest

from dealer.rules.computer import Level, choose
from tests.dealer.holdem.hands import hand
from tests.dealer.referees.games import after

TO_THE_RIVER = ("call", *["check"] * 5)


def choices(game, level=Level.HARD, times=40):
    """In as many hands, since the hand's number seeds the computer's chance."""
    view = game.view(game.to_act[0])
    return [choose(replace(view, round_number=number), level) for number in range(times)]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("cards", "answer"), [("AS AH", "call"), ("3H 2S", "fold")])
def test_an_all_in_is_called_with_a_strong_hand_only(level, cards, answer):
    game = after(hand(1000, 1000, cards=(cards, "KS KH")), "raise 1000")
    assert set(choices(game, level, 5)) == {answer}


def test_hard_bets_more_with_more_and_varies_the_size():
    def bets(cards):
        game = after(hand(1000, 1000, cards=(cards, "KS KH"), blinds=(1, 10)), *TO_THE_RIVER)
        return [int(action.removeprefix("raise ")) for action in choices(game, times=10)]

    three_nines, pair_of_fours = bets("9S 9H"), bets("4S AH")
    assert sum(three_nines) > 1.3 * sum(pair_of_fours)
    assert len(set(three_nines)) > 3


@pytest.mark.parametrize("level", Level)
def test_it_sometimes_bluffs(level):
    game = after(hand(1000, 1000, cards=("8S 5H", "KS KH")), *TO_THE_RIVER)
    assert 0 < sum(action != "check" for action in choices(game, level)) < 20


def test_hard_gives_up_a_pair_to_a_huge_bet_but_not_to_a_small_one():
    river = after(hand(1000, 1000, cards=("KS KH", "4H 8S")), *TO_THE_RIVER)
    assert set(choices(after(river, "raise 10"), times=5)) == {"call"}
    assert set(choices(after(river, "raise 500"), times=5)) == {"fold"}


@pytest.mark.parametrize("level", Level)
def test_a_middling_hand_does_not_raise_again_at_a_full_table(level):
    hands = ["2H 2D", "3H 3D", "4H 4S", "JD 8C", "5H 5D", "6H 6D", "7H 7S", "TH TD", "QH QD"]
    game = after(hand(*[1000] * 9, cards=hands), "raise 30")
    assert set(choices(game, level, 10)) <= {"call", "fold"}
