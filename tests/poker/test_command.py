import io
import json
import re
import subprocess
import sys

import pytest

from poker.models import HandFile
from tabletop import cli
from tests.sites import MANAGE

HANDS = "3H JS 3C 7C 5D\nJH 2C JD 2H 4C\n9H 9D 3S 9S 9C\n9C 3H 9S 9H 3S\n"
NAMED = """\
3H JS 3C 7C 5D => One pair
JH 2C JD 2H 4C => Two pair
9H 9D 3S 9S 9C => Four of a kind
9C 3H 9S 9H 3S => Full house
"""


@pytest.fixture
def poker(monkeypatch, capsys, tmp_path):
    """Runs the command beside a hands.txt. Gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hands.txt").write_text(HANDS)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["tabletop", "poker", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return cli.main(), *capsys.readouterr()

    return run


def test_files_and_standard_input_are_named_in_order(poker):
    assert poker("hands.txt") == poker(stdin=HANDS) == (0, NAMED, "")
    assert poker("hands.txt", "-", stdin="TS JS QS KS AS")[1] == (
        f"{NAMED}TS JS QS KS AS => Royal Flush\n"
    )


def test_an_invalid_line_is_reported_and_the_rest_are_named(poker):
    status, output, errors = poker(stdin=f"1H KS 9D 7C 2H\n{HANDS}")
    assert (status, output) == (1, NAMED)
    assert errors == (
        '<stdin>:1: "1H" is not a card: ranks are 2-9, T, J, Q, K, A (in "1H KS 9D 7C 2H")\n'
    )


def test_a_line_from_before_the_river_is_given_its_odds_command(poker):
    errors = poker("--holdem", stdin="2c 7d 9h | Ah Ad | 8s Td")[2]
    assert "(tabletop odds AHAD 8STD --board 2C7D9H)" in errors


def test_a_notice_is_no_failure(poker):
    status, _, errors = poker(stdin=f"My hands\n{HANDS}")
    assert status == 0
    assert errors.startswith("<stdin>:1: notice: Line 1 is skipped as a title")


def test_a_file_without_hands_fails(poker):
    status, output, errors = poker(stdin="")
    assert (status, output) == (1, "")
    assert "No hand was found" in errors


@pytest.mark.parametrize(
    ("path", "cause"), [("gone.txt", "No such file"), (".", "directory"), ("-", "a PDF")]
)
def test_an_unreadable_file_does_not_stop_the_others(poker, path, cause):
    status, output, errors = poker(path, "hands.txt", stdin="%PDF-1.7")
    assert (status, output) == (2, NAMED)
    assert cause in errors
    assert poker(path, "--format", "json", stdin="%PDF-1.7")[:2] == (2, "")


def test_a_files_contents_cannot_drive_the_terminal(poker):
    assert "\\x1b]0;title" in poker(stdin=f"{HANDS}AH \x1b]0;title KH")[2]


def test_the_kind_of_line_is_chosen_by_a_flag(poker):
    assert poker("--best", stdin="9h Ks 10s Jd Qc 6d 5c")[1] == "9H KS TS JD QC 6D 5C => Straight\n"
    line = "2H 3H 4H 5H 7C | AS AD 8C 9C JD"
    assert poker("--showdown", stdin=line)[1] == f"{line} => Player 2 wins: One pair\n"


def test_several_files_make_one_document(poker):
    assert len(json.loads(poker("hands.txt", "hands.txt", "--format", "json")[1])) == 8
    assert poker("hands.txt", "hands.txt", "--format", "csv")[1].count("line,cards") == 1


def test_a_summary_has_counts_alone(poker):
    assert poker("hands.txt", "--summary")[1].startswith("Royal Flush: 0\nStraight flush: 0\nFour")
    assert "\nFull house,1\n" in poker("hands.txt", "--summary", "--format", "csv")[1]
    counts = json.loads(poker("--summary", "--format", "json", stdin=f"{HANDS}AH")[1])
    assert (counts["Two pair"], counts["Flush"], counts["Invalid"]) == (1, 0, 1)


@pytest.mark.parametrize("flags", [[], ["--best"], ["--showdown"]])
def test_random_hands_are_a_valid_and_repeatable_file(poker, flags):
    _, hands, _ = poker("--random", "30", "--seed", "1", *flags)
    assert hands == poker("--random", "30", "--seed", "1", *flags)[1]
    assert hands != poker("--random", "30", "--seed", "2", *flags)[1]
    status, output, errors = poker(*flags, stdin=hands)
    assert (status, output.count("\n"), errors) == (0, 30, "")


@pytest.mark.parametrize("arguments", [["--seed", "1"], ["--random", "3", "hands.txt"]])
def test_flags_that_make_no_sense_together_are_refused(poker, arguments):
    status, output, errors = poker(*arguments)
    assert (status, output) == (2, "")
    assert "--random" in errors


@pytest.mark.django_db
def test_save_stores_the_file_and_prints_its_link(poker):
    status, output, _ = poker("--save", stdin=HANDS)
    hand_file = HandFile.objects.get()
    assert status == 0
    assert re.fullmatch(f"{NAMED}Saved at http://.*{hand_file.get_absolute_url()}\n", output)
    assert b"".join(hand_file.original()).decode() == HANDS


@pytest.mark.django_db
def test_the_link_does_not_spoil_a_json_document(poker):
    _, output, errors = poker("hands.txt", "--save", "--format", "json")
    assert len(json.loads(output)) == 4
    assert HandFile.objects.get(name="hands.txt").link in errors


def test_a_closed_pipe_ends_quietly():
    command = [*MANAGE, "poker", "--random", "10000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_check_reports_each_answer_that_differs(poker):
    status, output, errors = poker("--check", stdin=NAMED.replace("Two pair", "trips"))
    assert (status, output) == (1, NAMED)
    assert errors.startswith('<stdin>:2: expected "trips", but the answer is "Two pair"')
    assert errors.count("\n") == 1


def test_check_passes_only_if_there_are_answers_and_all_agree(poker):
    assert poker("--check", stdin=NAMED) == (0, NAMED, "")
    status, _, errors = poker("--check", "hands.txt")
    assert (status, "No line has an expected answer" in errors) == (1, True)


def test_a_wrong_answer_is_no_failure_unless_it_is_checked(poker):
    assert poker(stdin=NAMED.replace("Two pair", "trips")) == (0, NAMED, "")
