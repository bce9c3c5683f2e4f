import csv
import re
import threading
import time
from contextlib import suppress
from functools import partial

import pytest
from django.db import connection
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from carrom.models import Club, Door, Evening, FormatName, Game
from tabletop.web import limits
from tests.carrom.factories import (
    ClubFactory,
    EveningFactory,
    beat,
    correct,
    enter,
    game_between,
    keep_score,
    member,
    play,
    reloaded,
)

RULES = {"black": 9, "red": 1, "house_rule": "on"}
YES = {"confirmed": "yes"}
SCORES = {"score_1": 5, "score_2": 3}


@pytest.fixture
def organiser(new_client):
    return new_client()


@pytest.fixture
def club(organiser):
    return ClubFactory(organiser=organiser.visitor)


@pytest.fixture
def evening(club):
    return EveningFactory(club=club)


def post(client, record, route, **data):
    return client.post(f"{record.get_absolute_url()}{route}/", data, follow=True)


def words(response):
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def downloaded(client, record, table):
    response = client.get(f"{record.get_absolute_url()}download/{table}/")
    return list(csv.DictReader(response.getvalue().decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("\n Otter \n\n\nMary\u00a0 Ann\n \n", ["Otter", "Mary Ann"]),
        ("\ufeffOtter\t\r\n\tHeron\r\n\t\r\n", ["Otter", "Heron"]),
        ("Players:\n1. Otter\n2) Heron\n10.Wren", ["Otter", "Heron", "Wren"]),
        ("• Otter\n- Anne-Marie", ["Otter", "Anne-Marie"]),
        ("1. FC Otter\nHeron", ["1. FC Otter", "Heron"]),
        ("Otter\rHeron", ["Otter", "Heron"]),
        ('"Wren ""Ace"" Lee"\r\n"Mary\nAnn"\r\n', ['Wren "Ace" Lee', "Mary Ann"]),
        ('"Ace" Otter\nLee, Wren', ['"Ace" Otter', "Lee, Wren"]),
        ('"Otter\nHeron', ['"Otter', "Heron"]),
    ],
)
def test_names_are_read_as_people_paste_them(organiser, pasted, names):
    organiser.post("/carrom/clubs/", {"players": pasted})
    assert [player.name for player in Club.objects.get().players.all()] == names


def test_a_columns_heading_is_left_out_with_a_word(organiser):
    response = organiser.post("/carrom/clubs/", {"players": "Name\nOtter\nHeron"}, follow=True)
    assertContains(response, "“Name” was read as a heading")
    assert Club.objects.get().players.count() == 2


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Otter\nHeron\n otter", "Otter is given twice, the second time as otter."),
        (" \n\n", "Give the players’ names, one a line."),
        ("Otter, Heron, Wren", "at least two players. Give one name a line."),
        ("Otter\nHeron\t4", "Line 2 has 2 columns."),
        ("\nOtter\n" + "x" * 31, "Line 3 is too long"),
        ("Otter\nHe\0ron", "Null characters"),
        ("\n".join(map(str, range(501))), "up to 500 players"),
    ],
    ids=["twice", "empty", "one line", "columns", "long", "null", "many"],
)
def test_a_list_that_cannot_be_read_names_the_cause(organiser, pasted, cause):
    response = organiser.post("/carrom/clubs/", {"players": pasted})
    assertContains(response, cause)
    assert response.context["form"]["players"].value() == pasted
    assert not Club.objects.exists()


def test_by_default_everyone_who_has_not_retired_has_come(organiser, club):
    club.retire(member(club, "Vole"))
    page = organiser.get(club.get_absolute_url()).text
    ticked = re.findall(r'name="present" value="(\d+)"[^>]* checked', page)
    response = post(organiser, club, "evenings/new", present=ticked, **RULES)
    assertRedirects(response, Evening.objects.get().get_absolute_url())
    links = re.findall(r"\w+ v \w+", words(response))
    assert sorted(links) == ["Heron v Wren", "Otter v Heron", "Wren v Otter"]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"present": []}, "2 to 32 players, and you ticked 0"),
        ({"present": [10**30]}, "The club’s players have changed"),
        ({"boards": 0}, "greater than or equal to 1"),
        ({"black": 0, "red": 0}, "at least one coin"),
        ({"black": 99, "on_screen": 1}, "1 to 37 coins"),
    ],
)
def test_an_evening_that_cannot_be_held_names_the_cause(organiser, club, choices, cause):
    everyone = {"present": [player.pk for player in club.players.all()]}
    assertContains(post(organiser, club, "evenings/new", **RULES | everyone | choices), cause)
    assert not Evening.objects.exists()


