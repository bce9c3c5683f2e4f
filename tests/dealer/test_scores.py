import pytest
from pytest_django.asserts import assertContains

from dealer.display.score_pad import ScorePadView
from dealer.models import Custody, Dealing, Scoring
from dealer.rules import scores
from tabletop.core.refusals import Refusal
from tests.dealer.factories import PrivateTableFactory, log_of, move, post, reloaded

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return PrivateTableFactory(rounds=2)


def test_any_player_writes_or_mends_a_row_and_the_log_says_who(table):
    Scoring(table).write("north", 1, {"North": 3, "East": -5})
    Scoring(table).write("dealer", 2, {"North": 10})
    Scoring(table).write("east", 1, {"East": 5}, may_mend=True)
    pad = ScorePadView(reloaded(table))
    assert (pad.rows, pad.totals) == ([(1, [3, 5]), (2, [10, ""])], [13, 5])
    assert log_of(table, "watcher")[:3] == [
        "East mended the score for round 1: East 5 (was -5).",
        "The dealer wrote the score for round 2: North 10.",
        "North wrote the score for round 1: North 3, East -5.",
    ]


def test_points_stay_with_a_player_who_leaves(table):
    Scoring(table).write("north", 1, {"North": 3})
    move(table, "fold", 1)
    Custody(table).vacate(1)
    table.join("south", "South")
    pad = ScorePadView(reloaded(table))
    assert dict(zip(pad.names, pad.totals, strict=True)) == {"South": 0, "East": 0, "North": 3}


def test_the_row_to_write_is_the_last_rounds_until_it_is_written():
    table = PrivateTableFactory()
    move(table, "draw", 1)
    Dealing(table).redeal(table.version)
    for kind in "sort-by-suit", "draw":
        move(table, kind, 1)
        assert Scoring(table).round_to_write == 1
    Scoring(table).write("north", 1, {"North": 3})
    assert Scoring(table).round_to_write == 2


def test_a_round_that_was_dealt_again_unplayed_is_owed_no_score(table):
    assert Scoring(table).round_to_write == 2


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
    Scoring(table).write("north", 1, {"North": 3})
    with pytest.raises(Refusal, match="The pad is full"):
        Scoring(table).write("north", 2, {"North": 3})
    Scoring(table).write("north", 1, {"North": 4}, may_mend=True)
    Scoring(table).start_new_pad()
    Scoring(table).write("north", 2, {"North": 3})
    assert Scoring(reloaded(table)).pad.total("North") == 3


def test_writing_over_a_row_and_a_new_pad_each_ask_first(new_client):
    north = new_client()
    table = PrivateTableFactory(visitor=north.visitor, sitters=[north.visitor])
    post(north, table, "score", **{"points:North": 3})
    assertContains(post(north, table, "score", **{"points:North": 4}), "Round 1 says North 3.")
    assertContains(post(north, table, "new-pad"), "Yes, new score pad")
    assert Scoring(reloaded(table)).pad.total("North") == 3
    post(north, table, "score", confirmed="yes", **{"points:North": 4})
    assert Scoring(reloaded(table)).pad.total("North") == 4
    post(north, table, "new-pad", confirmed="yes")
    assert reloaded(table).scores == {}
