"""Stored evenings follow their formats, which tests/carrom/formats tries more widely."""

import random
from contextlib import suppress

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from carrom.display.evening_page import EveningPage
from carrom.models import Door, FormatName, Game
from carrom.models.merging import merge
from carrom.rules.league import Tally
from tabletop.core.refusals import Refusal
from tests.carrom.factories import (
    ClubFactory,
    EveningFactory,
    correct,
    enter,
    game_between,
    keep_score,
    member,
)
from tests.carrom.formats.paper_evening import PaperEvening
from tests.carrom.formats.test_any_evening import assert_finished, assert_sound
from tests.carrom.formats.test_swiss import REAL_EVENING
from tests.carrom.test_club_pages import downloaded, words

pytestmark = pytest.mark.django_db
SWISS, KNOCKOUT = FormatName.SWISS, FormatName.KNOCKOUT


def now(evening):
    return [set(game.names) for game in EveningPage(evening).now]


def test_a_real_swiss_evening_ends_as_the_club_had_it(client, admin_client):
    evening = EveningFactory(club__players="C F A D B E", format_name=SWISS)
    for games in REAL_EVENING:
        for winner, scored, conceded, loser in games:
            enter(evening, winner, loser, (scored, conceded))
    table = downloaded(client, evening, "standings")
    assert [
        " ".join(map(row.get, ["player", "points", "buchholz", "difference"])) for row in table
    ] == [*("A 6 6 35", "B 4 12 26", "C 4 6 31", "D 2 12 -2", "E 2 6 -43", "F 0 12 -47")]
    in_admin = admin_client.get(f"/admin/carrom/evening/{evening.pk}/change/")
    for page in (
        client.get(evening.get_absolute_url()),
        client.get(evening.url("big-screen")),
        in_admin,
    ):
        assert "A has won" in words(page)
        assert "2 B 3 2 0 1 12 +26 4" in words(page)


def test_a_bye_is_a_win_in_the_evening_the_club_and_the_downloads(client):
    evening = EveningFactory(club__players="Otter Heron Wren Vole Lynx", format_name=SWISS)
    lynx = member(evening.club, "Lynx")
    page = client.get(evening.get_absolute_url(), {"player": lynx.pk})
    assertContains(page, "Lynx, you have a bye in this round")
    assertContains(client.get(lynx.get_absolute_url()), "Their wins include 1 bye.")
    [row] = downloaded(client, evening, "results")
    assert (row["result"], row["winner"], row["format"]) == ("bye", "Lynx", "swiss")
    assert lynx.tally == Tally(won=1)
    evening.cancel()
    assert member(evening.club, "Lynx").tally == Tally()


def test_a_correction_says_what_became_of_the_next_round(client):
    evening = EveningFactory(format_name=SWISS)
    enter(evening, "Otter", "Heron")
    assert correct(evening, "Otter", "Heron", (25, 1)) == ""
    enter(evening, "Wren", "Vole")
    drawn = game_between(evening, "Otter", "Wren")
    assert correct(evening, "Otter", "Heron", (25, 2)).endswith("round 2 comes out the same.")
    assert game_between(evening, "Otter", "Wren") == drawn

    assert correct(evening, "Heron", "Otter") == "Round 2 had not begun, so it is drawn again."
    assert now(evening) == [{"Heron", "Wren"}, {"Otter", "Vole"}]
    assertContains(client.get(drawn.get_absolute_url()), "The draw has changed", status_code=404)

    keep_score(game_between(evening, "Otter", "Vole"), "1")
    assert correct(evening, "Otter", "Heron") == "A later game has begun, so the draw stands."
    assert now(evening) == [{"Heron", "Wren"}, {"Otter", "Vole"}]


def test_a_swiss_leaver_gives_a_walkover_and_a_latecomer_joins_the_next_round():
    club = ClubFactory(players="Otter Heron Wren Vole Lynx")
    evening = EveningFactory(club=club, came="Otter Heron Wren Vole", format_name=SWISS)
    Door(evening).admit(member(club, "Lynx"))
    enter(evening, "Wren", "Vole")
    Door(evening).see_off(member(club, "Otter"))
    assert game_between(evening, "Otter", "Heron").ending == "by walkover"
    assert now(evening) == [{"Heron", "Wren"}, {"Lynx", "Vole"}]


def test_a_swiss_evening_that_cannot_go_on_says_why(client):
    evening = EveningFactory(format_name=SWISS, rounds=5)
    for _ in range(6):
        enter(evening, *sorted(now(evening)[0]))
    for url in evening.get_absolute_url(), evening.url("big-screen"):
        assertContains(client.get(url), "ended after round 3 of 5")


