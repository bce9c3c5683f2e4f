"""JSON as other programs write it."""

import json

import pytest

from poker.rules import Kind, NamedLine, UnreadableFile, read
from tests.poker.reading.outcomes import named, outcomes, reason

HAND, OTHER = "AH KD TS 2C 7H", "3H JS 3C 7C 5D"
CARDS = HAND.split()
SPOKEN = zip(["ACE", "KING", 10, "2", 7], ["HEARTS", "DIAMONDS", "spades", "C", "♥"], strict=True)
FORMS = [
    HAND,
    CARDS,
    {"cards": HAND},
    {"hand": CARDS},
    {"cards": [{"code": card.replace("T", "0")} for card in CARDS]},
    [{"value": rank, "suit": suit} for rank, suit in SPOKEN],
    [{"rank": card[0], "suit": card[1]} for card in CARDS],
]


@pytest.mark.parametrize("hand", FORMS, ids=str)
@pytest.mark.parametrize("indent", [None, 2])
def test_a_file_may_be_one_hand_or_a_list_of_them(hand, indent):
    line = f"{HAND} => High card"
    assert named(json.dumps(hand, indent=indent)) == [line]
    assert named(json.dumps([hand] * 3, indent=indent)) == [line] * 3


@pytest.mark.parametrize("hand", FORMS, ids=str)
def test_a_file_may_have_a_hand_on_each_line(hand):
    assert outcomes(f"{json.dumps(hand)}\n" * 2) == [(1, HAND), (2, HAND)]


def test_a_bare_list_of_hands_is_one_showdown():
    [line] = named(json.dumps([CARDS, OTHER.split()]), Kind.SHOWDOWN)
    assert line == f"{HAND} | {OTHER} => Player 2 wins: One pair"


def test_a_player_with_no_hand_keeps_their_seat():
    [line] = named(json.dumps([HAND, None, OTHER]), Kind.SHOWDOWN)
    assert line == f"{HAND} | - | {OTHER} => Player 3 wins: One pair"


def test_an_object_may_give_a_board_and_named_players():
    players = [{"name": "Ann", "cards": ["Ah", "Ad"]}, {"name": "Bo", "cards": "8s Td"}]
    [line] = named(json.dumps({"board": "2c7d9hJs3s", "players": players}), Kind.HOLDEM)
    assert line == "2C 7D 9H JS 3S | Ann: AH AD | Bo: 8S TD => Bo wins: Straight"


@pytest.mark.parametrize(
    ("fields", "winner"),
    [
        ({"folded": True}, "Ann"),
        ({"isFolded": 1}, "Ann"),
        ({"status": "Folded"}, "Ann"),
        ({"folded": False}, "Bo"),
        ({"name": "Fold"}, "Fold"),
        ({"folds": 1, "note": "never folded"}, "Bo"),
    ],
    ids=str,
)
def test_a_seat_that_says_it_folded_never_wins(fields, winner):
    players = [{"name": "Ann", "cards": "Ah Ad"}, {"name": "Bo", "cards": "8s Td", **fields}]
    [line] = read(json.dumps({"board": "2c7d9hJs3s", "players": players}), Kind.HOLDEM)
    assert line.winners == (winner,)


def test_other_fields_are_kept_and_an_expected_answer_is_checked():
    text = json.dumps([{"id": 7, "hand": OTHER, "expected": "pair"}])
    [line] = [entry for entry in read(text) if isinstance(entry, NamedLine)]
    assert (line.kept, line.verdict.label) == ({"id": "7"}, "agrees")


@pytest.mark.parametrize("card", [None, "T", 10, {"rank": "T"}, {"code": "THH"}])
def test_best_five_loses_no_card_of_a_list(card):
    assert reason(json.dumps({"cards": [*CARDS, card]}), Kind.BEST)


def test_a_key_given_twice_is_not_settled_by_a_guess():
    assert '"cards" twice' in reason(f'{{"cards": "{HAND}", "cards": "{OTHER}"}}')


def test_a_seat_with_two_hands_is_not_settled_by_a_guess():
    seats = f'{{"cards": "{HAND}", "cards": "AS KS QS JS 9S"}}, {{"cards": "{OTHER}"}}'
    assert '"cards" twice' in reason(f'{{"players": [{seats}]}}', Kind.SHOWDOWN)


def test_a_damaged_value_loses_only_its_own_line():
    text = f'{{"cards": "{HAND}"}}\n{{"cards": "{HAND}\n{{"cards": "{OTHER}"}}\n'
    assert outcomes(text) == [(1, HAND), (2, "invalid"), (3, OTHER)]


def test_a_list_that_is_cut_short_says_so():
    *_, line, problem = read(f'[\n"{HAND}",\n"{OTHER}",\n')
    assert (str(line.hand), "cut short" in problem.reason) == (OTHER, True)


@pytest.mark.parametrize(
    "text",
    ["[" * 50_000 + "]" * 50_000, '{"cards":' * 5000 + "1" + "}" * 5000],
    ids=["lists", "objects"],
)
def test_deep_nesting_gets_one_message(text):
    try:
        message = reason(text)
    except UnreadableFile as refusal:  # How deep the json module goes depends on the Python.
        message = str(refusal)
    assert "nested too deeply" in message


def test_a_value_past_the_limit_stops_the_file_even_if_it_is_one_hand():
    with pytest.raises(UnreadableFile, match=r"line 1.*65,536"):
        list(read(json.dumps([HAND, "x" * 70_000])))
