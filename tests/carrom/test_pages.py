import csv
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from carrom.board import Coin, Layout
from carrom.display.story import Story, Summary
from carrom.models import Game, Opponent
from carrom.rules import Setup
from tests.carrom.factories import OTTER, GameFactory, play, reloaded, shoot

NEW_GAME = {"black": 9, "red": 1, "house_rule": "on"}


@pytest.fixture
def otter(new_client):
    return new_client()


@pytest.fixture
def heron(new_client):
    return new_client()


@pytest.fixture
def new_game(otter, heron):
    return lambda **choices: GameFactory(creator=otter.visitor, guest=heron.visitor, **choices)


def post(client, game, route, **data):
    data.setdefault("version", game.version)
    return client.post(f"{game.get_absolute_url()}{route}/", data, follow=True)


def downloaded(client, game, format):
    response = client.get(f"{game.get_absolute_url()}download/{format}/")
    return response.getvalue().decode("utf-8-sig")


def test_a_new_game_takes_its_choices_and_the_browser_remembers_the_name(otter):
    otter.post("/carrom/", {"name": " Öt\u202eter\n", "black": 5, "red": 2, "first": 2})
    game = Game.objects.get()
    assert (game.setup, str(game)) == (Setup(5, 2, 2, house_rule=False), "Ötter v Player 2")
    assertContains(otter.get("/carrom/"), 'value="Ötter"')


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"black": 0, "red": 0}, "at least one coin"),
        ({"black": "nine"}, "whole number"),
        ({"black": 99, "on_screen": 1}, "1 to 37 coins"),
        ({"black": 99, "opponent": "computer"}, "1 to 37 coins"),
        ({"name": "x" * 31}, "at most 30"),
    ],
)
def test_impossible_choices_name_the_cause(otter, choices, cause):
    assertContains(otter.post("/carrom/", NEW_GAME | choices), cause)
    assert not Game.objects.exists()


def test_a_waiting_game_can_become_a_game_on_one_device(otter):
    game = GameFactory(creator=otter.visitor, guest=None)
    assertContains(post(otter, game, "share-device"), "Otter’s turn")
    assert reloaded(game).players_of(otter.visitor) == [1, 2]


@pytest.mark.parametrize(
    ("who", "data", "message"),
    [
        ("otter", {"outcome": 1}, "It is Heron’s turn."),
        ("heron", {"outcome": 1, "version": 1}, "Your page was behind"),
        ("heron", {"outcome": 3}, "No red coin is left."),
        ("heron", {"outcome": 5, "red": "on"}, "No red coin is left."),
        ("heron", {"outcome": 0}, "Outcome: Select a valid choice"),
        ("heron", {"outcome": 1, "version": "x"}, "Version: Enter a whole number"),
        ("client", {"outcome": 1}, "Only a player can do that."),
    ],
)
def test_a_wrong_post_changes_nothing_and_says_why(request, new_game, who, data, message):
    game = new_game(played="3")
    response = post(request.getfixturevalue(who), game, "play", **data)
    assertContains(response, f'class="message error">{message}')
    assert (reloaded(game).version, game.turns.count()) == (game.version, 1)


def test_a_repeated_post_on_one_device_is_not_the_other_players_turn(otter, new_game):
    game = new_game(opponent=Opponent.SAME_DEVICE)
    post(otter, game, "play", outcome=1)
    assertContains(post(otter, game, "play", outcome=1), "Your page was behind")
    assert game.turns.count() == 1


@pytest.mark.parametrize(
    ("shot", "cause"),
    [
        ({"power": 101}, "100"),
        ({"position": -1.5}, "-1"),
        ({"angle": "nan"}, "Angle: Enter a number"),
        ({"angle": "left"}, "Angle: Enter a number"),
        ({"position": 0}, "coin"),
    ],
)
def test_an_impossible_shot_costs_no_turn(otter, new_game, shot, cause):
    game = new_game(on_screen=True)
    Game.objects.update(coins=Layout((Coin(1, False, 0, 250),)).to_json())
    response = post(otter, game, "shoot", **{"position": 1, "angle": 0, "power": 50} | shot)
    assert cause in str(*response.context["messages"])
    assert not game.turns.exists()