def test_a_knockout_is_seeded_by_the_club_and_drawn_as_a_bracket(client):
    club = ClubFactory(players="Otter Heron Wren Vole Lynx")
    enter(EveningFactory(club=club, came="Vole Lynx"), "Lynx", "Vole")
    evening = EveningFactory(club=club, format_name=KNOCKOUT)
    assert now(evening) == [{"Heron", "Wren"}, {"Vole", "Otter"}]
    enter(evening, "Wren", "Heron", (7, 2))
    for url in evening.get_absolute_url(), evening.url("big-screen"):
        page = words(client.get(url))
        assert "Quarter-finals 1 Lynx goes through Bye 4 Heron 2 5 Wren goes through 7" in page
        assert "Semi-finals: 4 still in" in page
    for winner, loser in ("Wren", "Lynx"), ("Vole", "Otter"), ("Wren", "Vole"):
        enter(evening, winner, loser)
    places = {row["player"]: row["place"] for row in downloaded(client, evening, "standings")}
    assert places == {"Wren": "1", "Vole": "2", "Lynx": "3", "Otter": "3", "Heron": "5"}


@pytest.mark.parametrize(("size", "parts"), [(16, 1), (17, 3), (64, 5)])
def test_a_large_bracket_is_cut_into_parts_that_hold_everyone_once(size, parts):
    names = [f"P{number}" for number in range(size)]
    whole = EveningPage(EveningFactory(club__players=" ".join(names), format_name=KNOCKOUT))
    first_rounds = [part.rounds[0][1] for part in whole.bracket.whole]
    drawn = [side.name for ties in first_rounds for tie in ties for side in tie.sides if side.seed]
    assert (len(first_rounds), sorted(drawn)) == (parts, sorted(names))


def test_a_knockout_game_that_is_drawn_on_the_board_is_played_again():
    evening = EveningFactory(came="Otter Heron", format_name=KNOCKOUT)
    drawn = keep_score(game_between(evening, "Otter", "Heron"), "2 2 2 2 1 3")
    assert (drawn.result, str(Game.objects.under_way().get())) == ("draw", "Heron v Otter")


def test_two_who_each_have_a_place_in_a_draw_are_not_merged():
    club = EveningFactory(format_name=KNOCKOUT).club
    with pytest.raises(Refusal, match="each have a place in the draw of Evening 1"):
        merge(member(club, "Wren"), into=member(club, "Otter"))


def test_results_too_many_for_a_page_are_paged_by_round(client, monkeypatch):
    monkeypatch.setattr("carrom.display.evening_page.RESULTS_A_PAGE", 3)
    evening = EveningFactory(format_name=SWISS)
    for _ in range(4):
        enter(evening, *sorted(now(evening)[0]))
    latest, earlier = (client.get(evening.get_absolute_url(), {"page": page}) for page in (1, 2))
    assertNotContains(latest, "<h3>Round 1")
    assertContains(latest, "Earlier rounds")
    assertContains(earlier, "<h3>Round 1")


def as_on_paper(evening):
    paper = PaperEvening(evening.format, range(4), boards=evening.board_limit)
    paper.state = evening.order_of_play().tournament
    return paper


@pytest.mark.parametrize("format_name", FormatName)
@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_a_stored_evening_stays_sound_and_ends(format_name, seed):
    rng, club = random.Random(seed), ClubFactory(players="A B C D E F")
    evening = EveningFactory(club=club, came="A B C D E", format_name=format_name, boards=2)
    for _ in range(16):
        player, fixture = rng.choice(club.players.all()), rng.choice(evening.fixtures.all())
        scores = tuple(rng.sample(range(5), 2))
        with suppress(Refusal):
            match rng.choice(["result"] * 4 + ["void", "come", "go"]):
                case "result" if fixture.game.result:
                    fixture.correct_result(scores, fixture.game.version)
                case "result":
                    fixture.enter_result(scores)
                case "void":
                    fixture.void()
                case "come":
                    Door(evening).admit(player)
                case "go":
                    Door(evening).see_off(player)
        assert_sound(as_on_paper(evening))
    while fixture := evening.fixtures.exclude(board=None).first():
        fixture.enter_result((1, 0))
    paper = as_on_paper(evening)
    assert_finished(paper)
    assert {p.pk: p.tally for p in club.players.all() if p.tally.played} == {
        player: tally for player, tally in paper.state.totals().items() if tally.played
    }
