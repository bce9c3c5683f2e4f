from contextlib import suppress
from io import BytesIO
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from carrom.rules import Match, Outcome, Setup
from carrom.rules.entries import Move, Resignation, Step, WrongInput, read_answer
from carrom.rules.gamefile import read_game_file, write_game_file
from carrom.rules.playing import play_file
from tabletop.core.refusals import Refusal

MENU = "1. Strike\n2. Multistrike\n3. Red strike\n4. Striker strike\n5. Defunct coin\n6. None\n"
MISS = WrongInput("miss")


def read(text, encoding="utf-8"):
    return read_game_file(BytesIO(text.encode(encoding)))


def numbers(game):
    return [entry.outcome.value if isinstance(entry, Move) else entry for _, entry in game.entries]


@pytest.mark.parametrize("text", ["1", "01", " 1 ", "1.0", "1.", "+1", "１", "STRIKE", "1. strike"])
def test_a_strike_however_it_is_typed(text):
    assert read_answer(text) == Move(Outcome.STRIKE)


@pytest.mark.parametrize("text", ["red strike", "RED_STRIKE", "Red-Strike", "redstrike"])
def test_a_label_however_it_is_typed(text):
    assert read_answer(text) == Move(Outcome.RED_STRIKE)


@pytest.mark.parametrize(
    "text",
    ["0", "7", "-1", "1.5", "abc", "a1", "", "1.00000000000000000000000000000001", "nan", "1 2"],
)
def test_nothing_is_rounded_into_a_move(text):
    assert read_answer(text) == WrongInput(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 2,3;4\n5\t6", [1, 2, 3, 4, 5, 6]),
        ("strike, red strike striker  strike;Defunct coin multi strike", [1, 3, 4, 5, 2]),
        ("1, multistrike, 1, 3", [1, 2, 1, 3]),
        ("1 4 none 2", [1, 4, 6, 2]),
        ("\n# a comment\n1 # a good one\n,,,\n2", [1, 2]),
        ('"1","2"\n"Red strike",', [1, 2, 3]),
        ("3. Red strike\n6. None", [3, 6]),
        ("MULTI_STRIKE 3\nRED_STRIKE 1\nDEFUNCT_COIN BLACK", [2, 3, 5]),
        ("2 3", [2, 3]),
        ("1 abc 3", [1, WrongInput("abc"), 3]),
        ("0.5 2.1 1", [WrongInput("0.5"), WrongInput("2.1"), 1]),
        ("1\nabc\n1", [1, WrongInput("abc"), 1]),
        ("1\n#N/A\n1,#VALUE!,2", [1, WrongInput("#N/A"), 1, WrongInput("#VALUE!"), 2]),
        ("1 FORFEIT 1\nRESIGN 2", [1, 0, 1, Resignation(2)]),
        ("1 miss miss 2\nNone, Strke, None", [1, MISS, MISS, 2, 6, WrongInput("Strke"), 6]),
    ],
)
def test_lines_of_entries(text, expected):
    game = read(text)
    assert (numbers(game), game.notices) == (expected, [])


@pytest.mark.parametrize(
    "text", ["DEFUNCT_COIN RED", "5 red", "Defunct coin, Red", "Defunct coin (red)"]
)
def test_a_defunct_coin_can_be_the_red(text):
    assert read(text).entries == [(1, Move(Outcome.DEFUNCT_COIN, red=True))]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Outcome\n1", 1),
        ("1\nRound 2", 2),
        ("1\n\nPlayer 1 wins", 3),
        (f"{MENU}1", 1),
        (f"1\n{MENU}", 2),
        ("1\nred: 2", 2),
    ],
)
def test_a_note_is_skipped_with_a_notice(text, line):
    game = read(text)
    assert (numbers(game), [notice.line for notice in game.notices]) == ([1], [line])
    assert game.setup() == Setup()


def test_settings_come_before_the_first_entry():
    game = read("Black: 5\nred:2\nfirst: 2,,\nhouse rule: off\n1")
    assert game.setup() == Setup(black=5, red=2, first=2, house_rule=False)


@pytest.mark.parametrize(
    "text",
    [
        "2. Strike",
        "1 strike",
        "strike 2",
        "7,None",
        "1. Strike 2. None",
        "MULTI_STRIKE 3 NONE",
        "2. 6",
        "2. 3 4",
    ],
)
def test_a_line_with_two_readings_refuses_the_file(text):
    with pytest.raises(Refusal, match=r"Line 2: .* two readings: one turn, .* or two turns"):
        read(f"1\n{text}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("Only a title", "no entries"),
        ("black: many\n1", "Line 1: black must be a whole number"),
        ("first: 3\n1", "Line 1: The first player"),
        ("red: 1\nred: 2\n1", "Line 2: red is set twice"),
        ("%PDF-1.7", "PDF"),
        pytest.param("6" * (1024 * 1024 + 1), "1 MiB", id="large"),
        pytest.param("a note\n" * 10_001, "10,000 lines of notes", id="prose"),
    ],
)
def test_a_file_that_cannot_be_played_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_encodings_and_line_endings_change_nothing(encoding, ending):
    game = read(ending.join(["# café", "1\xa02", "Red strike"]), encoding)
    assert game.entries == [(2, Move(Outcome(1))), (2, Move(Outcome(2))), (3, Move(Outcome(3)))]


