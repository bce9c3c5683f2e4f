import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker.rules import InvalidHand, Kind
from poker.rules.codes import spell
from poker.rules.odds.questions import Question
from poker.rules.odds.ranges import GRID, read_range, spell_range
from tests.poker.rules.plain import DECK


@pytest.mark.parametrize(
    ("text", "standard", "size", "same_as"),
    [
        ("QQ+", "QQ+", 18, "QQ,KK,AA"),
        ("aks", "AKs", 4, "AhKh, As Ks, AdKd; K♣A♣"),
        ("KAo", "AKo", 12, "AKo+"),
        ("AK", "AK", 16, "AKs AKo"),
        ("A10s +", "ATs+", 16, "ATs,AJs,AQs,AKs"),
        ("A10s", "ATs", 4, "ATs"),
        ("AhQh AK", "AhQh,AK", 17, "AK,AhQh"),
        ("AJs+,KQs+", "AJs+,KQs+", 16, "AJs+,KQs"),
        ("K9+", "K9+", 64, "K9,KT,KJ,KQ"),
        ("A5s – A2s", "A5s-A2s", 16, "A2s-A5s"),
        ("A5-2s", "A5s-A2s", 16, "A5s-2s"),
        ("A5-A2s", "A5s-A2s", 16, "A5s-A2s"),
        ("kq - 10", "KQ-KT", 48, "KQ,KJ,KT"),
        ("77-99", "77-99", 18, "99,88,77"),
        ("T9s-87s", "T9s-87s", 12, "T9s,98s,87s"),
        ("QQ+, AA, AA,", "QQ+,AA", 18, "QQ+"),
        ("Random", "random", 1326, "random,AA"),
    ],
)
def test_a_range_is_read_as_players_write_it(text, standard, size, same_as):
    found = Question.parse([text, "random"]).holdings[0]
    assert (found.text, len(found.hands)) == (standard, size)
    assert found.hands == read_range(same_as).hands == read_range(standard).hands


@pytest.mark.parametrize("text", ["AhTd", "ah 10d", "A♥ 10♦", "[Ah, Td]", "ace of hearts, TD"])
def test_a_hand_may_be_spelled_as_in_a_file(text):
    assert spell(Question.parse([text, "22"]).holdings[0]) == "AH TD"


def test_commas_tell_a_list_of_hands_from_an_omaha_hand():
    assert Question.parse(["AhKh,AdKd", "22"]).kind is Kind.HOLDEM
    assert Question.parse(["Ah,Kh,Ad,Kd", "2c3c 4c5c"]).kind is Kind.OMAHA


@pytest.mark.parametrize(
    ("hands", "board", "dead", "message"),
    [
        ("AhAd", "", "", "Odds need 2 to 10 hands"),
        ("random " * 11, "", "", "That is 11 hands, but odds take at most 10"),
        ("AhAd AhKc", "", "", "ace of hearts (AH) is given twice: in hand 1 and in hand 2"),
        ("AhAh KsKc", "", "", "ace of hearts (AH) is given twice in hand 1"),
        ("AhAd KsKc", "2c3cKs", "", "twice: in hand 2 and on the board"),
        ("AhAd KsKc", "2c3c4c", "2c", "twice: on the board and among the dead cards"),
        ("AhAd 2c3c4c5c", "", "", "Hand 1 is Hold'em (2 cards), but hand 2 is Omaha (4 cards)"),
        ("2c3c4c5c QQ+", "", "", "hand 2 is a range, which only hold'em has"),
        ("AhAd Ks", "", "", "Hand 2 has 1 card"),
        ("AhAdAc KsKc", "", "", "Hand 1 has 3 cards"),
        ("AhAx KsKc", "", "", 'Hand 1: "Ax" is not a card: suits are'),
        ("AhAd 1h2h", "", "", 'Hand 2: "1h" is not a card: ranks are'),
        ("AhAd KsKc", "2c3c", "", "The board has 2 cards, but needs 0, 3, 4 or 5"),
        ("AhAd KsKc", "2c3c4c5c6c7c", "", "The board has 6 cards"),
        ("AhAd KsKc", "2c3c4x", "", 'Board: "4x" is not a card'),
        ("AhAd KsKc", "", "QQ", 'Dead cards: "QQ" is not a card'),
        ("AhAd QQ+,AKx", "", "", 'Hand 2: "AKx" is not a hand or a range'),
        ("AhAd QQs", "", "", "a pair is neither suited nor offsuit"),
        ("AhAd A5s-A2o", "", "", "both suited, both offsuit"),
        ("AhAd A5s-K2s", "", "", "its ends must match"),
        ("AhAd AA-A2", "", "", "its ends must match"),
        ("AhAd 76s+", "", "", "write 76s or 76s-AKs"),
        ("AhAd KhKh,QQ", "", "", "the king of hearts twice"),
        ("AhAd KhQh-KdQd", "", "", "is not a hand or a range"),
        ("AhAd 15%", "", "", "Hand 2: percentages are not read"),
        ("AhAd QQ+,AKs:0.5", "", "", "Hand 2: weights are not read"),
        ("AhAd AhKh@50", "", "", "weights are not read"),
        ("AhAd [50]AK[/50]", "", "", "weights are not read"),
        ("2c3c4c5c AAxx", "", "", "Hand 2: Omaha ranges are not read"),
        ("2c3c4c5c AAKKds", "", "", "Omaha ranges are not read"),
        ("AhAd ,", "", "", "a range needs some hands"),
        ("AhAd AA", "", "As", "Hand 2 cannot be dealt: every hand of AA needs a card"),
        ("AhAd KsKc", "", "".join(DECK[:44]), "need 9, and only 8 are left"),
        ("AhAd " + "QQ," * 400, "", "", "Hand 2: the text may have up to 1,000 characters"),
    ],
)
def test_a_wrong_question_is_told_its_cause(hands, board, dead, message):
    with pytest.raises(InvalidHand, match=re.escape(message)):
        Question.parse(hands.split(), board, dead)


def test_hands_in_one_string_are_not_read_letter_by_letter():
    with pytest.raises(TypeError, match="as a list"):
        Question.parse("AhAd KsKc")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("AKQT9210hsco+-, ♥\x1b\0é", max_size=12))
def test_any_text_is_a_hand_or_gets_a_message(text):
    try:
        question = Question.parse([text, "random"])
    except InvalidHand as error:
        assert str(error).isprintable()  # noqa: PT017
    else:
        assert {len(hand) for hand in question.possible_hands(0)} == {2}


def test_any_set_of_hands_is_spelt_as_a_range_that_gives_it():
    rng = random.Random(1)
    for size in range(1, 170, 7):
        classes = [each.hands for each in rng.sample(GRID, size)]
        hands = frozenset().union(*classes[1:], [min(classes[0])])
        assert read_range(spell_range(hands)).hands == hands
    assert spell_range(read_range("AK,AQs,KK+,55-77,T9s").hands) == "KK+,77-55,AQs+,T9s,AKo"
