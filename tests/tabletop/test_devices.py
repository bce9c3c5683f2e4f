"""Two browsers become one person by a private link."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from carrom.models import Game
from tests.carrom.factories import GameFactory
from tests.poker.factories import HandFileFactory

LISTS = ["poker", "dealer", "carrom", "carrom/clubs"]


def link_of(client):
    page = client.post("/devices/link/", follow=True)
    return f"/devices/{page.context['link'].key}/"


def listed(client, *records):
    lists = "".join(client.get(f"/mine/{app}/").text for app in LISTS)
    return [record.link in lists for record in records]


@pytest.fixture
def laptop(people, records):
    return people["creator"]


@pytest.fixture
def phone(new_client):
    return new_client()


def test_both_devices_have_everything_that_either_had(laptop, phone, records):
    everything = [*records.values(), HandFileFactory(owner=phone.visitor)]
    assertContains(phone.post(link_of(laptop), follow=True), "now on both devices")
    assert all(listed(laptop, *everything) + listed(phone, *everything))


def test_either_device_can_take_the_next_turn(laptop, phone):
    url = GameFactory(creator=phone.visitor, guest="heron").get_absolute_url()
    phone.post(link_of(laptop))
    for device in laptop, phone:
        assertContains(device.get(url), "Your turn")
    game = Game.objects.latest("pk")
    laptop.post(f"{url}play/", {"version": game.version, "outcome": 1})
    assert Game.objects.latest("pk").score_1 == 1


def test_opening_the_link_changes_nothing(laptop, phone, records):
    assertContains(phone.get(link_of(laptop)), "Use this device too")
    assert not any(listed(phone, *records.values()))


def test_a_person_has_one_link_which_works_until_it_is_withdrawn(laptop, phone, new_client):
    link = link_of(laptop)
    phone.post(link)
    assert link_of(laptop) == link_of(phone) == link
    assertContains(laptop.get(link), "already")
    phone.post("/devices/link/withdraw/")
    assertContains(new_client().post(link), "has been withdrawn", status_code=403)
    assertContains(laptop.get("/devices/"), "1 other device")
    assert link_of(laptop) != link


@pytest.mark.parametrize("stays", [0, 1], ids=["the first", "the second"])
def test_either_device_can_sign_out_the_other(laptop, phone, records, stays):
    phone.post(link := link_of(laptop))
    kept, lost = (laptop, phone)[stays], (laptop, phone)[1 - stays]
    seat_link = lost.get(f"{records['carrom'].get_absolute_url()}seat/").context["offer"]
    kept.post("/devices/sign-out/")
    assert all(listed(kept, *records.values()))
    assert not any(listed(lost, *records.values()))
    assert (lost.post(link).status_code, lost.get(seat_link).status_code) == (403, 403)
    assertNotContains(lost.get(records["dealer"].get_absolute_url()), "data-card")
    assertContains(kept.get(records["dealer"].get_absolute_url()), "data-card")
    assertNotContains(kept.get("/devices/"), "Sign out the other")


def test_a_device_brings_along_those_that_it_was_joined_with(laptop, phone, new_client, records):
    tablet = new_client()
    tablet.post(old_link := link_of(phone))
    tablet.post(link_of(laptop))
    assert all(listed(phone, *records.values()))
    assert new_client().get(old_link).status_code == 403


def test_what_either_had_taken_off_its_list_stays_off(laptop, phone):
    game = GameFactory(creator=laptop.visitor, guest=phone.visitor)
    own = GameFactory(creator=phone.visitor)
    for record, device in (game, laptop), (game, phone), (own, phone):
        record.hide_from(device.visitor)
    phone.post(link_of(laptop))
    assert listed(laptop, game, own) == [False, False]


def test_two_seats_of_a_private_round_cannot_become_one_person(laptop, people, records):
    other, file = people["other player"], HandFileFactory(owner=people["other player"].visitor)
    assertContains(other.post(link_of(laptop)), "private")
    assert listed(other, records["poker"], file) == [False, True]
