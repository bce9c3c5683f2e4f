import json
import re
from io import BytesIO

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from carrom.display import replay
from carrom.display.story import Story
from carrom.models import Opponent, TakeBack
from carrom.models.imports import store_file
from carrom.rules.gamefile import read_game_file
from tests.carrom.factories import OTTER, GameFactory, play, shoot

pytestmark = pytest.mark.django_db


def page_at(client, game, turn=""):
    return client.get(f"{game.get_absolute_url()}replay/", {"turn": turn})


def listed(response):
    return [int(number) for number in re.findall(r'id="turn-(\d+)"', response.text)]


def script_data(response):
    return json.loads(re.search(r'id="replay-data"[^>]*>(.*?)</script>', response.text)[1])


def game_of_misses(count):
    return store_file(read_game_file(BytesIO(b"6 " * count)))


@pytest.mark.parametrize(
    ("asked", "heading", "words"),
    [
        ("0", "The start", "9 black and 1 red left."),
        ("2", "Turn 2 of 3", "Heron: Multistrike +2. 6 black and 1 red left."),
        *((asked, "Turn 3 of 3", "Otter: Striker strike -1.") for asked in ("", "99", "-1", "²")),
    ],
)
def test_the_replay_shows_the_turn_that_is_asked_for(client, asked, heading, words):
    response = page_at(client, GameFactory(played="1 2 4"), asked)
    assertContains(response, heading)
    assertContains(response, words)


@pytest.mark.parametrize("on_screen", [False, True])
def test_a_game_with_no_turns_has_a_replay_of_its_start(client, on_screen):
    response = page_at(client, GameFactory(on_screen=on_screen))
    assertContains(response, "The start")
    assert response.text.count("data-coin") == (10 if on_screen else 0)


def test_the_summary_and_chart_leave_out_turns_that_were_taken_back():
    game = GameFactory(opponent=Opponent.SAME_DEVICE, played="1 6 2 4 3")
    TakeBack(game).ask(OTTER, game.version)
    play(game, "6 6 1")
    story = Story(game)
    assert story.figures == [
        ("Coins pocketed", 4, 0),
        ("Misses", 1, 3),
        ("Fouls", 0, 2),
        ("Longest run", 2, 0),
    ]
    assert [mark.turn.number for mark in story.chart.fouls()] == [4, 6]


def test_links_lead_through_every_page_of_turns(client):
    game, seen, turn = game_of_misses(120), [], 0
    for _ in range(3):
        response = page_at(client, game, turn)
        seen += listed(response)
        turn, hidden = re.search(r'turn=(\d+)"( hidden)?>Later turns', response.text).groups()
    assert (seen, bool(hidden)) == (list(range(1, 121)), True)


def test_a_turn_taken_back_past_the_end_of_a_page_is_still_listed(client, monkeypatch):
    monkeypatch.setattr(replay, "TURNS_PER_PAGE", 2)
    game = GameFactory(opponent=Opponent.SAME_DEVICE, played="1 1 3")
    TakeBack(game).ask(OTTER, game.version)
    assertContains(page_at(client, game), "<b>Otter</b> Red strike +3")


def test_the_longest_game_has_a_light_page_that_holds_every_turn(client):
    game = game_of_misses(5_000)
    response = page_at(client, game, 2_500)
    assert len(response.content) < 200_000
    assert len(script_data(response)["rows"]) == 5_000
    ends = [line.split()[-1] for line in Story(game).chart.lines()]
    assert ends == [f"{Story(game).chart.right:.1f},{Story(game).chart.bottom:.1f}"] * 2


def test_a_page_holds_the_nearby_shots_and_the_rest_can_be_fetched(client, monkeypatch):
    monkeypatch.setattr(replay, "TURNS_PER_PAGE", 2)
    game = GameFactory(on_screen=True)
    for _ in range(6):
        shoot(game, power=10)
    assert sorted(script_data(page_at(client, game, 1))["shots"]) == list("01234")
    shots = client.get(f"{game.get_absolute_url()}replay/shots/3/").json()
    assert (sorted(shots), shots["6"]["after"]) == (["5", "6"], game.coins)


@pytest.mark.parametrize("page", ["0", "1", "9" * 30])
def test_a_page_that_has_no_shots_is_empty(client, page):
    game = GameFactory(played="1")
    assert client.get(f"{game.get_absolute_url()}replay/shots/{page}/").json() == {}


def test_a_name_cannot_end_the_scripts_data(client):
    response = page_at(client, GameFactory(names=("</script><b>", "Heron"), played="1"))
    assertNotContains(response, "</script><b>")
    assert script_data(response)["plays"][0]["name"] == "</script><b>"