def test_an_evenings_games_count_toward_the_hourly_limit(organiser, club, settings):
    settings.NEW_RECORDS_PER_HOUR = 10
    everyone = [player.pk for player in club.players.all()]
    answers = [post(organiser, club, "evenings/new", present=everyone, **RULES) for _ in range(2)]
    assert ([answer.status_code for answer in answers], Game.objects.count()) == ([200, 429], 6)


def test_only_the_organiser_organises(organiser, new_client, club, evening):
    player, game = new_client(), game_between(evening, "Otter", "Heron")
    game.fixture.take_seats(player.visitor, [1])
    game.fixture.take_seats(new_client().visitor, [2])
    mistake, wren = EveningFactory(club=club), member(club, "Wren")
    spare, spare_too = club.add_players(["Ibex", "Crane"])
    for record, route, data in [
        (club, "rename", {"name": "Riverside"}),
        (club, "players/add", {"players": "Lynx"}),
        (club, "evenings/new", {"present": [wren.pk, spare.pk], **RULES}),
        (mistake, "cancel", YES),
        (evening, "see-off", {"player": wren.pk}),
        (evening, "admit", {"player": wren.pk}),
        (evening, "admit-newcomer", {"name": "Stoat"}),
        (wren, "merge", {"player": spare.pk, **YES}),
        (wren, "retire", {"retired": "on"}),
        (spare_too, "rename", {"name": "Jenny"}),
        (game, "free-seat", {"player": 2}),
        (game, "walkover", {"player": 1}),
        (evening, f"games/{game_between(evening, 'Otter', 'Vole').pk}/result", SCORES),
        (game, "result/correct", {"version": game.version + 2, **SCORES}),
        (game, "void", YES),
    ]:
        version = Club.objects.get().version
        assertContains(post(player, record, route, **data), "Only the organiser can do that.")
        assert Club.objects.get().version == version, route
        assert post(organiser, record, route, **data).status_code == 200
        assert Club.objects.get().version > version, route


def test_another_clubs_player_cannot_be_reached_through_this_one(organiser, club, evening):
    outsider = member(ClubFactory(players="Lynx Ibex"), "Lynx")
    assert organiser.get(f"{club.get_absolute_url()}players/{outsider.pk}/").status_code == 404
    for record, route in (evening, "admit"), (member(club, "Otter"), "merge"):
        response = post(organiser, record, route, player=outsider.pk)
        assertRedirects(response, record.get_absolute_url())
        assertContains(response, "not in this club")


def test_a_player_who_took_the_wrong_seat_gives_it_up(new_client, evening):
    player, game = new_client(), game_between(evening, "Otter", "Heron")
    assertContains(post(player, game, "take-seats", seats=2), "Waiting for Otter")
    post(player, game, "free-seat", player=2)
    assertContains(post(player, game, "take-seats", seats=[1, 2]), "Otter’s turn")
    assert reloaded(game).players_of(player.visitor) == [1, 2]


@pytest.mark.parametrize("page", ["", "fragment/", "screen/", "screen/fragment/"])
def test_an_evening_shows_the_score_of_a_game_in_play_and_the_standings(client, evening, page):
    beat(evening, "Vole", "Wren")
    keep_score(game_between(evening, "Otter", "Heron"), "3 1")
    response = client.get(evening.get_absolute_url() + page)
    for text in "3 : 1", "1 of 6 played", "<td>+5</td><td>2</td>":
        assertContains(response, text)


def test_the_end_of_an_evening_names_its_winner(client, db):
    evening = EveningFactory(came="Otter Heron")
    beat(evening, "Heron", "Otter")
    assertContains(client.get(f"{evening.get_absolute_url()}screen/"), "Heron has won")


def test_a_players_page_has_their_record_and_a_link_to_every_game(client, club, evening):
    beat(evening, "Otter", "Heron")
    keep_score(game_between(evening, "Otter", "Wren"), "3 4 2")
    game_between(evening, "Otter", "Vole").fixture.record_walkover(winner=1)
    for _ in range(3):
        EveningFactory(club=club)
    otter = member(club, "Otter")
    page = client.get(otter.get_absolute_url())
    record = page.context["record"]
    assert dict(record.figures) == {
        **{"Won": "2", "Drawn": "0", "Lost": "1", "Points": "4", "Best run": "2"},
        **{"Score a game": "2.0", "Fouls a game": "0.5", "Reds a game": "0.5"},
    }
    assert [row[1:] for row in record.opponents] == [
        ("Heron", "1", "0", "0"),
        ("Wren", "0", "0", "1"),
        ("Vole", "1", "0", "0"),
    ]
    linked = re.findall(r"/carrom/(\w{26})/", page.text)
    assert sorted(linked) == sorted(otter.appearances.values_list("game__link", flat=True))
    assertContains(page, "Won by walkover")


