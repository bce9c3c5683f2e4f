from functools import partial

import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from carrom.display.player_page import PlayerPage
from carrom.models import Decision, FormatName, Game, TakeBack
from carrom.rules.league import Tally
from carrom.rules.variants import ClassicSetup, WonBoard
from tabletop.core.refusals import Refusal
from tests.carrom.factories import (
    HERON,
    ORGANISER,
    OTTER,
    WATCHER,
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

pytestmark = pytest.mark.django_db


@pytest.fixture
def organiser(new_client):
    return new_client()


@pytest.fixture
def evening(organiser):
    return EveningFactory(club__organiser=organiser.visitor)


@pytest.fixture
def game(evening):
    return game_between(evening, "Otter", "Heron")


def save(client, game, one, two, route="enter-result", **more):
    return client.post(game.url(route), {"score_1": one, "score_2": two, **more}, follow=True)


def test_the_organiser_or_a_player_of_the_game_enters_its_result(new_client, organiser, evening):
    heron, game = new_client(), game_between(evening, "Otter", "Heron")
    assertNotContains(heron.get(game.get_absolute_url()), "Enter result")
    assertContains(save(heron, game, 0, 9), "Only a player of this game or the organiser")
    game.fixture.take_seats(heron.visitor, [2])
    assertContains(heron.get(game.get_absolute_url()), "Enter result")
    response = save(heron, game, 25, 18)
    assertRedirects(response, evening.get_absolute_url())
    assertContains(response, "Otter has won, 25 : 18.")
    assertContains(save(organiser, game_between(evening, "Wren", "Vole"), -1, -1), "a draw")
    assert [player.tally for player in evening.club.players.all()] == [
        Tally(won=1, score_for=25, score_against=18),
        Tally(lost=1, score_for=18, score_against=25),
        *[Tally(drawn=1, score_for=-1, score_against=-1)] * 2,
    ]


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        *((score, "Enter a whole number") for score in ["2.5", "five", "1_0", "1e2", "25-18"]),
        ("", "Enter a score"),
        ("9" * 30, "less than or equal to 999"),
    ],
)
def test_a_score_that_is_no_whole_number_changes_nothing(organiser, evening, game, score, cause):
    response = save(organiser, game, 7, score)
    assertContains(response, cause)
    assertContains(response, 'value="7"')
    quick = evening.url("quick-result", game.pk)
    assertContains(organiser.post(quick, {"score_1": 7, "score_2": score}, follow=True), cause)
    assert reloaded(game).version == game.version


def test_a_draw_in_a_knockout_changes_nothing(organiser):
    evening = EveningFactory(club__organiser=organiser.visitor, format_name=FormatName.KNOCKOUT)
    game = game_between(evening, "Otter", "Vole")
    assertContains(save(organiser, game, 9, 9), "A knockout game cannot be drawn")
    enter(evening, "Otter", "Vole")
    with pytest.raises(Refusal, match="cannot be drawn"):
        correct(evening, "Otter", "Vole", (9, 9))
    assert Decision.objects.count() == 1


def test_of_two_results_entered_at_once_one_counts(race):
    game = game_between(EveningFactory(), "Otter", "Heron")
    results = [(25, 18), (3, 25)]
    answers = race(*(partial(reloaded(game).fixture.enter_result, each) for each in results))
    counted = results[answers.index(None)]
    assert [(each.score_1, each.score_2) for each in Decision.objects.all()] == [counted]
    assert "The game is over: {} : {}".format(*counted) in str(answers[1 - answers.index(None)])
    assert member(game.club, "Otter").tally.played == 1


def test_a_correction_is_one_step_and_the_old_result_stays(organiser, evening, game):
    version = enter(evening, "Otter", "Heron", (25, 18)).version
    assertContains(organiser.get(game.url("result")), 'value="18"')
    response = save(organiser, game, 18, 25, "correct-result", version=version)
    assertContains(response, "Heron won (corrected)")
    assert [*map(str, game.decisions.all())] == [
        "Entered result: 25 : 18",
        "Corrected result: 18 : 25",
    ]
    assertContains(save(organiser, game, 1, 0, "correct-result", version=version), "was behind")
    assert member(evening.club, "Otter").tally == Tally(lost=1, score_for=18, score_against=25)


def test_the_time_of_a_result_says_its_zone(organiser, evening, game, settings):
    settings.TIME_ZONE = "Asia/Kolkata"
    enter(evening, "Otter", "Heron", (25, 18))
    assertContains(organiser.get(game.get_absolute_url()), " IST</small>")


def test_a_form_opened_before_the_result_came_in_does_not_replace_it(organiser, evening, game):
    enter(evening, "Otter", "Heron", (25, 18))
    for scores in (1, 2), ("x", 2):
        assertContains(save(organiser, game, *scores), "The game is over: 25 : 18")


