import csv
import json
import sys

import pytest

from tabletop import cli


@pytest.fixture
def odds(monkeypatch, capsys):
    """Runs the command. Gives its status, output and errors."""

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["tabletop", "odds", *arguments.split()])
        return cli.main(), *capsys.readouterr()

    return run


def test_each_hand_gets_a_line(odds):
    assert odds("AhAd KsKc") == (
        0,
        "AH AD: win 81.06% tie 0.38% equity 81.26%\nKS KC: win 18.55% tie 0.38% equity 18.74%\n",
        "",
    )


def test_json_has_the_counts_and_no_dead_card_is_forgotten(odds):
    _, output, _ = odds("AhKh --board 2h7hJc QsQc --dead 3h --dead 4h --format json")
    assert json.loads(output)[0] == {
        **{"cards": "AH KH", "wins": 452, "ties": 0, "boards": 903},
        **{"equity": 452 / 903, "exact": True, "margin": 0},
    }


def test_an_estimate_says_so_and_gives_its_margin(odds):
    status, output, errors = odds("JsJh QQ+,AK --format csv")
    rows = list(csv.DictReader(output.splitlines()))
    assert [(row["cards"], row["exact"]) for row in rows] == [
        ("JS JH", "false"),
        ("QQ+,AK", "false"),
    ]
    assert status == 0
    assert "An estimate from 250,000 random deals, within 0.2 points" in errors


def test_wrong_cards_are_refused_with_their_cause(odds):
    status, output, errors = odds("AhAd AhKc --format json")
    assert (status, output) == (2, "")
    assert "ace of hearts (AH) is given twice" in errors
