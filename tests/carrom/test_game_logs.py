"""Game files in which each entry follows its player."""

from io import BytesIO

import pytest

from carrom.rules.entries import Resignation, WrongInput
from carrom.rules.gamefile import read_game_file
from tabletop.core.refusals import Refusal
from tests.carrom.test_game_files import MENU, numbers, read


@pytest.mark.parametrize(
    ("text", "expected", "names"),
    [
        ("P1: Strike\nPlayer 2: 3\nplayer1:6\n2: MULTI_STRIKE 3", [1, 3, 6, 2], ("", "")),
        ("Otter: red strike\nHeron: None (so near)\nOTTER: 2", [3, 6, 2], ("Otter", "Heron")),
        ("first: 2\nOtter: 1\nHeron: 2", [1, 2], ("Heron", "Otter")),
        ("first: 2\nP2: 1\nP1: 2", [1, 2], ("", "")),
        ("name 1: Otter\nP1: 1\nHeron: 2\nOtter: 3", [1, 2, 3], ("Otter", "Heron")),
        ('"Otter (home):","Strike"\nHeron:,2,', [1, 2], ("Otter (home)", "Heron")),
        ("P1: 7\nP2: 1\nP1:abc\nP2: 2", [WrongInput("7"), 1, WrongInput("abc"), 2], ("", "")),
        ("Otter: missed\nHeron: 1\nOtter: 2", [WrongInput("missed"), 1, 2], ("Otter", "Heron")),
        ("Zoë: 1\nHeron: 2\nZoe\u0308: 3", [1, 2, 3], ("Zoë", "Heron")),
        ("Otter: 1\nOtter: resigns", [1, Resignation(1)], ("Otter", "")),
        ("P1: 1\nRESIGN 2", [1, Resignation(2)], ("", "")),
    ],
)
def test_a_log_gives_its_turns_and_its_players_names(text, expected, names):
    game = read(text)
    assert (numbers(game), game.names, game.notices) == (expected, names, [])


@pytest.mark.parametrize(
    "top", ["Club night", "Date: 3 May", "Player 1: Otter", "Score: 5 2", "Time: 12:30", MENU]
)
def test_a_log_may_have_notes(top):
    game = read(f"{top}\nP1: Strike\nP2: 2\nP2: wins the toss\nEnd")
    assert (numbers(game), len(game.notices)) == ([1, 2], 3)


@pytest.mark.parametrize(
    "text", ["Round: 1\n1 2", "Round: 1\n1\nRound: 2\n2", "1 2\nPlayer 1: 1\nPlayer 2: 2"]
)
def test_where_entries_have_no_player_a_line_with_a_colon_is_a_note(text):
    game = read(text)
    assert (numbers(game), game.names, len(game.notices)) == ([1, 2], ("", ""), text.count(":"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Otter: 1\nHeron: 1\nOter: 1", r'Line 3: "Oter" is not one of .*"Otter" and "Heron"'),
        ("P1: 1\nP2: 1\nOtter: 1", 'Line 3: "Otter" is not one of'),
        ("P1: 1\nP3: 1", 'Line 2: "P3" is not one of'),
        ("Otter: 1\nHeron: 1\nHeron: 1", 'Line 3: "Heron" is out of turn'),
        ("P1: 1\nP2 Strike\nP1: 1", 'Line 2: "P2 Strike" is not an outcome'),
        ("Table: 1\nP1: 1", 'Line 2: "P1" is out of turn. The turn before was by "Table"'),
        ("P2: 1\nP1: 1", 'Line 1: "P2" is out of turn.*"first: 2"'),
        ("P1: 1\nP2: 1 2", "Line 2: .* more than one entry"),
        ("P1: 1\nP2: 1\nStrike\nP2: 1", 'Line 3: "Strike" names no player'),
    ],
)
def test_a_log_that_does_not_alternate_between_two_players_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_log_is_held_to_the_first_player_that_overrides_the_files():
    game = read_game_file(BytesIO(b"first: 1\nP2: 1\nOtter: 2"), overrides={"first": 2})
    assert (numbers(game), game.names, game.setup().first) == ([1, 2], ("Otter", ""), 2)