def test_an_entered_result_adds_nothing_to_averages_that_need_turns(evening):
    keep_score(game_between(evening, "Otter", "Heron"), "3 6 4 6 2 6 1")
    keep_score(game_between(evening, "Otter", "Vole"), "4")
    enter(evening, "Otter", "Vole", (10, 0))
    figures = dict(PlayerPage(member(evening.club, "Otter"), None).figures)
    assert [figures[f"{name} a game"] for name in ("Score", "Fouls", "Reds")] == [
        *("7.5", "1.0", "1.0")
    ]


def test_the_evenings_page_takes_a_result_and_stays_as_it_is(organiser, evening, game):
    url, scores = evening.url("quick-result", game.pk), {"score_1": 5, "score_2": 2}
    assertContains(organiser.get(evening.get_absolute_url()), url)
    response = organiser.post(url, scores, headers={"Tabletop-Fragment": "yes"})
    assertContains(response, "1 of 6 played")
    assertNotContains(response, "<html")


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"came": "Otter Heron"}, "The evening is over"),
        ({"format_name": FormatName.SWISS}, "A later round has been drawn"),
    ],
)
def test_only_the_organiser_takes_back_a_turn_that_more_rests_on(choices, cause):
    evening = EveningFactory(**choices)
    game = beat(evening, "Otter", "Heron")
    if game_between(evening, "Wren", "Vole"):
        assert TakeBack(game).obstacle(WATCHER) is None
        enter(evening, "Wren", "Vole")
    with pytest.raises(Refusal, match=cause):
        TakeBack(game).ask(WATCHER, game.version)
    game.seats.update(holder=ORGANISER)
    game = reloaded(game)
    TakeBack(game).ask(ORGANISER, game.version)
    assert list(Game.objects.under_way()) == [game]


def test_a_take_back_that_was_asked_for_in_time_cannot_be_accepted_too_late():
    evening = EveningFactory(format_name=FormatName.SWISS)
    game = game_between(evening, "Otter", "Heron")
    game.fixture.take_seats(OTTER, [1])
    game.fixture.take_seats(HERON, [2])
    play(game, "3 6 2")
    TakeBack(game).ask(OTTER, game.version)
    enter(evening, "Wren", "Vole")
    with pytest.raises(Refusal, match="only the organiser"):
        TakeBack(game).answer(HERON, game.version, accept=True)


def test_a_classic_score_counts_at_most_25_and_a_bye_is_25_to_0(organiser):
    evening = EveningFactory(
        club__organiser=organiser.visitor,
        club__players="Otter Heron Wren Vole Lynx",
        setup=ClassicSetup(),
        format_name=FormatName.SWISS,
    )
    game = game_between(evening, "Otter", "Heron")
    assertContains(save(organiser, game, 31, -1), "greater than or equal to 0")
    assertContains(save(organiser, game, 31, 18), "31 : 18")
    assert [member(evening.club, name).tally for name in ("Otter", "Heron", "Lynx")] == [
        Tally(won=1, score_for=25, score_against=18),
        Tally(lost=1, score_for=18, score_against=25),
        Tally(won=1, score_for=25),
    ]


def test_time_is_called_in_a_classic_game_that_is_being_recorded(organiser):
    evening = EveningFactory(
        club__organiser=organiser.visitor, setup=ClassicSetup(), format_name=FormatName.KNOCKOUT
    )
    game = keep_score(game_between(evening, "Otter", "Vole"), "")

    def call_time():
        return organiser.post(game.url("call-time"), {"confirmed": "yes"}, follow=True)

    assertContains(call_time(), "only in a classic game that is being recorded")
    for winner in 1, 2:
        game.play(WATCHER, game.version, WonBoard(winner, 4, None))
    assertContains(call_time(), "cannot be drawn")
    game.play(WATCHER, game.version, WonBoard(2, 1, 2))
    assertContains(organiser.get(game.get_absolute_url()), "Call time")
    assertContains(call_time(), "Vole has won, 8 : 4.")
    assert member(evening.club, "Vole").tally == Tally(won=1, score_for=8, score_against=4)


def test_the_same_scores_correct_a_draw_on_the_board_but_not_themselves(evening):
    drawn = keep_score(game_between(evening, "Otter", "Heron"), "2 2 2 2 1 3")
    scores = drawn.score_1, drawn.score_2
    correct(evening, "Otter", "Heron", scores)
    assert (drawn.result, reloaded(drawn).verdict) == ("draw", "Heron has won")
    with pytest.raises(Refusal, match="the result already"):
        correct(evening, "Otter", "Heron", scores)
