import pytest

from poker.rules import Kind, read
from tests.poker.reading.outcomes import named, outcomes

HAND = "AH 2S 3D 4C 4H"
CELLS = HAND.replace(" ", ",")


def headings(pattern):
    return ",".join(pattern.format(n=n) for n in range(1, 6))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (headings("C{n},S{n}"), "1,1,2,2,3,3,4,4,4,1"),
        (headings("Rank of card #{n},Suit of card #{n}"), "1,1,2,2,3,3,4,4,4,1"),
        (f"{headings('S{n}')},{headings('C{n}')}", "1,2,3,4,1,1,2,3,4,4"),
        (headings("C{n},S{n}"), "１,1,2,2,3,3,4,4,4,1"),
        ("CLASS,C5,S5,C4,S4,C3,S3,C2,S2,C1,S1", "1,4,1,4,4,3,3,2,2,1,1"),
        (f"id,{headings('suit,rank')}", "2,1,1,2,2,3,3,4,4,1,4"),
        (headings("suit_{n},rank_{n}"), "H,A,S,2,D,3,C,4,H,4"),
        (headings("rank{n},suit{n}"), "Ace,Hearts,2,spades,three,diamonds,4,clubs,4,♥"),
        ("c5,c4,c3,c2,c1,name", f"{CELLS},Al"),
    ],
)
def test_columns_are_read_by_their_headings_in_any_order(header, row):
    rows = f"{row}\n" * 200
    assert outcomes(f"{header}\n{rows}") == [(1, "notice")] + [(n, HAND) for n in range(2, 202)]


def test_a_row_that_does_not_fit_reordered_columns_is_not_read_in_the_usual_order():
    text = f"{headings('C{n},S{n}')}\n1,1,2,2,3,3,4,4,4,1,1"
    assert outcomes(text) == [(1, "notice"), (2, "invalid")]


def test_best_five_takes_further_cards_after_five_numbered_columns():
    text = f"who,c1,c2,c3,c4,c5,6th,7th\nJD,{CELLS},5H,9C"
    assert named(text, Kind.BEST) == [f"{HAND} 5H 9C => Straight"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (f"c1,c2,c3,c4,c5,c6,c7\n{CELLS},5H,9", "9"),
        (f"c1,c2,c3,c4,c5,c6,c7\n{CELLS},5H,joker", "joker"),
        (f"hole,board\nK Q,{HAND}", "K"),
        (f"KsQx {HAND}", "KsQx"),
        (f"{HAND} 5H9X", "5H9X"),
    ],
)
def test_best_five_does_not_pass_over_what_stands_for_a_card(text, word):
    *_, problem = read(text, Kind.BEST)
    assert problem.invalid
    assert f'"{word}" is not a card' in problem.reason


@pytest.mark.parametrize(
    "text",
    [
        f"c1,c2,c3,c4,c5,c6,c7\n{CELLS},-,N/A",
        f"c1,c2,c3,c4,c5,c6,c7\n{CELLS}",
        f"hand,hole,flop\n12,AH 2S,{HAND[6:]}",
        f"turn,cards\n12,{HAND}",
        f"Adam,{HAND}",
    ],
)
def test_best_five_allows_for_cards_that_were_not_dealt(text):
    assert named(text, Kind.BEST) == [f"{HAND} => One pair"]


def test_a_showdown_may_have_a_name_column_before_each_hand():
    text = f"name 1,hand 1,name 2,hand 2\nAl,{HAND},Jo,KH KD 9S 8C 7C"
    assert named(text, Kind.SHOWDOWN) == [f"{HAND} | KH KD 9S 8C 7C => Player 2 wins: One pair"]


def test_numbers_without_commas_are_not_read_in_the_usual_order_under_another():
    rows = "1,1,2,2,3,3,4,4,4,1\n1 1 2 2 3 3 4 4 4 1"
    assert outcomes(f"{headings('C{n},S{n}')}\n{rows}")[1:] == [(2, HAND), (3, "invalid")]


def test_a_longer_row_keeps_the_number_of_an_empty_seat_of_five_cells():
    kings = "KH,KD,9S,8C,7C"
    text = f"{CELLS},{kings}\n" * 2 + f"{CELLS},,,,,,{kings}"
    assert named(text, Kind.SHOWDOWN)[2].endswith("Player 3 wins: One pair")
