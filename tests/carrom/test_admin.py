import csv
import random
from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains

from carrom import examples
from carrom.models import Club, Evening, FormatName, Game, Opponent, State, TakeBack, Turn
from tests.carrom.factories import (
    OTTER,
    EveningFactory,
    GameFactory,
    game_between,
    keep_score,
    member,
    play,
    shoot,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def games():
    return {
        "won": GameFactory(played="3 6 2"),
        "fouled": GameFactory(names=("Lynx", "Heron"), played="4 1 4 1 4"),
        "waiting": GameFactory(names=("Élodie", ""), guest=None),
    }


def listed(client, model, query):
    return list(client.get(f"/admin/carrom/{model}/?{query}").context["cl"].result_list)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("q=heron", ["fouled", "won"]),
        ("q=heron+lynx", ["fouled"]),
        ("q=Otter+v+Heron", ["won"]),
        ("q=heron+vs.+otter", ["won"]),
        ("q=Player+2", ["waiting"]),
        ("q=Player+1", []),
        ("q=élodie", ["waiting"]),
        ("q=ELODIE", ["waiting"]),
        ("q=%25", []),
        ("player=heron", ["fouled", "won"]),
        ("player=her", ["fouled", "won"]),
        ("player=herons", []),
        ("club=9999", []),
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


def test_a_search_offers_dates_only_if_one_was_chosen(viewer_client, games):
    search = "/admin/carrom/game/?q=otter"
    assert "toplinks" not in viewer_client.get(search).text
    assert "All dates" in viewer_client.get(f"{search}&played_on__year=2020").text


def test_fouls_are_listed_across_games(viewer_client, games):
    assert [turn.number for turn in listed(viewer_client, "foul", "q=lynx")] == [5, 3, 1]
    assert [turn.number for turn in listed(viewer_client, "turn", "penalty=fouls")] == [5]


def fouls(client, query):
    return [(str(turn.game), turn.number) for turn in listed(client, "foul", query)]


def test_one_players_fouls_leave_out_their_opponents(viewer_client):
    GameFactory(played="4 5")
    GameFactory(names=("Heron", "Lynx"), played="4 5")
    assert fouls(viewer_client, "player=HERON") == [("Heron v Lynx", 1), ("Otter v Heron", 2)]


def test_the_typed_filter_leads_to_the_list_and_not_back_to_its_own_anchor(viewer_client):
    assertContains(viewer_client.get("/admin/carrom/foul/"), 'class="typed-filter" action="?"')


def test_fouls_are_filtered_by_club_evening_and_a_player_under_any_of_their_names(viewer_client):
    GameFactory(played="4")
    first = EveningFactory()
    club = first.club
    keep_score(game_between(first, "Otter", "Heron"), "4 4").fixture.record_walkover(winner=1)
    club.rename_player(member(club, "Otter"), "Lutra")
    second = EveningFactory(club=club)
    keep_score(game_between(second, "Lutra", "Wren"), "6 4")
    lutras = [("Wren v Lutra", 2), ("Otter v Heron", 1)]
    assert fouls(viewer_client, f"member={member(club, 'Lutra').pk}") == lutras
    assert fouls(viewer_client, "player=lutra") == lutras
    assert fouls(viewer_client, f"evening={second.pk}") == lutras[:1]
    assert len(fouls(viewer_client, f"club={club.pk}")) == 3
    assert len(listed(viewer_client, "game", f"club={club.pk}&unplayed=too")) == 12
    assert len(listed(viewer_client, "game", f"evening={first.pk}&q=lutra&unplayed=too")) == 3


@pytest.mark.parametrize(
    ("days", "count"),
    [
        ("since=2020-03-09&until=2020-03-09", 1),
        ("until=2020-03-08", 0),
        ("since=2020-03-10", 1),
        ("since=2020-03-09&until=9999-12-31", 2),
    ],
)
@pytest.mark.parametrize("model", ["game", "turn", "foul"])
def test_lists_are_filtered_by_days_in_the_sites_time_zone(
    viewer_client, settings, model, days, count
):
    settings.TIME_ZONE = "Asia/Kolkata"
    GameFactory(played="4")
    Game.objects.update(played_on=date(2020, 3, 9))
    Turn.objects.update(played_at=datetime(2020, 3, 8, 22, tzinfo=UTC))
    GameFactory(played="4")
    assert len(listed(viewer_client, model, days)) == count


@pytest.mark.parametrize(
    "query", ["since=soon", "since=0001-01-01", "club=x", "member=" + "9" * 30]
)
def test_a_filter_that_makes_no_sense_is_no_server_error(viewer_client, settings, query):
    settings.TIME_ZONE = "Asia/Kolkata"
    assert viewer_client.get(f"/admin/carrom/turn/?{query}").status_code in (200, 302, 400)


def test_lists_are_filtered_by_what_was_taken_back(viewer_client):
    plain, game = GameFactory(played="4"), GameFactory(opponent=Opponent.SAME_DEVICE, played="4 4")
    TakeBack(game).ask(OTTER, game.version)
    assert listed(viewer_client, "game", "taken_back=yes") == [game]
    assert listed(viewer_client, "game", "taken_back=no") == [plain]
    assert [turn.number for turn in listed(viewer_client, "foul", "taken_back=yes")] == [2]
    assert [turn.number for turn in listed(viewer_client, "foul", "taken_back=no")] == [1, 1]


def test_clubs_and_their_players_are_found_without_case_or_accents(viewer_client):
    club = EveningFactory(club__players="Élodie Heron", club__name="Café Carrom").club
    assert listed(viewer_client, "club", "q=CAFE") == [club]
    assert listed(viewer_client, "player", "q=élodie") == [member(club, "Élodie")]


def test_a_games_page_offers_its_downloads_and_pages_its_turns(viewer_client):
    game = GameFactory(played="6 " * 101)
    first, second = (
        viewer_client.get(f"/admin/carrom/game/{game.pk}/change/?turns={page}") for page in (1, 2)
    )
    assertContains(first, f"{game.get_absolute_url()}download/", count=3)
    assertContains(first, 'href="/admin/carrom/turn/', count=100)
    assertContains(second, 'href="/admin/carrom/turn/', count=1)


def test_a_games_page_tells_the_whole_story(viewer_client):
    game = GameFactory(opponent=Opponent.SAME_DEVICE, played="4 1 4 1 4 3")
    TakeBack(game).ask(OTTER, game.version)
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


def test_examples_are_marked_and_include_a_game_on_screen_and_a_clubs_evening():
    assert examples.create(random.Random(1), 15) == Game.objects.count() == 15
    assert not Game.objects.filter(is_example=False).exists()
    assert Turn.objects.filter(shot__isnull=False).exclude(taken_back_at=None).count() == 2
    classic = Game.objects.filter(variant="classic", club=None).order_by("max_boards")
    assert [(game.on_screen, game.turn_count > 0) for game in classic] == [
        (True, True),
        (False, True),
    ]
    states = Club.objects.get(is_example=True).games.values_list("state", flat=True)
    assert set(states) == {State.FINISHED, State.VOID, State.PLAYING}
    assert sorted(Evening.objects.values_list("format_name", flat=True)) == sorted(FormatName)
    assert (timezone.now() - Game.objects.earliest("created_at").created_at).days < 7


def test_a_pasted_address_finds_its_game_or_its_clubs_games(viewer_client, games):
    evening = EveningFactory(came="Otter Heron")
    in_club = keep_score(game_between(evening, "Otter", "Heron"), "4")
    replay = f"q=https://example.org{games['fouled'].get_absolute_url()}replay/"
    assert listed(viewer_client, "game", replay) == [games["fouled"]]
    assert [turn.number for turn in listed(viewer_client, "foul", replay)] == [5, 3, 1]
    assert listed(viewer_client, "game", f"q={evening.get_absolute_url()}") == [in_club]
    assert listed(viewer_client, "club", f"q={evening.get_absolute_url()}") == [evening.club]


def test_a_name_that_looks_like_a_link_is_still_a_name(viewer_client):
    game = GameFactory(names=("abcdefghijklmnopqrstuvwxyz", "Élodie"))
    assert listed(viewer_client, "game", "q=abcdefghijklmnopqrstuvwxyz+v+Élodie") == [game]
