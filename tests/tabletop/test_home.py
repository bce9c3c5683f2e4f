import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tabletop.models import record_models
from tests.carrom.factories import GameFactory


def test_the_home_page_lists_only_this_browsers_records(people, records):
    def listed(role):
        text = people[role].get("/").text
        return [label for label, record in records.items() if record.link in text]

    assert listed("creator") == ["poker", "dealer", "carrom", "clubs"]
    assert listed("other player") == ["dealer", "carrom"]
    assert listed("watcher") == []


def test_a_player_hides_a_game_from_their_own_list_only(people, records):
    game = records["carrom"]
    assertNotContains(
        people["creator"].post(game.url("hide"), follow=True), game.get_absolute_url()
    )
    assertContains(people["other player"].get("/"), game.link)
    assertContains(people["creator"].get(game.get_absolute_url()), "Your turn")


def test_older_records_are_a_link_away(new_client):
    client = new_client()
    oldest, *_ = GameFactory.create_batch(6, creator=client.visitor, played="3 6 2")
    assertNotContains(client.get("/"), oldest.link)
    assertContains(client.get("/"), "/mine/carrom/games/")
    assertContains(client.get("/mine/carrom/games/"), oldest.link)


def test_each_visit_renews_a_long_lived_cookie_that_is_stored_only_as_a_hash(client, db):
    cookie = client.get("/").cookies["tabletop"]
    assert (cookie["max-age"], cookie["httponly"]) == (400 * 24 * 3600, True)
    assert client.post("/dealer/").cookies["tabletop"].value == cookie.value
    stored = [str(row) for model in record_models() for row in model.objects.values()]
    assert len(stored) == 1
    assert cookie.value not in stored[0]


def test_pages_forbid_inline_script_and_other_hosts(client, db):
    headers = client.get("/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"


def test_what_is_hidden_is_listed_and_can_be_put_back(people, records):
    client, club = people["creator"], records["clubs"]
    undo = f"/hidden/{club.link}/put-back/"
    assertContains(client.post(club.url("hide-club"), follow=True), f'action="{undo}"')
    assertContains(client.get("/"), "Hidden from your lists")
    assertContains(client.get("/hidden/"), club.get_absolute_url())
    assertNotContains(people["watcher"].get("/hidden/"), club.link)
    assertContains(client.post(undo, follow=True), club.get_absolute_url())
    assertContains(client.get("/hidden/"), "Nothing is hidden")


@pytest.mark.parametrize(
    ("button", "in_play"),
    [("Hearts against the computer", "data-playable"), ("Carrom against the computer", "queen")],
)
def test_one_press_on_the_home_page_starts_a_game(client, db, button, in_play):
    [form] = [form for form in client.get("/").text.split("<form") if f">{button}<" in form]
    form = form.partition("</form>")[0]
    fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
    assertContains(client.post(re.search('action="(.*?)"', form)[1], fields, follow=True), in_play)


def test_each_refereed_game_is_one_step_from_the_home_page(client, db):
    assertContains(client.get("/"), 'href="/dealer/?game=euchre"')
    assert client.get("/dealer/?game=euchre").context["form"]["game"].value() == "euchre"