def test_the_page_warns_of_a_penalty_and_shows_the_counts(heron, new_game):
    response = heron.get(new_game(played="6 1 4 1").get_absolute_url())
    assertContains(response, "Otter: The next miss costs a point.")
    assertContains(response, "Misses 2/3 · Fouls 1/3")
    assertContains(response, "7 black and 1 red left")


def test_a_draw_is_told_to_everyone(client, new_game):
    assertContains(
        client.get(new_game(played="2 2 2 2 1 3").get_absolute_url()), "The game is a draw"
    )


def test_each_player_has_their_own_baseline_at_the_bottom(otter, heron, new_game):
    url = new_game(on_screen=True).get_absolute_url()
    assert [client.get(url).context["drawing"].rotation for client in (otter, heron)] == [0, 180]


@pytest.mark.parametrize("page", ["", "fragment/", "replay/", "resign/"])
def test_names_stay_text(otter, new_game, page):
    game = new_game(names=("<script>{x}</script>", '"><b>'), on_screen=True)
    shoot(game)
    game.ask_take_back(otter.visitor, game.version)
    response = otter.get(game.get_absolute_url() + page)
    assertContains(response, "&lt;script&gt;{x}")
    assertNotContains(response, "<script>")
    assertNotContains(response, '"><b></')


def test_the_fragments_queries_do_not_grow_with_the_game(
    otter, new_game, django_assert_num_queries
):
    game = new_game(played="6 " * 40)
    with django_assert_num_queries(3):
        otter.get(f"{game.get_absolute_url()}fragment/")


@pytest.mark.parametrize(("asked", "shown"), [("0", 0), ("2", 2), ("99", 3), ("-1", 3), ("²", 3)])
def test_the_replay_shows_the_turn_that_is_asked_for(client, new_game, asked, shown):
    response = client.get(f"{new_game(played='1 2 4').get_absolute_url()}replay/", {"turn": asked})
    assert response.context["replay"].number == shown


def test_the_summary_and_chart_leave_out_turns_that_were_taken_back(db):
    game = GameFactory(opponent=Opponent.SAME_DEVICE, played="1 6 2 4 3")
    game.ask_take_back(OTTER, game.version)
    play(game, "6 6 1")
    story = Story(game)
    assert story.summaries == [Summary("Otter", 4, 1, 0, 2), Summary("Heron", 0, 3, 2, 0)]
    assert [(mark.turn.number, mark.turn.penalty) for mark in story.chart.fouls()] == [
        (4, 0),
        (6, -1),
    ]


def test_csv_keeps_names_from_being_formulas_and_scores_as_numbers(client, new_game):
    game = new_game(names=("=1+1", "Heron"), played="4")
    [row] = csv.DictReader(downloaded(client, game, "csv").splitlines())
    assert (row["name"], row["outcome"], row["score_1"]) == ("'=1+1", "Striker strike", "-1")


def test_json_has_each_shot(client, new_game):
    game = new_game(on_screen=True)
    shoot(game, angle=2)
    [turn] = json.loads(downloaded(client, game, "json"))["turns"]
    assert (turn["shot"]["angle"], turn["shot"]["after"]) == (2, game.coins)


def test_a_downloaded_game_can_be_uploaded_and_played_on(client, otter, new_game):
    game = new_game(setup=Setup(5, 2, 2, house_rule=False), played="4 3 5")
    upload = SimpleUploadedFile("game.txt", downloaded(client, game, "text").encode())
    otter.post("/carrom/upload/", {"file": upload})
    copy = Game.objects.latest("pk")
    assert (copy.match, copy.obstacle_to_playing(otter.visitor)) == (game.match, None)
    assert copy != game


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "Choose a file"), (b"", "is empty"), (b"\x89PNG", "an image"), (b"6 " * 5001, "5,000")],
    ids=["missing", "empty", "image", "long"],
)
def test_an_upload_that_cannot_be_played_stores_nothing(otter, content, cause):
    files = {} if content is None else {"file": SimpleUploadedFile("game.txt", content)}
    assertContains(otter.post("/carrom/upload/", files), cause)
    assert not Game.objects.exists()