def test_standings_and_results_download_with_names_kept_from_being_formulas(client, db):
    evening = EveningFactory(club__players="=1+1 Heron Wren")
    beat(evening, "Heron", "=1+1").fixture.void()
    beat(evening, "=1+1", "Heron")
    game_between(evening, "Heron", "Wren").fixture.record_walkover(winner=2)
    for record in evening, evening.club:
        standings = downloaded(client, record, "standings")
        assert [(r["place"], r["player"], r["points"], r["difference"]) for r in standings] == [
            ("1", "'=1+1", "2", "5"),
            ("2", "Wren", "2", "0"),
            ("3", "Heron", "0", "-5"),
        ]
        results = downloaded(client, record, "results")
        assert [(r["result"], r["winner"], r["score_1"]) for r in results] == [
            ("void", "", "0"),
            ("win", "'=1+1", "5"),
            ("walkover", "Wren", ""),
        ]


def test_names_stay_text(organiser):
    club = ClubFactory(organiser=organiser.visitor, players='<i>{x} "><u>', name="<i>club")
    evening = EveningFactory(club=club)
    game = Game.objects.get()
    urls = [record.get_absolute_url() for record in (club, evening, game, club.players.first())]
    for url in [*urls, f"{urls[1]}screen/", f"{urls[2]}organise/", f"{urls[2]}result/"]:
        response = organiser.get(url)
        assertContains(response, "&lt;i&gt;{x}")
        assertNotContains(response, "<i>")
        assertNotContains(response, "<u>")


def test_the_pages_queries_do_not_grow_with_the_club(organiser, django_assert_max_num_queries):
    club = ClubFactory(organiser=organiser.visitor, players=" ".join(map(str, range(12))))
    for _ in range(6):
        evening = EveningFactory(club=club, format_name=FormatName.SWISS)
    for record in club, evening, club.players.first():
        with django_assert_max_num_queries(12):
            assert organiser.get(record.get_absolute_url()).status_code == 200


def test_the_home_page_puts_first_the_game_in_which_it_is_ones_turn(new_client, evening):
    otter, heron = new_client(), new_client()
    game = game_between(evening, "Otter", "Heron")
    game.fixture.take_seats(otter.visitor, [1])
    game.fixture.take_seats(heron.visitor, [2])

    def under_way(client):
        return [(each.record, each.is_own_turn) for each in client.get("/").context["under_way"]]

    assert under_way(otter) == [(game, True), (evening.club, False)]
    assert set(under_way(heron)) == {(game, False), (evening.club, False)}
    play(game, "3 6 2")
    assert under_way(otter) == [(evening.club, False)]
    assertContains(otter.get("/carrom/clubs/"), evening.club.link)


def test_a_refused_evening_keeps_its_ticks_and_a_refused_list_its_names(organiser, club):
    ticks = [str(member(club, name).pk) for name in ("Otter", "Wren")]
    page = post(organiser, club, "evenings/new", present=ticks, black=0, red=0).text
    assert re.findall(r'name="present" value="(\d+)"[^>]* checked', page) == ticks
    response = post(organiser, club, "players/add", players="Lynx\notter")
    assertContains(response, "already has a player called Otter")
    assertContains(response, "Lynx\notter</textarea>")


def test_a_second_press_of_new_evening_leads_to_the_same_one(organiser, club):
    choices = {"present": [player.pk for player in club.players.all()], "press": "a page", **RULES}
    for _ in range(2):
        response = post(organiser, club, "evenings/new", **choices)
        assertRedirects(response, Evening.objects.get().get_absolute_url())


