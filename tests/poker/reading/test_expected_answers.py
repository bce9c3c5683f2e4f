import pytest

from poker.reading.answers import Verdict, judge_hand
from poker.rules import Kind, NamedLine, read
from poker.rules.strengths import STRONGEST, describe

PAIR, TRIPS, ROYAL = "3H JS 3C 7C 5D", "KS KD KC 9D 2D", "AH KH QH JH TH"
SHOWDOWN = f"{PAIR} | 2H 4H 6H 8H 9H"
TIE = "AS KS QS JS TS | 2H 2D | AH AD"


def verdicts(text, kind=Kind.FIVE):
    return [e.verdict.label for e in read(text, kind) if isinstance(e, NamedLine)]


@pytest.mark.parametrize(
    ("hand", "answer", "verdict"),
    [
        (PAIR, "pair", "agrees"),
        (PAIR, "One Pair", "agrees"),
        (PAIR, "ONE_PAIR", "agrees"),
        (PAIR, "two pair", "differs"),
        (PAIR, "a pair of threes", "agrees"),
        (PAIR, "pair of 3s with jack kicker", "agrees"),
        (PAIR, "pair of fours", "differs"),
        (PAIR, "pair of shoes", "not understood"),
        (PAIR, "jack high", "differs"),
        ("KD JC 8H 5S 2D", "king high", "agrees"),
        ("KD JC 8H 5S 2D", "A high", "differs"),
        ("AH 2D 3S 4C 5S", "five high straight", "agrees"),
        ("9C 9S 9H 3H 3S", "nines full of threes", "agrees"),
        ("9C 9S 9H 3H 3S", "threes full of nines", "differs"),
        (PAIR, "a good one", "not understood"),
        (PAIR, "", ""),
        (TRIPS, "trips", "agrees"),
        (ROYAL, "Straight flush", "agrees"),
        ("KH QH JH TH 9H", "Royal Flush", "differs"),
    ],
)
@pytest.mark.parametrize("layout", ["{} => {}", "hand,expected\n{},{}", "Cards;Answer\n{};{}"])
def test_a_hands_name_is_compared_by_meaning(layout, hand, answer, verdict):
    assert verdicts(layout.format(hand, answer)) == [verdict]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Player 2", "agrees"),
        ("Player 2 wins: Flush", "agrees"),
        ("P2", "agrees"),
        ("Flush", "agrees"),
        ("Player 2 wins: Straight", "differs"),
        ("Player 1", "differs"),
        ("Player 7", "differs"),
        ("Tie", "differs"),
        ("Otter", "not understood"),
        ("Player 2 wins: something", "not understood"),
    ],
)
def test_a_showdowns_answer_may_give_the_winner_the_hand_or_both(answer, verdict):
    assert verdicts(f"{SHOWDOWN} => {answer}", Kind.SHOWDOWN) == [verdict]


@pytest.mark.parametrize(("answer", "verdict"), [("split pot", "agrees"), ("Player 1", "differs")])
def test_one_winner_is_not_a_tie(answer, verdict):
    assert verdicts(f"{TIE} => {answer}", Kind.HOLDEM) == [verdict]


def test_an_answer_may_name_the_winner_by_their_heading():
    row = SHOWDOWN.replace(" | ", ",")
    text = f"Ann,Bo,expected\n{row},Bo\n{row},Ann"
    assert verdicts(text, Kind.SHOWDOWN) == ["agrees", "differs"]


def test_every_description_is_understood_as_its_own_strength_alone():
    for strength in range(1, STRONGEST + 1, 13):
        assert judge_hand(describe(strength), strength) is Verdict.AGREES
        assert judge_hand(describe(strength), strength % STRONGEST + 1) is Verdict.DIFFERS


def test_the_uci_class_is_an_expected_answer():
    text = "1,10,1,11,1,13,1,12,1,1,9\n" * 10 + "1,10,1,11,1,13,1,12,1,1,0"
    assert verdicts(text) == ["agrees"] * 10 + ["differs"]
