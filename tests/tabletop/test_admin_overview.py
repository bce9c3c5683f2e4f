"""The admin's front page, and what its lists leave out, find and export."""

import csv
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from carrom.models import Game
from dealer.models import Custody, DealingSession
from tests.carrom.factories import EveningFactory, GameFactory
from tests.poker.factories import HandFileFactory

GAMES, TABLES = "/admin/carrom/game/", "/admin/dealer/dealingsession/"
WON = "3 6 2"


def listed(client, url, **query):
    return list(client.get(url, query or None).context["cl"].result_list)


def test_the_week_is_counted_by_game_and_day_and_each_count_is_its_lists(admin_client, records):
    today = timezone.localdate()
    for days_ago in 2, 2, 6, 7:
        played_on = today - timedelta(days=days_ago)
        Game.objects.filter(pk=GameFactory().pk).update(played_on=played_on)
    weeks = admin_client.get("/admin/").context["weeks"]
    assert [bar.count for bar in weeks[0].bars] == [1, 0, 0, 0, 2, 0, 1]
    assert [week.total for week in weeks] == [4, 1, 1]
    assert [len(listed(admin_client, week.url)) for week in weeks] == [4, 1, 1]


def test_results_and_games_in_play_lead_to_their_lists(admin_client, records):
    won = GameFactory(played=WON)
    page = admin_client.get("/admin/").context
    shown = [
        ([record for record, _ in latest.records], listed(admin_client, latest.url))
        for latest in page["results"] + page["in_play"]
    ]
    assert shown == [([each], [each]) for each in (won, records["dealer"], records["carrom"])]


def test_the_front_page_shows_only_what_staff_may_view(client, django_user_model, records):
    user = django_user_model.objects.create_user("reader", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename="view_handfile"))
    client.force_login(user)
    page = client.get("/admin/")
    assertContains(page, "Poker files")
    assertNotContains(page, "Otter")


def test_accounts_come_after_the_games(admin_client):
    assert admin_client.get("/admin/").context["app_list"][-1]["app_label"] == "auth"


def test_club_games_not_yet_begun_are_left_out_unless_asked_for(admin_client):
    EveningFactory(came="Otter Heron")
    fixture, played = Game.objects.get(), GameFactory()
    assert listed(admin_client, GAMES) == [played]
    assert listed(admin_client, GAMES, unplayed="too") == [played, fixture]
    assert listed(admin_client, GAMES, unplayed="only") == [fixture]
    assert listed(admin_client, GAMES, q=fixture.link) == [fixture]


def test_part_of_a_name_finds_a_players_fouls(admin_client):
    GameFactory(played="4")
    assert len(listed(admin_client, "/admin/carrom/foul/", player="ott")) == 1


def test_a_freed_seat_is_no_player_but_its_player_is_still_found(admin_client):
    table = DealingSession.objects.start("dealer", private=True)
    table.join("one", "Otter")
    table.join("another", "Heron")
    Custody(table).vacate(2)
    assertContains(admin_client.get(TABLES), '<td class="field-players">Otter</td>')
    assert listed(admin_client, TABLES, q="heron") == listed(admin_client, TABLES, player="Heron")
    assert listed(admin_client, TABLES, q="heron") == [table]
    assert listed(admin_client, TABLES, q="vole") == []


@pytest.mark.parametrize(
    ("url", "action", "column"),
    [(TABLES, "export_tables", "players"), ("/admin/poker/handfile/", "export_files", "name")],
)
def test_tables_and_files_export_with_names_as_text(viewer_client, url, action, column):
    HandFileFactory(name="=1+1")
    DealingSession.objects.start("dealer", private=True).join("one", "=1+1")
    chosen = [record.pk for record in listed(viewer_client, url)]
    answer = viewer_client.post(url, {"action": action, "_selected_action": chosen})
    [row] = csv.DictReader(answer.getvalue().decode("utf-8-sig").splitlines())
    assert row[column] == "'=1+1"


def test_only_what_can_be_edited_has_a_history_button(admin_client, admin_user):
    assertNotContains(admin_client.get(f"{GAMES}{GameFactory().pk}/change/"), "historylink")
    assertContains(admin_client.get(f"/admin/auth/user/{admin_user.pk}/change/"), "historylink")