def test_the_evening_leads_a_player_to_their_next_game(new_client):
    evening = EveningFactory(came="Otter Heron Wren")
    heron, url = new_client(), evening.get_absolute_url()
    assertNotContains(heron.get(url), "Your game")
    first = game_between(evening, "Otter", "Heron")
    first.fixture.take_seats(heron.visitor, [2])
    assertContains(heron.get(url), "Heron, you play Otter on board 1.")

    first.fixture.record_walkover(winner=1)
    game_between(evening, "Otter", "Wren").fixture.take_seats(heron.visitor, [1, 2])
    last = game_between(evening, "Heron", "Wren")
    response = heron.get(url)
    assertContains(response, "Heron, you play Wren next.")
    assertContains(response, f'href="{last.get_absolute_url()}">Your game')

    last.fixture.record_walkover(winner=1)
    assertContains(heron.get(url), "Heron, you have played all your games.")
    next_week = EveningFactory(club=evening.club, came="Heron Vole")
    assertContains(heron.get(next_week.get_absolute_url()), "Heron, you play Vole on board 1.")


def test_the_big_screen_keeps_the_latest_results_in_view(client, evening):
    beat(evening, "Vole", "Wren")
    beat(evening, "Otter", "Heron")
    page = client.get(f"{evening.get_absolute_url()}screen/").text
    assert re.findall(r"<b>(. : .)</b>", page) == ["5 : 0", "0 : 5"]


def test_nobody_has_a_place_before_the_first_result(client, evening):
    assertNotContains(client.get(evening.get_absolute_url()), "<td>=1</td>")
    beat(evening, "Vole", "Wren")
    assertContains(client.get(evening.get_absolute_url()), "<td>=2</td>", count=2)


def test_the_clubs_page_leads_to_its_latest_evening_until_that_is_over(organiser, club):
    evening = EveningFactory(club=club, came="Otter Heron")
    assertContains(organiser.get(club.get_absolute_url()), "Evening 1 is not over")
    beat(evening, "Otter", "Heron")
    assertNotContains(organiser.get(club.get_absolute_url()), "Go to the games in play")


def test_a_players_results_come_first_and_read_in_the_order_of_their_titles(client, evening):
    enter(evening, "Otter", "Heron", (-1, 5))
    page = words(client.get(member(evening.club, "Heron").get_absolute_url()))
    results, to_play = page.split("Still to play")
    assert "Otter v Heron -1 : 5 Won · Evening 1, round 1" in results
    assert "Heron v Wren Evening 1, round 3" in to_play


def test_a_players_results_are_paged_from_the_latest(client, club):
    for score in range(11):
        enter(EveningFactory(club=club, came="Otter Heron"), "Otter", "Heron", (score, 20))
    url = member(club, "Otter").get_absolute_url()
    pages = [re.findall(r"(\d+) : 20", client.get(url, {"page": n}).text) for n in (1, 2)]
    assert pages == [[str(score) for score in range(10, 0, -1)], ["0"]]


def test_the_next_evening_opens_with_the_last_ones_settings(organiser, club):
    settings = {"format_name": "swiss", "rounds": 3, "boards": 2, "on_screen": 1, "black": 5}
    post(organiser, club, "evenings/new", present=keys(club), red=2, **settings)
    form = organiser.get(club.get_absolute_url()).context["evening_form"]
    assert {name: form[name].value() for name in settings} == settings
    assert (form["red"].value(), form["house_rule"].value()) == (2, False)


def keys(club):
    return [player.pk for player in club.players.all()]


def test_the_form_says_what_each_format_comes_to(organiser):
    club = ClubFactory(organiser=organiser.visitor, players=" ".join(map(str, range(16))))
    assert (
        "Round robin 120 games in 15 rounds Swiss 32 games in 4 rounds "
        "Knockout 15 games in 4 rounds"
    ) in words(organiser.get(club.get_absolute_url()))
    assert organiser.get("/carrom/clubs/forecast/?players=65&rounds=3").json() == {
        "round-robin": "For 2 to 32 players",
        "swiss": "96 games in 3 rounds",
        "knockout": "For 2 to 64 players",
    }


def test_only_a_swiss_evening_reads_the_number_of_rounds(organiser, club):
    choices = {"present": keys(club), "rounds": "lots", **RULES}
    refused = post(organiser, club, "evenings/new", format_name="swiss", **choices)
    assertContains(refused, "Enter a whole number")
    post(organiser, club, "evenings/new", **choices)
    assert Evening.objects.get().format_name == FormatName.ROUND_ROBIN


def test_a_name_that_cannot_be_seen_is_refused(organiser, club, evening):
    for record, route in (evening, "admit-newcomer"), (member(club, "Wren"), "rename"):
        assertContains(post(organiser, record, route, name="\u3164\u200d"), "can be seen")
    assertContains(post(organiser, club, "players/add", players="\u2800"), "Nobody was added")


