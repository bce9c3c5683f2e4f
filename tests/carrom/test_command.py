import subprocess

import pytest

from tests.sites import MANAGE

PROMPT = """\
Player {}: Choose an outcome from the list below
1. Strike
2. Multistrike
3. Red strike
4. Striker strike
5. Defunct coin
6. None
>
"""


def carrom(*arguments, typed=b""):
    result = subprocess.run([*MANAGE, "carrom", *arguments], input=typed, capture_output=True)
    return result.returncode, result.stdout.decode(), result.stderr.decode()


@pytest.fixture
def game_file(tmp_path):
    def write(text):
        (tmp_path / "game.txt").write_text(text)
        return str(tmp_path / "game.txt")

    return write


@pytest.mark.parametrize("typed", [b"1\n2\n1\n3\n", "1\r\n2\r\n1\r\n3".encode("utf-16")])
def test_the_console_text_to_the_letter(typed):
    assert carrom(typed=typed) == (
        0,
        f"{PROMPT.format(1)}Player 1 scored +1: Strike +1. Now 1 : 0\n"
        f"{PROMPT.format(2)}Player 2 scored +2: Multistrike +2. Now 1 : 2\n"
        f"{PROMPT.format(1)}Player 1 scored +1: Strike +1. Now 2 : 2\n"
        f"{PROMPT.format(2)}Player 2 scored +3: Red strike +3. Now 2 : 5\n"
        "Player 2 has won... Exiting System!\n"
        "Score: Player 1: 2 Player 2:5\n",
        "",
    )


def test_wrong_input_forfeits_and_says_why_without_driving_the_terminal():
    status, out, err = carrom(typed=b"\n3\n3\n6\n\x1b[2J\xff\n")
    assert status == 1
    assert out.endswith("The game is unfinished.\nScore: Player 1: -1 Player 2:3\n")
    assert "An empty answer is not an outcome" in err
    assert "No red coin is left. Player 1 forfeits" in err
    assert "\\x1b[2J" in err


def test_a_file_is_played_without_menus(game_file):
    path = game_file("A title\n2 2 2 2 1 3")
    status, out, err = carrom(path)
    assert (status, err) == (0, f'{path}:1: skipped a note: "A title"\n')
    assert out.endswith("The game is a draw... Exiting System!\nScore: Player 1: 5 Player 2:7\n")
    assert "Choose" not in out


def test_a_log_is_played_and_says_who_is_who(game_file):
    path = game_file("Otter: 3\nHeron: None\nOtter: Multistrike")
    status, out, err = carrom(path, "--first", "2")
    assert (status, err) == (0, f"{path}: Player 1 is Heron\n{path}: Player 2 is Otter\n")
    assert out.endswith("Player 2 has won... Exiting System!\nScore: Player 1: 0 Player 2:5\n")


def test_a_mistyped_label_plays_nothing(game_file):
    status, out, err = carrom(game_file("Strike\nStricker strike\nRed strike\nNone\nMultistrike"))
    assert (status, out) == (2, "")
    assert 'Line 2: "Stricker strike" is not an outcome. If you meant "Striker strike"' in err


def test_flags_override_the_files_settings_and_say_so(game_file):
    _, out, err = carrom(game_file("black: 1\n4 1 4 1 4"), "--black", "9", "--house-rule", "off")
    assert out.endswith("Score: Player 1: -4 Player 2:2\n")
    assert "--black overrides" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt: No such file"),
        (["--red", "-1"], "0 to 999"),
        (["--save"], "file"),
    ],
)
def test_what_cannot_be_played_exits_with_2(arguments, cause):
    status, out, err = carrom(*arguments)
    assert (status, out) == (2, "")
    assert cause in err
