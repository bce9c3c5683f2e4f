from contextlib import suppress

import ifaddr
import pytest
from django.db.models.signals import post_init
from pytest_django.asserts import assertContains, assertNotContains

from carrom.models import Game, Turn
from tabletop.core.refusals import Refusal
from tabletop.models import notices
from tabletop.web import addresses
from tests.carrom.factories import HERON, OTTER, GameFactory, play


def test_a_seat_moves_to_another_device_by_a_link_that_works_once(people, records, new_client):
    game, tablet = records["carrom"], people["watcher"]
    offer = people["creator"].get(f"{game.get_absolute_url()}seat/").context["offer"]
    assertContains(tablet.post(f"{offer}take/", follow=True), "Your turn")
    assertContains(people["creator"].get(game.get_absolute_url()), "You are watching")
    assertContains(new_client().get(offer), "has been used", status_code=403)


def test_no_page_shows_a_seats_key_to_anyone_else(people, records):
    for room in records["carrom"], records["dealer"]:
        for page in "", "fragment/", "seat/":
            response = people["other player"].get(room.get_absolute_url() + page)
            assertNotContains(response, room.seating[0].key)


def test_a_browser_with_a_seat_cannot_take_the_other_too(db):
    game = GameFactory()
    with pytest.raises(Refusal, match="already has a seat"):
        game.move_seat(game.seat(1).key, HERON)
    with pytest.raises(Refusal, match="already have a seat"):
        GameFactory(guest=OTTER)


def test_a_change_to_a_deleted_room_is_refused(db):
    game = GameFactory()
    Game.objects.all().delete()
    with pytest.raises(Refusal, match="has been deleted"):
        play(game, "1")


def test_a_room_can_be_deleted_while_it_is_being_played(race):
    game = GameFactory(played="6 " * 20)
    race(lambda: play(game, "6 " * 50), Game.objects.get().discard)
    assert (Game.objects.count(), Turn.objects.count()) == (0, 0)


def test_a_refusal_announces_nothing_and_uses_up_no_version(db, monkeypatch):
    game, heard = GameFactory(played="3"), []
    monkeypatch.setattr(notices, "announce", lambda *notice: heard.append(notice))
    with pytest.raises(Refusal):
        play(game, "3")
    play(game, "1")
    assert heard == [(game.link, 3)]


def test_under_wsgi_the_event_stream_gives_the_version_and_ends(client, db):
    response = client.get(f"{GameFactory(played='1').get_absolute_url()}events/")
    assert (response["Content-Type"], response.text) == ("text/event-stream", "data: 2\n\n")


@pytest.mark.parametrize(
    ("setting", "origin"),
    [("NETWORK_URL", "http://192.168.1.20:8000"), ("PUBLIC_URL", "http://club.example")],
)
def test_an_invitation_uses_the_address_that_other_devices_can_reach(
    new_client, settings, setting, origin
):
    client = new_client()
    url = GameFactory(creator=client.visitor, guest=None).get_absolute_url()
    assertContains(client.get(url, headers={"host": "localhost"}), "Phones can’t reach")
    setattr(settings, setting, origin)
    response = client.get(url, headers={"host": "localhost"})
    assertContains(response, f'value="{origin}{url}"')
    assertNotContains(response, "Phones can’t reach")


@pytest.mark.parametrize(
    "virtual",
    ["docker0", "bridge100", "Hyper-V Virtual Ethernet Adapter", "TAP-Windows Adapter V9"],
)
def test_the_home_network_comes_before_virtual_adapters(monkeypatch, virtual):
    found = {
        "lo": "127.0.0.1",
        virtual: "172.17.0.1",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.machine_addresses() == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]


@pytest.mark.parametrize("app", ["carrom", "dealer"])
@pytest.mark.parametrize("page", ["", "fragment/", "seat/"])
def test_a_room_that_is_deleted_between_two_queries_is_no_crash(people, records, app, page):
    room = records[app]

    def delete_it(**_):
        post_init.disconnect(delete_it, type(room))
        room.discard()

    post_init.connect(delete_it, type(room))
    response = people["creator"].get(room.get_absolute_url() + page)
    assert (response.status_code in (200, 403, 404), room.pk) == (True, None)


def test_a_change_in_place_to_a_json_field_is_saved_or_undone(db):
    game = GameFactory()
    with game.changing():
        game.notices.append("kept")
    with suppress(Refusal), game.changing():
        game.notices.append("undone")
        raise Refusal
    assert Game.objects.get().notices == game.notices == ["kept"]
