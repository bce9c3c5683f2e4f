import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from carrom.models import Game, Opponent, TakeBack
from carrom.rules import Setup
from tests.carrom.factories import GameFactory, reloaded, shoot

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
        ({"name": "Otter", "other_name": "otter", "opponent": "here"}, "Both players would be"),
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


def test_the_page_warns_of_a_penalty_and_shows_the_counts(heron, new_game):
    response = heron.get(new_game(played="6 1 4 1").get_absolute_url())
    assertContains(response, "Otter: The next miss costs a point.")
    assertContains(response, "Misses 2/3 · Fouls 1/3")
    assertContains(response, "Needs 6 more to win")
    assertContains(response, "7 black and 1 red left")


def test_a_draw_is_told_to_everyone_with_its_reason(client, new_game):
    response = client.get(new_game(played="2 2 2 2 1 3").get_absolute_url())
    assertContains(response, "<h1>The game is a draw")
    assertContains(response, "No coin is left, and Heron leads by only 2.")


@pytest.mark.parametrize("page", ["", "fragment/", "replay/"])
def test_names_stay_text(otter, new_game, page):
    game = new_game(names=("<script>{x}</script>", '"><b>'), on_screen=True)
    shoot(game)
    TakeBack(game).ask(otter.visitor, game.version)
    response = otter.get(game.get_absolute_url() + page)
    assertContains(response, "&lt;script&gt;{x}")
    assertNotContains(response, "<script>")
    assertNotContains(response, '"><b></')


def test_the_fragment_holds_only_the_latest_turns(otter, new_game, django_assert_max_num_queries):
    game = new_game(played="6 " * 39 + "3")
    with django_assert_max_num_queries(1):
        response = otter.get(f"{game.get_absolute_url()}fragment/")
    assert re.findall(r"<td>(\d+)</td>", response.text) == ["40", "39", "38", "37", "36"]
    assertContains(response, "<b>Heron</b> Red strike +3")


SHOT = {"position": 0, "angle": 0, "power": 50}


@pytest.mark.parametrize(
    ("choices", "route", "data", "refusal"),
    [
        ({}, "play", {"outcome": 1}, "It is Otter’s turn."),
        ({"on_screen": True}, "shoot", SHOT, "It is Otter’s turn."),
        ({"played": "1"}, "take-back", {}, "Only the player of the last turn"),
    ],
)
def test_the_other_player_cannot_act_for_the_first(
    otter, heron, new_game, choices, route, data, refusal
):
    game = new_game(**choices)
    assertContains(post(heron, game, route, **data), refusal)
    assert reloaded(game).version == game.version
    post(otter, game, route, **data)
    assert reloaded(game).version == game.version + 1


def test_a_player_cannot_accept_their_own_request_for_a_take_back(otter, heron, new_game):
    game = new_game(played="1")
    TakeBack(game).ask(otter.visitor, game.version)
    assertContains(post(otter, game, "take-back/answer", accept="on"), "Nobody has asked you")
    post(heron, game, "take-back/answer", accept="on")
    assert reloaded(game).turn_count == 0


def test_resigning_asks_first_and_only_for_the_seats_of_that_browser(otter, heron, new_game):
    game = new_game(names=("<b>", "Heron"))
    for answer in {}, {"confirmed": 1}:
        assertContains(post(heron, game, "resign", **answer), "Resign this game?")
    assert not reloaded(game).is_over
    post(heron, game, "resign", confirmed=2)
    assert (reloaded(game).winner, str(game.decisions.get())) == (1, "Heron resigned")
    assertContains(post(otter, game, "resign"), "The game is over.")


@pytest.mark.parametrize(("answer", "left"), [("black", (8, 1)), ("red", (9, 0))])
def test_a_defunct_coin_asks_which_it_was(otter, new_game, answer, left):
    game = new_game()
    assertContains(otter.get(game.get_absolute_url()), 'name="has_both"')
    assertContains(
        post(otter, game, "play", outcome=5, has_both=1), "Which coin flew off the board?"
    )
    post(otter, game, "play", outcome=5, has_both=1, confirmed=answer)
    assert (reloaded(game).match.black, reloaded(game).match.red) == left


def test_a_defunct_coin_asks_nothing_when_one_colour_is_left(heron, new_game):
    game = new_game(played="3")
    assertNotContains(heron.get(game.get_absolute_url()), "has_both")


def test_a_take_back_that_was_passed_over_is_not_news_after_a_later_one(otter, heron, new_game):
    game = new_game(played="1")
    post(otter, game, "take-back")
    post(heron, reloaded(game), "play", outcome=1)
    post(heron, reloaded(game), "take-back")
    assertNotContains(post(otter, reloaded(game), "take-back/answer", accept="on"), "declined")
    assert reloaded(game).turn_count == 1


@pytest.mark.parametrize(("query", "leaver"), [("", 2), ("?seat=1", 1)])
def test_two_people_at_one_device_can_part_onto_two(otter, heron, new_game, query, leaver):
    game = new_game(opponent=Opponent.SAME_DEVICE, played="1")
    heron.post(otter.get(game.url("seat-link") + query).context["offer"] + "take/")
    game = reloaded(game)
    assert (game.players_of(heron.visitor), game.players_of(otter.visitor)) == (
        [leaver],
        [3 - leaver],
    )
    assert game.needs_consent
