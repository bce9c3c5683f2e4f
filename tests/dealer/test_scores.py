import pytest
from pytest_django.asserts import assertContains

from dealer.display.score_pad import ScorePadView
from dealer.rules import scores
from tabletop.core.refusals import Refusal
from tests.dealer.factories import PrivateTableFactory, log_of, move, post, reloaded

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return PrivateTableFactory(rounds=2)


def test_any_player_writes_or_mends_a_row_and_the_log_says_who(table):
    table.write_score("north", 1, {"North": 3, "East": -5})
    table.write_score("dealer", 2, {"North": 10})
    table.write_score("east", 1, {"East": 5})
    pad = ScorePadView(reloaded(table))
    assert (pad.rows, pad.totals) == ([(1, [3, 5]), (2, [10, ""])], [13, 5])
    assert log_of(table, "watcher")[:3] == [
        "East mended the score for round 1: East 5 (was -5).",
        "The dealer wrote the score for round 2: North 10.",
        "North wrote the score for round 1: North 3, East -5.",
    ]


def test_points_stay_with_a_player_who_leaves(table):
    table.write_score("north", 1, {"North": 3})
    move(table, "fold", 1)
    table.vacate("dealer", 1)
    table.join("south", "South")
    pad = ScorePadView(reloaded(table))
    assert dict(zip(pad.names, pad.totals, strict=True)) == {"South": 0, "East": 0, "North": 3}


def test_just_after_a_deal_the_row_to_write_is_the_last_rounds(table):
    assert ScorePadView(table).round_to_write == 1
    move(table, "draw", 1)
    assert ScorePadView(table).round_to_write == 2


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"round": 2, "points:North": "1"}, "only for a round that has begun"),
        ({"points:North": ""}, "at least one player"),
        ({"points:North": "1.5"}, "Enter a whole number"),
        ({"points:North": "100000"}, "less than or equal to 99999"),
        ({"points:West": "1"}, "The players have changed"),
    ],
)
def test_a_bad_row_gets_its_cause(new_client, values, reason):
    north = new_client()
    table = PrivateTableFactory(sitters=[north.visitor])
    assertContains(post(north, table, "score", **values), reason)
    assert reloaded(table).scores == {}


def test_a_full_pad_can_be_mended_or_started_again(table, monkeypatch):
    monkeypatch.setattr(scores, "MAX_ROWS", 1)
    table.write_score("north", 1, {"North": 3})
    with pytest.raises(Refusal, match="The pad is full"):
        table.write_score("north", 2, {"North": 3})
    table.write_score("north", 1, {"North": 4})
    table.start_new_pad("dealer", table.version)
    table.write_score("north", 2, {"North": 3})
    assert reloaded(table).score_pad.total("North") == 3
