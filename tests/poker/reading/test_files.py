import io
import subprocess
import sys

import pytest

from poker.reading.layout.settling import MAX_TITLES
from poker.rules import Kind, UnreadableFile, read
from tests.poker.reading.outcomes import outcomes
from tests.sites import CHECKOUT

HAND = "AH KD TS 2C 7H"
CELLS = HAND.replace(" ", ",")


def test_an_invalid_line_does_not_stop_the_others():
    assert outcomes(f"{HAND}\nAH\n\nhello\n{HAND}") == [
        (1, HAND),
        (2, "invalid"),
        (4, "invalid"),
        (5, HAND),
    ]


@pytest.mark.parametrize(
    "line", ["", " \t", ",,,,", '"";""', "# note", '"# a, note",,', "sep=;", "```text", "|---|"]
)
def test_a_line_with_nothing_to_say_is_passed_over(line):
    assert outcomes(f"{line}\n{HAND}\n{line}\n") == [(2, HAND)]


def test_a_line_of_only_a_conjunction_is_invalid():
    assert outcomes(f"{HAND}\nand\n&") == [(1, HAND), (2, "invalid"), (3, "invalid")]


def test_a_comment_that_holds_a_hand_gets_a_notice():
    assert outcomes(f"# {HAND}\n# not AH\n#1,{CELLS}") == [(1, "notice"), (3, "notice")]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Friday night at the club", HAND),
        ("Friday, hand 1,,,,", CELLS),
        ("C1,C2,C3,C4,C5", CELLS),
        ("C1 C2 C3 C4 C5", HAND),
        ("0,1,2,3,4", CELLS),
        ("1st card,2nd card,3rd card,4th card,5th card", CELLS),
        ("S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,CLASS", "1,1,3,13,2,10,4,2,1,7,0"),
        ("id,S1,C1,S2,C2,S3,C3,S4,C4,S5,C5", "3,1,1,3,13,2,10,4,2,1,7"),
        ("Player;Card 1;Card 2;Card 3;Card 4;Card 5", f"JD;{HAND.replace(' ', ';')}"),
        ("Hand,card_1,card_2,card_3,card_4,card_5", f"H2,{CELLS}"),
        ("name,hand,note", f'Jo,"{CELLS}","as dealt, 7X"'),
        ("Name,Cards,,,,,Note", f"Al,{CELLS},7X"),
        ("Spieler\tKarten", f"Jo\t{HAND}"),
        ("Spieler\tKarten", f"JD\t{HAND}"),
        ("Hand,First,Second,Third,Fourth,Fifth", f"1,{CELLS}"),
        ("| Who | Cards |", f"| Ty | {HAND} |"),
        ("id,cards", CELLS),
    ],
)
def test_a_header_is_skipped_with_a_notice_and_names_the_columns(header, row):
    assert outcomes(f"{header}\n{row}\n") == [(1, "notice"), (2, HAND)]


def test_a_header_may_call_its_first_column_by_a_hash():
    assert outcomes(f"#,name,cards\n1,Jo,{HAND}") == [(1, "notice"), (2, HAND)]


@pytest.mark.parametrize("row", ["Jo,AH,KD,TS,2C,7X,", "Jo,AH,KD,TS,2C,,7H", f"Jo,{CELLS},x,3H"])
def test_a_header_does_not_hide_a_mistake(row):
    assert outcomes(f"name,c1,c2,c3,c4,c5,note\n{row}")[1] == (2, "invalid")


def test_best_five_takes_cards_from_columns_of_any_name():
    text = "name,hole,flop,fourth,fifth,remark\nJD,AH KD,TS 2C 7H,8H,9H,as dealt"
    assert outcomes(text, Kind.BEST)[1] == (2, f"{HAND} 8H 9H")


def test_best_five_takes_no_initials_from_beside_a_column_of_cards():
    assert outcomes(f"who,cards\nJD,{HAND}", Kind.BEST)[1] == (2, HAND)


@pytest.mark.parametrize(
    "line",
    ["AH KD", "My AH hands", "1X 2Y 3Z 4W 5V", "C2 C3 C4 C5 C5", "Ed: 4H8H5SXXKS", f'"{HAND}":'],
)
def test_a_mistyped_first_hand_is_not_taken_for_a_title(line):
    assert outcomes(f"{line}\n{HAND}") == [(1, "invalid"), (2, HAND)]


def test_prose_is_not_all_titles():
    results = [outcome for _, outcome in outcomes("some words\n" * 100)]
    assert results == ["notice"] + ["invalid"] * (100 - MAX_TITLES)


def test_joined_files_may_repeat_their_header():
    assert [outcome for _, outcome in outcomes(f"id,cards\n1,{HAND}\n" * 2)] == [
        "notice",
        HAND,
        HAND,
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n "hands": [\n  "AH KD TS 2C 7H"\n ]\n}', "JSON, but no hand"),
        ("%PDF-1.7", "a PDF"),
        (f"{HAND}\n" * 1000 + "x" * 70_000, "Line 1,001 is too long"),
    ],
    ids=lambda value: value[:20],
)
def test_another_kind_of_file_gets_one_message(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        list(read(text))


def test_a_long_invalid_line_is_shortened():
    [_, problem] = read(f"{HAND}\nAH KD {'x' * 5000} TS")
    assert len(problem.text) + len(problem.reason) < 400


def test_a_file_opened_as_text_is_refused_with_advice():
    with pytest.raises(TypeError, match="binary mode"):
        list(read(io.StringIO(HAND)))


def test_the_command_and_the_rules_import_no_django():
    code = (
        "import sys; from tabletop.cli import dispatch; dispatch(['', 'poker']);"
        "print('django' in sys.modules)"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], input=HAND, capture_output=True, text=True, cwd=CHECKOUT
    )
    assert result.stdout == f"{HAND} => High card\nFalse\n"
