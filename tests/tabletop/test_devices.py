"""Two browsers become one person by a private link."""

from datetime import timedelta

import pytest
from django.db.models.signals import pre_save
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from carrom.models import Club, Game
from tabletop.models import Device, DeviceLink
from tests.carrom.factories import GameFactory
from tests.poker.factories import HandFileFactory

LISTS = ["poker", "dealer", "carrom", "carrom/clubs"]


def link_of(client):
    page = client.post("/devices/link/", follow=True)
    return f"/devices/{page.context['link'].key}/"


def recovery_link_of(client):
    page = client.post("/devices/recovery/", follow=True)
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


def test_a_link_works_once(laptop, phone, new_client):
    link = link_of(laptop)
    assertContains(laptop.get(link), "already")
    phone.post(link)
    assertContains(new_client().post(link), "has been used", status_code=403)
    assertContains(laptop.get("/devices/"), "1 other device")


@pytest.mark.parametrize(("minutes", "status"), [(14, 302), (16, 403)])
def test_a_link_lasts_for_15_minutes(laptop, phone, minutes, status):
    DeviceLink.objects.make_one_time(laptop.visitor, timezone.now() - timedelta(minutes=minutes))
    assert phone.post(f"/devices/{DeviceLink.objects.get().key}/").status_code == status


def test_a_new_link_or_withdrawing_ends_the_last_and_not_the_recovery_link(laptop, phone):
    recovery, first, second = recovery_link_of(laptop), link_of(laptop), link_of(laptop)
    assert [phone.get(link).status_code for link in (first, second)] == [403, 200]
    laptop.post("/devices/link/withdraw/")
    assert [phone.get(link).status_code for link in (second, recovery)] == [403, 200]


def test_a_recovery_link_is_shown_only_when_asked_for_and_works_until_withdrawn(laptop, new_client):
    link = recovery_link_of(laptop)
    assertNotContains(laptop.post("/devices/link/", follow=True), link)
    assert [new_client().post(link).status_code for _ in range(2)] == [302, 302]
    assert recovery_link_of(laptop) == link
    laptop.post("/devices/link/withdraw/", {"recovery": "yes"})
    assert new_client().post(link).status_code == 403


def test_joining_warns_that_it_ends_this_browsers_recovery_link(laptop, phone):
    assertNotContains(phone.get(link_of(laptop)), "recovery link will stop")
    recovery_link_of(phone)
    assertContains(phone.get(link_of(laptop)), "recovery link will stop")


def test_the_home_page_says_that_a_device_has_joined(laptop, phone):
    phone.post(link_of(laptop))
    assertContains(laptop.get("/"), "Another device joined")
    assertNotContains(phone.get("/"), "Another device joined")


def test_joining_leaves_the_dates_of_old_records_alone(laptop, phone, records):
    before = [type(each).objects.get(pk=each.pk).updated_at for each in records.values()]
    laptop.post(link_of(phone))
    assert [type(each).objects.get(pk=each.pk).updated_at for each in records.values()] == before


@pytest.mark.parametrize("change", ["joins", "signs the others out"])
def test_what_a_browser_makes_while_its_identity_changes_is_still_its_own(laptop, phone, change):
    link = link_of(laptop)

    def meanwhile(**_):
        pre_save.disconnect(meanwhile, Club)
        phone.post(link if change == "joins" else "/devices/sign-out/")

    pre_save.connect(meanwhile, Club)
    phone.post("/carrom/clubs/", {"name": "Riverside", "players": "Otter\nHeron"})
    assert listed(phone, Club.objects.latest("pk")) == [True]


def test_signing_out_twice_at_once_keeps_everything(race, laptop, records):
    race(*[lambda: Device.objects.sign_out_others(laptop.visitor)] * 2)
    assert all(listed(laptop, *records.values()))


def test_two_devices_that_accept_each_others_links_become_one_person(race, laptop, phone, records):
    keys = [link_of(device).split("/")[2] for device in (laptop, phone)]
    race(
        lambda: Device.objects.join(phone.visitor, keys[0], timezone.now()),
        lambda: Device.objects.join(laptop.visitor, keys[1], timezone.now()),
    )
    assert all(listed(laptop, *records.values()) + listed(phone, *records.values()))


@pytest.mark.parametrize("stays", [0, 1], ids=["the first", "the second"])
def test_either_device_can_sign_out_the_other(laptop, phone, records, stays):
    phone.post(link := recovery_link_of(laptop))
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
    tablet.post(old_link := recovery_link_of(phone))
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