def test_a_club_made_by_mistake_is_deleted_after_a_question(organiser, new_client, club, evening):
    game = Game.objects.first()
    assertContains(post(new_client(), club, "delete", **YES), "Only the organiser")
    assertContains(post(organiser, club, "delete"), "Delete Carrom club, with")
    assertRedirects(post(organiser, club, "delete", **YES), "/carrom/clubs/")
    for record in club, evening, game:
        response = organiser.get(record.get_absolute_url())
        assertContains(response, "has been deleted by its organiser", status_code=404)


def test_a_club_in_which_a_game_has_begun_is_not_deleted(organiser, club, evening):
    enter(evening, "Otter", "Heron")
    assertNotContains(organiser.get(club.get_absolute_url()), "Delete this club")
    assertContains(post(organiser, club, "delete", **YES), "A game has begun")


def test_pages_that_have_gone_say_why_and_lead_on(organiser, club, evening):
    dropped, other = (game_between(evening, name, "Heron") for name in ("Otter", "Wren"))
    Door(evening).see_off(member(club, "Otter"))
    post(organiser, evening, "cancel", **YES)
    for url, why, onward in [
        (dropped.get_absolute_url(), "Otter has left", evening),
        (other.get_absolute_url(), "Evening 1 was cancelled", club),
        (evening.url("big-screen"), "has cancelled it", club),
    ]:
        response = organiser.get(url)
        assertContains(response, why, status_code=404)
        assertContains(response, f'href="{onward.get_absolute_url()}"', status_code=404)


def test_the_void_page_promises_a_replay_only_while_both_are_here(organiser, club, evening):
    game = enter(evening, "Otter", "Heron")
    assertContains(organiser.get(game.url("organise")), "would be played again")
    Door(evening).see_off(member(club, "Heron"))
    assertContains(organiser.get(game.url("organise")), "would not be played again")
    assertContains(post(organiser, game, "void", **YES), "It is not replayed.")
    assert game_between(evening, "Otter", "Heron") == game


def test_right_to_left_names_are_isolated_on_the_page_and_plain_in_downloads(client, db):
    evening = EveningFactory(club__players="אנפה קנגורו")
    enter(evening, "אנפה", "קנגורו")
    for url in evening.get_absolute_url(), evening.url("big-screen"):
        assertContains(client.get(url), "<bdi>אנפה</bdi> v <bdi>קנגורו</bdi>")
        assertContains(client.get(url), "\u2068אנפה\u2069 has won")
    assert downloaded(client, evening, "results")[0]["winner"] == "אנפה"


def test_a_large_clubs_standings_are_paged(client, db):
    club = ClubFactory(players=" ".join(f"P{number}" for number in range(45)))
    enter(EveningFactory(club=club, came="P0 P44"), "P44", "P0")
    last = client.get(club.get_absolute_url(), {"places": 2}).context["view"].standings
    assert [(row.place_shown, row.name) for row in last[-2:]] == [("=2", "P43"), ("45", "P0")]


def test_a_latecomer_and_a_new_evening_at_once_take_their_locks_in_one_order(
    race, new_client, monkeypatch
):
    laptop, phone = new_client(), new_client()
    phone.cookies = laptop.cookies
    club = ClubFactory(organiser=laptop.visitor)
    evening = EveningFactory(club=club, came="Otter Heron")
    # Both reach the hourly count if they can, and the one that holds no club goes first.
    allow_new, both = limits.allow_new, threading.Barrier(2, timeout=0.5)

    def lingering(request, *arguments, **options):
        if connection.vendor == "postgresql":
            with suppress(threading.BrokenBarrierError):
                both.wait()
                time.sleep(0.2 * (request.path == evening.url("admit")))
        allow_new(request, *arguments, **options)

    monkeypatch.setattr(limits, "allow_new", lingering)
    race(
        partial(post, phone, evening, "admit", player=member(club, "Wren").pk),
        partial(post, laptop, club, "evenings/new", present=keys(club), **RULES),
    )
    assert [each.fixtures.count() for each in club.evenings.order_by("number")] == [3, 6]


def test_watchers_share_an_evenings_lists_but_never_old_ones_or_the_organisers(
    organiser, client, evening
):
    url = evening.url("evening-fragment")
    assertContains(organiser.get(url), "score_1")
    assertNotContains(client.get(url), "score_1")
    for change, scores, shown in (enter, (9, 2), "+7"), (correct, (9, 8), "+1"):
        change(evening, "Otter", "Heron", scores)
        assertContains(client.get(url), f"<td>{shown}</td>")
        assertContains(client.get(url), "<b>{} : {}</b>".format(*scores))
