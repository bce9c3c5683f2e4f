"""A line is skipped only if it cannot be a turn. Any other is played, or refuses the file."""

import io
import random
from argparse import Namespace
from contextlib import suppress
from itertools import product

import pytest

from carrom import command
from carrom.rules import Match, Outcome, Refusal, scoring
from carrom.rules.entries import Move, Resignation, Step
from carrom.rules.narration import explain, in_plain_words
from carrom.rules.playing import play_file
from tests.carrom.test_game_files import MENU, numbers, read


def scores(text):
    game = read(text)
    steps = [step for step in play_file(game, Match.start(game.setup())) if isinstance(step, Step)]
    return steps[-1].after.scores


@pytest.fixture
def console(monkeypatch, capsys):
    """What the console prints for these answers, which a terminal would also show."""

    def run(answers, *, echo=False, **flags):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{it}\n" for it in answers)))
        unset = dict.fromkeys(["file", "save", "black", "red", "first", "house_rule"])
        command.run(Namespace(**unset | flags))
        printed = capsys.readouterr().out
        for answer in filter(None, answers) if echo else ():
            printed = printed.replace(">\n", f">{answer}\n", 1)
        return printed

    return run


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Miss\nStrike\nMiss\nRed strike\nMiss\nStrike", (-1, 5)),
        ("Strike\nnothing pocketed\nNone\nRed strike\nNone\nMultistrike", (1, 5)),
        ("Round 1: 1 6\nRound 2: 3 4\nRound 3: 2", (6, -1)),
        ("Turn 1: Otter: Strike\nTurn 2: Heron: 3", (1, 3)),
        ("Otter: Strike +1\nHeron: miss\nOtter: Red strike +3", (4, 0)),
        ("Strike\n\x1b[1;32mMultistrike\x1b[0m", (1, 2)),
        ("Red strike [at 12:30]\nStrike", (3, 1)),
        ("Miss (so near)\nStrike", (0, 1)),
        ("Strike Miss\nMiss, Red strike", (1, 3)),
    ],
)
def test_what_plainly_stands_for_a_turn_is_played(text, expected):
    assert scores(text) == expected


@pytest.mark.parametrize(
    "line",
    [
        *("Double strike", "Striker pocketed", "Red strike - great shot", "3 x", "no coin"),
        *("he missed again", "Otter: 3", "a bad foul", "Otter Heron 3 6 2", "Otter: 1 3 2"),
        *("Otter 1 3 2", "1 5 red 2", "1 Double strike 2", "1 2 nice shot 3 4", "Noen Noen"),
        *("skipped his go", "took a penalty", "Round 2: Nane", "1:6"),
    ],
)
def test_a_line_that_may_hold_a_turn_is_never_skipped_among_the_turns(line):
    with pytest.raises(Refusal, match=r"Line 2: .* is not an outcome"):
        read(f"2\n{line}\n1")


@pytest.mark.parametrize(
    "line",
    [
        *("Double strike", "Foul", "Red strike - great shot", "P1: Strike", "Otter: 1 3 2"),
        *("NONE NcNE", "STRIKE;MULTIS1RIKE", "kultistrike (so near) None (so near)"),
        *("Round 1: Red strke", "Turn 1 3 6", "Red s(rike"),
    ],
)
def test_a_line_that_is_little_but_turns_is_no_title(line):
    with pytest.raises(Refusal, match=r"Line 1: .* is not an outcome"):
        read(f"{line}\n6 4")


def test_a_row_of_turns_for_each_player_is_refused():
    with pytest.raises(Refusal, match=r"Line 1: .* is not an outcome"):
        read("Otter: 1 3 2\nHeron: 6 4")


@pytest.mark.parametrize(
    "line",
    [
        *("tea break", "Round 2", "Round 2 of 3", "Player 1 is back", "Score: 1 2", "Turn 3"),
        *("well done, you", "Round two", "Otter's turn", "Player 2 turn", "Next turn"),
        *("back in five", "one more game", "your turn now"),
    ],
)
def test_a_line_with_nothing_of_a_turn_is_skipped_anywhere(line):
    game = read(f"1\n{line}\n2")
    assert (numbers(game), [notice.line for notice in game.notices]) == ([1, 2], [2])


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1 2\nNo black coins were lost", (1, 2)), ("3 6 2\nDouble strike\n1 1", (5, 0))],
)
def test_a_line_that_no_played_turn_follows_is_skipped(text, expected):
    assert scores(text) == expected


def test_no_slip_in_a_turn_moves_a_later_one():
    rng = random.Random(1)
    for outcome, before in product(Outcome, ["", "6\n"]):
        label = outcome.label
        for at, dropped, key in product(range(len(label)), (0, 1), rng.sample("aeks x3", 3)):
            typo = label[:at] + key + label[at + dropped :]
            if typo.split() == ["Strike", "strike"]:  # That is two turns, rightly spelt.
                continue
            with suppress(Refusal):
                assert len(read(f"{before}{typo}\n1").entries) == len(before.split()) + 2, typo


