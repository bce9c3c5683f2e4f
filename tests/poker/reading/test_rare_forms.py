"""Forms that few files have, each of which one step of the reader is there for."""

import json

import pytest

from poker.rules import Kind, NamedLine, read
from tests.poker.reading.outcomes import named, reason

LOW, ACES, KINGS = "2H 3H 4H 5H 7C", "AS AD 8C 9C JD", "KS KD KC 2D 3C"
BOARD = "2C 7D 9H JS 3S"


def cells(cards):
    return cards.replace(" ", ",")


def last_line(text, kind):
    return max(read(text, kind), key=lambda entry: (entry.line, isinstance(entry, NamedLine)))


def test_a_first_word_may_name_the_chosen_game():
    assert len(named("texas-holdem 2c7d9hJs3s AhAd KcQc", Kind.HOLDEM)) == 1


@pytest.mark.parametrize(
    ("kind", "line", "cause"),
    [
        (Kind.HOLDEM, "omaha-holdem 2c7d9hJs3s AhAd KcQc", 'the line says "omaha-holdem"'),
        (Kind.HOLDEM, "short-deck-holdem 6c7d9hJsTs AhAd KcQc", "does not score"),
        (Kind.HOLDEM, f"AH AD | {BOARD} | KC QC", "first, last or labelled"),
        (Kind.HOLDEM, f"{BOARD} | AH AD | KC QC | 78", '"78" is not a card'),
        (Kind.HOLDEM, f"{BOARD} AH AD KC QC", "mark off each with |"),
        (Kind.SHOWDOWN, f"| {LOW} | {ACES}", "may follow an empty seat"),
        (Kind.SHOWDOWN, f"{LOW} - - {ACES}", "a divider or an empty seat"),
        (Kind.SHOWDOWN, "- | " * 29 + f"{LOW} | {ACES}", "31 seats"),
        (Kind.BEST, f"{LOW} ten", '"ten" is not a card'),
        (Kind.FIVE, LOW + " x" * 500, "more than 500 words"),
    ],
)
def test_a_rare_fault_is_given_its_reason(kind, line, cause):
    assert cause in reason(line, kind)


@pytest.mark.parametrize(
    "text",
    [
        f"{BOARD}  AH AD  KC QC",
        f"{BOARD} - AH AD - KC QC",
        f"Board,Hands\n{BOARD},AhAd KcQc",
        f"Board,River,Bo\n{BOARD},AH AD,KC QC",
        f"Ann,Middle,Bo\nAH AD,{BOARD},KC QC",
        f"board,card 1,card 2,card 1,card 2\n{BOARD},AH,AD,KC,QC",
        f"board,Ann,,Bo,\n{BOARD},AH,AD,KC,QC",
        f"{cells(BOARD)},,AH,AD,,KC,QC",
        json.dumps({"board": BOARD, "hands": ["AH AD", "KC QC"]}),
        json.dumps([[{"board": BOARD}, {"cards": "AH AD"}, {"cards": "KC QC"}]]),
    ],
)
def test_a_board_and_two_hands_may_be_laid_out_in_many_ways(text):
    assert named(text, Kind.HOLDEM) == [f"{BOARD} | AH AD | KC QC => Player 1 wins: One pair"]


def test_ten_numbered_columns_are_two_hands():
    header = ",".join(f"c{n}" for n in range(1, 11))
    [line] = named(f"{header}\n{cells(LOW)},{cells(ACES)}", Kind.SHOWDOWN)
    assert line == f"{LOW} | {ACES} => Player 2 wins: One pair"


@pytest.mark.parametrize("row", [f"JD {LOW}", f"JD,{cells(LOW)}"])
def test_initials_where_the_others_have_names_may_be_a_card(row):
    mark = row[2]
    text = "".join(f"{name}{mark}{LOW}\n" for name in ("Ann", "Bob", "Eve")) + row
    assert "may be a name or a card" in last_line(text, Kind.BEST).reason


def test_without_columns_an_empty_cell_may_be_a_seat():
    text = f"{LOW} | {ACES}\n" * 2 + f"{LOW},,{ACES}"
    assert "an empty cell before a hand" in last_line(text, Kind.SHOWDOWN).reason


def test_a_long_row_keeps_its_empty_seat():
    text = f"{LOW},{ACES},{KINGS}\n" * 2 + f"{LOW},,{KINGS},{ACES}"
    assert last_line(text, Kind.SHOWDOWN).showdown.positions == (0, 2, 3)


def test_each_of_many_short_boards_keeps_its_own_cards_for_the_odds():
    ranks = "23456789TJ"
    text = "".join(f"{rank}C {rank}D {rank}H | Ann: AH AD | Bo: KH KD\n" for rank in ranks)
    one_by_one = [next(read(line, Kind.HOLDEM)).unfinished for line in text.splitlines()]
    assert [problem.unfinished for problem in read(text, Kind.HOLDEM)] == one_by_one
    assert len({deal.board for deal in one_by_one}) == len(ranks)