@pytest.mark.parametrize(
    ("text", "line", "label"),
    [
        ("Strike\nStricker strike\nRed strike\nNone\nMultistrike", 2, "Striker strike"),
        ("1\nRed strke", 2, "Red strike"),
        ("1\nRed strikes", 2, "Red strike"),
        ("1\nStrike red", 2, "Red strike"),
        ("1\n3. Red strke", 2, "Red strike"),
        ("1\nRed strke (lucky)", 2, "Red strike"),
        ("1\nRed strke, Strike", 2, "Red strike"),
        ("1 Red strke 2 3 1", 1, "Red strike"),
        ("1 Stricker strike 2", 1, "Striker strike"),
        ("1\nMULTI_STRKE 3", 2, "Multistrike"),
        ("1\nDefunct con red", 2, "Defunct coin"),
        ("1\nDefunct red", 2, "Defunct coin"),
        ("1\nDefunct red coin", 2, "Defunct coin red"),
        ("1\nMultistrike: 3", 2, "Multistrike"),
        ("1\n2) None", 2, "None"),
        ("1\nRed strike 👍", 2, "Red strike"),
        ("* Strike\n1", 1, "Strike"),
        ("Strke\n1", 1, "Strike"),
        ("Strike!\n1", 1, "Strike"),
        ("A title\nNoen\n1", 2, "None"),
        ("1\nRESING 2", 2, "RESIGN 1"),
        ("P1: Strike\nP2: Strke", 2, "Strike"),
        ("Otter: Strike\nHeron: Red strke", 2, "Red strike"),
    ],
)
def test_a_mistyped_label_is_refused_where_it_would_shift_the_turns(text, line, label):
    with pytest.raises(Refusal, match=f'Line {line}: .* If you meant "{label}"'):
        read(text)


@pytest.mark.parametrize("outcome", list(Outcome), ids=str)
def test_no_dropped_doubled_or_swapped_letter_moves_a_later_turn(outcome):
    label = outcome.label
    typos = {
        label[:at] + slip + label[at + 2 :]
        for at, (one, other) in enumerate(pairwise(label))
        for slip in (one, other, one + one + other, other + one)
    } - {"Strike strike"}  # That is two turns, rightly spelt.
    for typo, before in product(sorted(typos), ["", "6\n"]):
        with suppress(Refusal):
            assert len(read(f"{before}{typo}\n1").entries) == len(before.split()) + 2, typo


@pytest.mark.parametrize(
    "heading",
    [
        *("Strikes", "Red strikes", "Note", "Notes", "Name", "No.", "Score", "Series"),
        *("Clean Strike", "First strike", "Strike log", "Strike No", "Game One", "Strikes: 2"),
        "1) Strike",
    ],
)
def test_a_heading_is_no_typo(heading):
    game = read(f"{heading}\n1 2")
    assert (numbers(game), [notice.line for notice in game.notices]) == ([1, 2], [1])


def test_a_mistyped_word_among_entries_keeps_its_turn():
    assert numbers(read("1\nStrke\n2")) == [1, WrongInput("Strke"), 2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("None (nothing pocketed)", [6]),
        ("1\n3 [at last, at 12:30]", [1, 3]),
        ("Multistrike (3)\n4 (-1)\n3 (Red strike)", [2, 4, 3]),
        ("1 (lucky) 2 6 (so near)", [1, 2, 6]),
    ],
)
def test_a_remark_in_brackets_changes_nothing(text, expected):
    game = read(text)
    assert (numbers(game), game.notices) == (expected, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2 (Strike)", "two outcomes"), ("5 (not red)", "which coin"), ("1 5 (red) 1", "which coin")],
)
def test_a_remark_that_could_change_the_turn_refuses_the_file(text, cause):
    with pytest.raises(Refusal, match=f"Line 1: .*{cause}"):
        read(text)


@pytest.mark.parametrize("name", ["Otter", "Strike", "3", "No #1, Jr;", 'a "b" \\', "Élodie 🎯"])
def test_a_written_name_reads_back(name):
    game = read("".join(write_game_file(Setup(), [Move(Outcome.NONE)], names=["", name])))
    assert (game.names, numbers(game), game.notices) == (("", name), [6], [])


def test_a_name_is_cleaned_and_cut_to_what_a_seat_holds():
    game = read(f"name 1: Ot\u202eter\x1b\nName 2 = {'x' * 40}\n1")
    assert (game.names, [notice.line for notice in game.notices]) == (("Otter", "x" * 30), [2])


def test_entries_after_the_end_are_not_played():
    *steps, notice = play_file(read("3 6 2\n1 1"), Match.start())
    assert steps[-1].after.scores == (5, 0)
    assert (notice.line, notice.text) == (2, "the game had ended, so 2 entries were not played")


def test_a_written_game_reads_back():
    setup = Setup(black=0, red=4, first=2, house_rule=False)
    moves = [*map(Move, Outcome), Move(Outcome.DEFUNCT_COIN, red=True)]
    game = read("".join(write_game_file(setup, moves, resigned=1)))
    assert (game.setup(), [entry for _, entry in game.entries]) == (setup, [*moves, Resignation(1)])


words = st.sampled_from(
    ["1", "5", "2.", "red", "strike", "resign", "black:", "1e999", "#", ",", "\n", "\nP1:", "("]
) | st.sampled_from([")", "strke", "\nOtter:", "\nname 1:", '"', "{", "\nplayer,outcome\n"])


@given(st.binary(max_size=40) | st.lists(words | st.text(max_size=3)).map(" ".join).map(str.encode))
def test_any_bytes_are_refused_or_have_every_entry_played_or_reported(data):
    try:
        game = read_game_file(BytesIO(data))
        events = list(play_file(game, Match.start(game.setup())))
    except Refusal:
        return
    played = sum(isinstance(event, Step) for event in events)
    assert played == len(game.entries) or "not played" in events[-1].text