@pytest.mark.parametrize("echo", [False, True])
def test_the_consoles_transcript_is_that_game(console, echo):
    game = read(console(["5 red", "abc", "4", "1", "4", "RESIGN 1"], echo=echo, first=2))
    assert numbers(game) == [5, 0, 4, 1, 4, Resignation(1)]
    assert (game.entries[0][1].red, game.setup().first, game.notices) == (True, 2, [])


@pytest.mark.parametrize("prompt", [">", "> ", ">\n"])
def test_answers_with_no_reports_are_that_game(prompt):
    asked = "Player {}: Choose an outcome from the list below\n" + MENU + prompt + "{}\n"
    text = "".join(asked.format(*turn) for turn in [(1, 3), (2, 6), (1, 2)])
    assert scores(f"{text}Player 1 has won... Exiting System!") == (5, 0)


def test_a_transcript_of_another_set_up_is_refused_until_it_is_given(console):
    printed = console("46464", house_rule="off")
    with pytest.raises(Refusal, match="the score is -4 : 0, but the turns give -5 : 0"):
        read(printed)
    assert scores(f"house rule: off\n{printed}") == (-4, 0)


def test_a_turn_in_plain_words_reads_back():
    moves = [*map(Move, scoring.MENU), Move(Outcome.DEFUNCT_COIN, red=True)]
    for move, *penalties in product(moves, [False, True], [False, True]):
        assert read(in_plain_words(move.outcome, move.red, *penalties)).entries == [(1, move)]


def test_rows_copied_from_the_replay_are_that_game():
    game = read("1\tOtter Red strike +3\t3 : 0\n2\tRed Heron Striker strike -1 foul\t3 : -1")
    assert (numbers(game), game.names) == ([3, 4], ("Otter", "Red Heron"))


def test_every_explanation_of_a_turn_reads_back():
    for outcome, *penalties in product(Outcome, [False, True], [False, True]):
        for red in {False, outcome is Outcome.DEFUNCT_COIN}:
            assert read(explain(outcome, red, *penalties)).entries == [(1, Move(outcome, red))]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Round,Otter,Heron\n1,3,6\n2,2,6", ("Otter", "Heron")),
        ("Club night\n#;Otter;Heron;Notes\n1;3;6;at last\n2;2;;\nTotal;5;0", ("Otter", "Heron")),
        ("|Round|P1|P2|\n|---|---|---|\n|1|Red strike|None|\n|2|2||", ("", "")),
        ("Turn,Player,Outcome\n1,Otter,Red strike\n2,Heron,6\n3,Otter,2", ("Otter", "Heron")),
        ("Outcome\tPlayer\n3\t1\n6\t2\n2\t1", ("", "")),
        ("Otter,Round,Heron\n3,1.0,6\n2,2.0,", ("Otter", "Heron")),
        ("Turn,Result\n1,3\n2,6\n3,2", ("", "")),
    ],
)
def test_a_sheet_is_played_without_its_counting_column(text, names):
    assert (scores(text), read(text).names) == ((5, 0), names)


@pytest.mark.parametrize(
    "text",
    [
        "Otter,Heron\n3,6\n2,",
        "Otter,Heron,Notes\n3,6,\n2,6,",
        "Outcome,Comment\n3,\n6,\n2,",
        "Friday club night\n3 6 2\n1 1 1",
        "# Rd,Otter,Heron\n3,6,2\n1,1,1",
    ],
)
def test_rows_that_give_the_turns_in_order_are_played_under_any_heading(text):
    assert scores(text) == (5, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Round Otter Heron\n1 3 6\n2 2 6", "could count the rows"),
        ("Round,1,2\n1,3,6\n2,2,6", "could count the rows"),
        ("Runde;Anna;Jürgen\n1;3;6\n2;2;6", "Line 1 heads a table"),
        ("Friday\n,Otter,Heron\n1,3,6\n\n2,2,", "Line 2 heads a table"),
        ("Rd Otter Heron\n1 3 6\n2 2 6", "Line 1 heads a table"),
        ("Otter,Pts,Heron,Pts\n3,3,1,1\n2,2,1,1", "Line 1 heads a table"),
        ("Shot,Outcome\n1,3\n2,6\n3,2", "Line 1 heads a table"),
        ("Otter,Heron\n1,\n1,3\n6,2", "Line 1 heads a table"),
        ("Turn,Outcome\n1,3\n2,\n3,2", "Line 4: 3 follows 1"),
        ("Round,Otter,Heron\n1,3,\n2,2,6", 'Line 3: "Otter" is out of turn'),
        ("Round,Otter,Heron,Stoat\n1,3,6,1", "which columns"),
        ("Turn,Player,Outcome\n1,Otter,", "no turns under the header"),
        ("Round, final\n1,2,3", "Line 2: this has more cells"),
        ("Turn,Player,Outcome\n1,Otter,a fine one\n2,Heron,1", "Line 2: .* not an outcome"),
        ("Turn,Player,Outcome,Red\n1,1,Defunct coin,yes", '"taken_back" is missing'),
    ],
)
def test_a_sheet_with_two_readings_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_two_players_of_one_name_are_told_apart():
    game = read("name 1: Otter\nname 2: otter\n3 6 2")
    assert (numbers(game), game.names) == ([3, 6, 2], ("Otter (1)", "otter (2)"))
    assert "one name" in game.notices[0].text
