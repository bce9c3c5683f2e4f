"""A press counts once, what cannot be undone asks first, and a room that has gone says so."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import include, path
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from carrom.models import Club, Game
from tabletop.models import PLAYER, Press, presses
from tabletop.web import errors
from tabletop.web import presses as web_presses
from tabletop.web.access import action
from tabletop.web.questions import ask_first
from tests.carrom.factories import GameFactory

CLUB = {"name": "Riverside", "players": "Otter\nHeron"}
SCRIPT = {"Tabletop-Fragment": "yes"}


@action(Game, PLAYER)
def throw_away(request, game):
    ask_first(request, f"Throw away {request.POST['what']}?", button="Throw away")
    game.discard("It was thrown away.", onward="/carrom/")
    return "/"


@action(Game, PLAYER)
def stand_up(request, game):
    with game.changing():
        game.seat(1).give_to(None, "")
    return "/"


urlpatterns = [
    path("throw/<token:link>/", throw_away),
    path("stand/<token:link>/", stand_up),
    path("", include("tabletop.urls")),
]
handler404 = errors.not_found


def hidden_fields_in(html):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', html))


def test_every_form_that_posts_carries_a_press():
    folder = Path(settings.TEMPLATES[0]["DIRS"][0])
    forms = [
        (template.name, form)
        for template in folder.rglob("*.html")
        for form in re.findall(r"<form\b.*?</form>", template.read_text(), re.S)
        if re.search(r'method="post"|post_to', form) and "admin" not in template.parts
    ]
    assert len(forms) > 30
    assert [name for name, form in forms if "{% press" not in form] == []


def test_a_repeat_is_led_where_the_first_press_led(new_client):
    client = new_client()
    shown = hidden_fields_in(client.get("/carrom/clubs/").text)
    for _ in range(2):
        response = client.post("/carrom/clubs/", CLUB | shown)
        assertRedirects(response, Club.objects.get().get_absolute_url())


@pytest.mark.parametrize(
    ("first", "second"),
    [({}, {}), ({"press": "a"}, {"press": "b"}), ({"press": "a"}, {"press": "a", "name": "Hill"})],
    ids=["no token", "another page", "other values"],
)
def test_another_press_is_no_repeat(client, db, first, second):
    client.post("/carrom/clubs/", CLUB | first)
    client.post("/carrom/clubs/", CLUB | second)
    assert Club.objects.count() == 2


def test_presses_at_one_moment_count_once(race, new_client):
    clients = [new_client() for _ in range(4)]
    posts = [lambda c=c: c.post("/carrom/clubs/", CLUB | {"press": "a"}).url for c in clients]
    assert race(*posts) == [Club.objects.get().get_absolute_url()] * 4


def test_a_repeated_move_is_not_told_that_its_page_was_behind(new_client):
    client = new_client()
    game = GameFactory(creator=client.visitor)
    move = {"version": game.version, "outcome": 1, "press": "a"}
    assertContains(client.post(game.url("play"), move, headers=SCRIPT), 'id="state"')
    assertNotContains(client.post(game.url("play"), move, follow=True), "behind")
    assert Game.objects.get().version == game.version + 1


@pytest.mark.urls(__name__)
@pytest.mark.parametrize("route", ["stand", "throw"])
def test_a_repeat_follows_a_press_that_gave_up_the_seat_or_deleted_the_room(new_client, route):
    client = new_client()
    url = f"/{route}/{GameFactory(creator=client.visitor).link}/"
    fields = {"what": "all", "confirmed": "yes"}
    for _ in range(2):
        assertRedirects(client.post(url, fields | {"press": "a"}), "/")
    assert client.post(url, fields | {"press": "b"}).get("Location") != "/"


def test_moves_at_one_moment_count_once(race, new_client):
    first, second = new_client(), new_client()
    second.cookies = first.cookies
    game = GameFactory(creator=first.visitor)
    url, move = game.url("play"), {"version": game.version, "outcome": 1, "press": "a"}
    posts = [lambda c=c: c.post(url, move, headers=SCRIPT) for c in (first, second)]
    assert not any("Tabletop-Message" in answer.headers for answer in race(*posts))
    assert Game.objects.get().version == game.version + 1


def test_a_refused_press_is_refused_again_with_its_reason(new_client):
    client = new_client()
    url = GameFactory(creator=client.visitor).url("play")
    for _ in range(2):
        response = client.post(url, {"version": 99, "outcome": 1, "press": "a"}, follow=True)
        assertContains(response, "Your page was behind")


def test_a_repeat_waits_only_so_long_for_the_first(client, db, monkeypatch):
    client.post("/carrom/clubs/", CLUB | {"press": "a"})
    Press.objects.update(led_to="")  # As a server that was killed would leave it.
    monkeypatch.setattr(web_presses, "WAIT_SECONDS", 0)
    response = client.post("/carrom/clubs/", CLUB | {"press": "a"})
    assertContains(response, "sent already", status_code=409)
    assert Club.objects.count() == 1


def test_old_presses_are_forgotten(db, monkeypatch):
    monkeypatch.setattr(presses, "FORGET_EVERY", 1)
    Press.objects.create(key="old", made_at=timezone.now() - timedelta(hours=1))
    Press.objects.claim("new")
    assert [press.key for press in Press.objects.all()] == ["new"]


@pytest.mark.urls(__name__)
class TestQuestions:
    @pytest.fixture
    def player(self, new_client):
        return new_client()

    @pytest.fixture
    def game(self, player):
        return GameFactory(creator=player.visitor)

    def test_a_question_is_shown_once_and_changes_nothing(self, player, game):
        asked = player.post(f"/throw/{game.link}/", {"what": "<b>all"}, follow=True)
        assertContains(asked, "Throw away &lt;b&gt;all?")
        assertNotContains(player.get(game.get_absolute_url()), "Throw away")
        assert Game.objects.exists()

    def test_a_yes_carries_it_out_and_the_link_then_says_what_happened(self, player, game):
        url = f"/throw/{game.link}/"
        asked = player.post(url, {"what": "all", "press": "a"}, headers=SCRIPT)
        assert "Tabletop-Message" in asked.headers
        answer = player.post(url, hidden_fields_in(asked.text) | {"confirmed": "yes"})
        assertRedirects(answer, "/")
        gone = player.get(game.get_absolute_url())
        assertContains(gone, "It was thrown away.", status_code=404)
        assertContains(gone, 'id="onward" class="button primary" href="/carrom/"', status_code=404)


def test_a_script_is_told_where_to_go_and_not_redirected(client, db):
    response = client.post("/carrom/clubs/", CLUB, headers=SCRIPT)
    assert response.status_code == 200
    assert response["Tabletop-Go"] == Club.objects.get().get_absolute_url()


def test_a_tab_from_an_earlier_release_is_given_the_answer_on_which_it_reloads(client, db):
    url = GameFactory().url("events")
    assert client.get(url, headers=SCRIPT).status_code == 200
    assert client.get(url, headers={"HX-Request": "true"}).status_code == 404
