"""The admin's view of tables with a referee."""

import pytest
from pytest_django.asserts import assertContains

from dealer.models import Round
from dealer.rules.games import GAMES
from tests.dealer.factories import RefereedTableFactory, TableFactory, play_out

TABLES = "/admin/dealer/dealingsession/"


def listed(client, **query):
    return list(client.get(TABLES, query).context["cl"].result_list)


def test_tables_are_listed_by_game_and_by_player(admin_client):
    free = TableFactory(private=True, sitters=("north", "east"))
    hearts = RefereedTableFactory(started=False)
    assert listed(admin_client, game_key__exact="hearts") == [hearts]
    assert listed(admin_client, has_referee__exact=0) == [free]
    assert listed(admin_client, player="North") == [hearts, free]
    assert listed(admin_client, player="East") == [free]
    assertContains(admin_client.get(TABLES), 'href="?player=East"')


@pytest.mark.parametrize(
    ("name", "has_won"), [("Anna", True), ("Bo", True), ("Ann", False), ("%", False)]
)
def test_a_table_is_listed_under_each_of_its_winners(admin_client, name, has_won):
    table = TableFactory(rounds=1)
    result = {"names": ["Anna", "Ann", "Bo"], "winners": [1, 3]}
    Round.objects.update(winners="Anna and Bo", result=result)
    assert listed(admin_client, winner=name) == [table] * has_won
    assertContains(admin_client.get(TABLES), 'href="?winner=Bo"')


def test_a_round_shows_its_actions_and_scores(admin_client):
    table = RefereedTableFactory(game=GAMES["euchre"])
    play_out(table)
    round = table.rounds.get()
    (_, points, why, _), *_ = round.result["scores"]
    for path in (f"{TABLES}{table.pk}/change/", f"/admin/dealer/round/{round.pk}/change/"):
        page = admin_client.get(path)
        assertContains(page, why)
        assertContains(page, "took the trick.", count=5)
    assertContains(admin_client.get("/admin/dealer/round/"), f": {points}, ")
