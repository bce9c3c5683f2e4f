import csv
import random
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from carrom import examples
from carrom.models import Game, Opponent, Turn
from tests.carrom.factories import OTTER, GameFactory, play, shoot

pytestmark = pytest.mark.django_db


@pytest.fixture
def games():
    return {
        "won": GameFactory(played="3 6 2"),
        "fouled": GameFactory(names=("Lynx", "Heron"), played="4 1 4 1 4"),
        "waiting": GameFactory(names=("Ibex", ""), guest=None),
    }


def listed(client, model, query):
    return list(client.get(f"/admin/carrom/{model}/?{query}").context["cl"].result_list)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("q=heron", ["fouled", "won"]),
        ("q=heron+lynx", ["fouled"]),
        ("q=%25", []),
        ("state__exact=waiting", ["waiting"]),
        ("result__exact=1", ["won"]),
        ("fouls=many", ["fouled"]),
        ("fouls=none", ["waiting", "won"]),
    ],
)
def test_games_can_be_searched_and_filtered(viewer_client, games, query, expected):
    assert listed(viewer_client, "game", query) == [games[name] for name in expected]


def test_the_date_hierarchy_offers_the_months_that_have_games(viewer_client, games):
    Game.objects.update(played_on=date(2020, 3, 9))
    Game.objects.filter(pk=games["won"].pk).update(played_on=date(2020, 7, 1))
    response = viewer_client.get("/admin/carrom/game/")
    assertContains(response, "March 2020", count=1)
    assertContains(response, "July 2020", count=1)


def test_fouls_are_listed_across_games(viewer_client, games):
    assert [turn.number for turn in listed(viewer_client, "foul", "q=lynx")] == [5, 3, 1]
    assert [turn.number for turn in listed(viewer_client, "turn", "penalty=fouls")] == [5]


def test_a_games_page_tells_the_whole_story(viewer_client):
    game = GameFactory(opponent=Opponent.SAME_DEVICE, played="4 1 4 1 4 3")
    game.ask_take_back(OTTER, game.version)
    response = viewer_client.get(f"/admin/carrom/game/{game.pk}/change/")
    for text in "<polyline", "-1 third miss", "-1 third foul", "<s>Red strike</s>":
        assertContains(response, text)


def test_a_turns_page_draws_the_board_after_it(viewer_client):
    game = GameFactory(on_screen=True)
    shoot(game)
    response = viewer_client.get(f"/admin/carrom/turn/{Turn.objects.get().pk}/change/")
    assertContains(response, "data-coin=", count=len(game.coins))


@pytest.mark.parametrize(
    ("action", "column", "expected"),
    [("export_games", "result", ["Player 1 won"]), ("export_turns", "score_1", ["3", "3", "5"])],
)
def test_chosen_games_are_exported(viewer_client, games, action, column, expected):
    chosen = {"action": action, "_selected_action": [games["won"].pk]}
    text = viewer_client.post("/admin/carrom/game/", chosen).getvalue().decode("utf-8-sig")
    assert [row[column] for row in csv.DictReader(text.splitlines())] == expected


@pytest.mark.parametrize("page", ["game/", "turn/", "foul/", "game/{pk}/change/"])
def test_queries_do_not_grow_with_rows(viewer_client, page):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert viewer_client.get(f"/admin/carrom/{page}".format(pk=game.pk)).status_code == 200
        return len(captured)

    game = GameFactory(played="4")
    few = queries()
    play(game, "6 " * 20)
    for _ in range(5):
        GameFactory(played="4 4")
    assert queries() == few


def test_examples_are_marked_and_include_a_game_on_screen():
    assert examples.create(random.Random(1), 6) == Game.objects.filter(is_example=True).count() == 6
    assert Turn.objects.filter(shot__isnull=False).exclude(taken_back_at=None).count() == 1
