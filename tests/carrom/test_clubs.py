import random
from collections import Counter
from contextlib import nullcontext
from datetime import timedelta
from functools import partial
from itertools import combinations

import pytest
from django.utils import timezone

from carrom.display.evening_page import EveningPage
from carrom.models import (
    Appearance,
    Club,
    ClubTable,
    Door,
    Evening,
    Fixture,
    FormatName,
    Game,
    Rematch,
    Seat,
    TakeBack,
    Turn,
)
from carrom.models.merging import merge
from carrom.rules import Outcome, Setup
from carrom.rules.league import Tally
from tabletop.core.refusals import Refusal
from tabletop.models import Device, DeviceLink
from tests.carrom.factories import (
    HERON,
    ORGANISER,
    OTTER,
    WATCHER,
    ClubFactory,
    EveningFactory,
    GameFactory,
    beat,
    game_between,
    keep_score,
    member,
    play,
    reloaded,
    shoot,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def evening():
    return EveningFactory()


def points(evening):
    return {row.name: row.place.tally.points for row in EveningPage(evening).standings}


def tally(club, name):
    return member(club, name).tally


def now(evening):
    return [(game.place, " v ".join(game.names)) for game in EveningPage(evening).now]


def assert_everyone_meets_once(evening, names):
    games = [game for game in evening.order_of_play().tournament.games if not game.is_void]
    players = evening.club.players.filter(name__in=names.split()).values_list("pk", flat=True)
    met = Counter(game.opponents for game in games if game.opponents <= set(players))
    assert met == Counter(map(frozenset, combinations(players, 2)))
    turns_out = [(game.round, player) for game in games for player in game.opponents]
    assert len(turns_out) == len(set(turns_out))


@pytest.mark.parametrize("again", ["Mary Ann", "MARY ANN", "maryann", "Mary Ann\u200d"])
def test_a_name_that_differs_only_by_case_or_spacing_is_the_same_name(again):
    with pytest.raises(Refusal, match="Mary Ann is given twice"):
        Club.objects.start(ORGANISER, ["Mary Ann", "Otter", again])
    assert not Club.objects.exists()
    club = Club.objects.start(ORGANISER, ["Mary Ann", "Otter"])
    with pytest.raises(Refusal, match="already has a player called Mary Ann"):
        club.add_players(["Wren", again])
    with pytest.raises(Refusal, match="already has a player called Mary Ann"):
        club.rename_player(member(club, "Otter"), again)


def test_an_accent_makes_another_name_but_its_encoding_does_not():
    club = ClubFactory(players="Élodie Elodie")
    with pytest.raises(Refusal, match="already has a player called Élodie"):
        club.add_players(["e\u0301lodie"])


def test_an_evening_has_a_game_for_each_pair_under_its_rules():
    evening = EveningFactory(came="Otter Heron Wren", setup=Setup(5, 2, house_rule=False))
    assert_everyone_meets_once(evening, "Otter Heron Wren")
    assert [game.setup for game in Game.objects.all()] == [Setup(5, 2, house_rule=False)] * 3
    assert EveningPage(evening).off_the_boards == "Waiting: Wren"


@pytest.mark.parametrize("size", [1, 33])
def test_an_evening_is_for_2_to_32(size):
    club = ClubFactory(players=" ".join(f"P{number}" for number in range(33)))
    with pytest.raises(Refusal, match=f"2 to 32 players, and you ticked {size}"):
        club.hold_evening([player.pk for player in club.players.all()[:size]], Setup())


def test_a_latecomer_cannot_join_a_full_evening():
    names = [f"P{number}" for number in range(65)]
    evening = EveningFactory(
        club__players=" ".join(names), came=" ".join(names[:64]), format_name=FormatName.KNOCKOUT
    )
    with pytest.raises(Refusal, match="A knockout may have up to 64"):
        Door(evening).admit(member(evening.club, "P64"))
    assert (evening.attendances.count(), Game.objects.count()) == (64, 32)


def test_evenings_that_are_made_at_once_get_numbers_of_their_own(race):
    players = [player.pk for player in ClubFactory().players.all()]
    race(*[partial(Club.objects.get().hold_evening, players, Setup()) for _ in range(2)])
    assert sorted(Evening.objects.values_list("number", flat=True)) == [1, 2]


def test_a_board_goes_to_the_next_game_when_its_own_ends():
    evening = EveningFactory(boards=1)
    assert now(evening) == [("Board 1", "Otter v Heron")]
    beat(evening, "Otter", "Heron")
    assert now(evening) == [("Board 1", "Wren v Vole")]


def test_players_take_their_own_seats_and_then_play(evening):
    game = game_between(evening, "Otter", "Heron")
    game.fixture.take_seats(HERON, [2])
    assert reloaded(game).is_waiting
    with pytest.raises(Refusal, match="Heron’s seat is taken"):
        game.fixture.take_seats(OTTER, [1, 2])
    assert reloaded(game).seat(1).is_free
    game.fixture.take_seats(OTTER, [1])
    game.play(OTTER, game.version, Outcome.STRIKE)
    assert EveningPage(evening).now[0].score == "1 : 0"


def test_nobody_joins_a_clubs_game_under_a_name_of_their_own(evening):
    with pytest.raises(Refusal, match="Choose which of them you are"):
        game_between(evening, "Otter", "Heron").join(WATCHER, "Lynx")


def test_a_game_on_screen_is_shot_like_any_other():
    game = keep_score(game_between(EveningFactory(on_screen=True), "Otter", "Heron"), "")
    shoot(game)
    assert reloaded(game).turns.get().shot.power == 50


def test_the_organiser_frees_a_seat_and_the_turns_stay(evening):
    game = keep_score(game_between(evening, "Otter", "Heron"), "3")
    with pytest.raises(Refusal, match="Only the organiser"):
        game.fixture.free_seat(HERON, 2)
    game.fixture.free_seat(ORGANISER, 2)
    with pytest.raises(Refusal, match="second player"):
        game.play(WATCHER, game.version, Outcome.STRIKE)
    game.fixture.take_seats(HERON, [2])
    game.play(HERON, game.version, Outcome.STRIKE)
    assert (str(reloaded(game)), game.match.scores) == ("Otter v Heron", (3, 1))


def test_wins_draws_resignations_and_walkovers_give_their_points(evening):
    beat(evening, "Otter", "Heron")
    keep_score(game_between(evening, "Wren", "Vole"), "2 2 2 2 1 3")
    resigned = keep_score(game_between(evening, "Otter", "Vole"), "3")
    resigned.resign(WATCHER, 1)
    given = keep_score(game_between(evening, "Heron", "Wren"), "3")
    given.fixture.record_walkover(winner=1)
    assert points(evening) == {"Vole": 3, "Otter": 2, "Heron": 2, "Wren": 1}
    assert tally(evening.club, "Heron") == Tally(won=1, lost=1, score_for=0, score_against=5)
    assert tally(evening.club, "Otter") == Tally(won=1, lost=1, score_for=8, score_against=0)


def test_taking_back_the_winning_turn_takes_back_the_points(evening):
    game = beat(evening, "Otter", "Heron")
    TakeBack(game).ask(WATCHER, game.version)
    assert points(evening)["Otter"] == 0
    assert ("Board 1", "Otter v Heron") in now(evening)


def test_a_rematch_does_not_count(evening):
    rematch = Rematch(beat(evening, "Otter", "Heron")).ask(WATCHER)
    play(rematch, "3 6 2")
    assert (rematch.verdict, points(evening)["Heron"]) == ("Heron has won", 0)


def test_a_void_game_stays_marked_and_is_played_again(evening):
    game = beat(evening, "Otter", "Heron")
    game.fixture.void()
    game = reloaded(game)
    assert (game.verdict, game.turns.count(), points(evening)["Otter"]) == (
        "The game is void",
        3,
        0,
    )
    assert_everyone_meets_once(evening, "Otter Heron Wren Vole")
    for change in partial(TakeBack(game).ask, WATCHER, game.version), game.fixture.void:
        with pytest.raises(Refusal, match=r"too late|already void"):
            change()
    assert beat(evening, "Heron", "Otter") != game
    assert points(evening)["Heron"] == 2


def test_a_void_game_cannot_be_played_on_or_resigned(evening):
    game = keep_score(game_between(evening, "Otter", "Heron"), "1")
    game.fixture.void()
    for change in partial(play, game, "1"), partial(game.resign, WATCHER, 1):
        with pytest.raises(Refusal, match="The game is over"):
            change()


def test_a_latecomer_gets_a_game_against_everyone_and_moves_no_called_game():
    evening = EveningFactory(club__players="Otter Heron Wren Vole Lynx", came="Otter Heron Wren")
    Door(evening).admit(member(evening.club, "Vole"))
    assert now(evening) == [("Board 1", "Otter v Heron"), ("Board 2", "Wren v Vole")]
    beat(evening, "Otter", "Heron")
    Door(evening).admit(member(evening.club, "Lynx"))
    assert_everyone_meets_once(evening, "Otter Heron Wren Vole Lynx")
    with pytest.raises(Refusal, match="Lynx is already here"):
        Door(evening).admit(member(evening.club, "Lynx"))


def test_a_leaver_keeps_the_games_that_have_begun_and_can_come_back(evening):
    otter = member(evening.club, "Otter")
    beat(evening, "Otter", "Heron")
    begun = keep_score(game_between(evening, "Otter", "Wren"), "1")
    TakeBack(begun).ask(WATCHER, begun.version)
    Door(evening).see_off(otter)
    assert sorted(otter.appearances.values_list("opponent__name", flat=True)) == ["Heron", "Wren"]
    assert EveningPage(evening).standings[0].remark == "left"
    Door(evening).admit(otter)
    assert_everyone_meets_once(evening, "Otter Heron Wren Vole")


def test_only_an_evening_that_has_not_begun_can_be_cancelled(evening):
    mistake = EveningFactory(club=evening.club)
    mistake.cancel()
    keep_score(game_between(evening, "Otter", "Heron"), "1")
    with pytest.raises(Refusal, match="A game has begun"):
        evening.cancel()
    assert (Evening.objects.get(), Game.objects.count()) == (evening, 6)


def test_a_new_name_reaches_only_the_games_that_have_not_ended(evening):
    ended = beat(evening, "Otter", "Heron")
    evening.club.rename_player(member(evening.club, "Otter"), "Lutra")
    assert str(reloaded(ended)) == "Otter v Heron"
    assert str(game_between(evening, "Lutra", "Wren")) == "Wren v Lutra"
    assert points(evening)["Lutra"] == 2
    assert Seat.objects.filter(name="Lutra").count() == 2


def test_a_retired_player_keeps_their_record(evening):
    club = evening.club
    beat(evening, "Otter", "Heron")
    for name in "Otter", "Vole":
        club.retire(member(club, name))
    table = ClubTable(club.players.all())
    assert [table.names[place.player] for place in table[:]] == ["Otter", "Wren", "Heron"]


def test_a_merge_joins_two_records():
    club = ClubFactory(players="Otter Heron Ottre")
    beat(EveningFactory(club=club, came="Otter Heron"), "Otter", "Heron")
    later = EveningFactory(club=club, came="Heron Ottre")
    beat(later, "Ottre", "Heron")
    merge(member(club, "Ottre"), into=member(club, "Otter"))
    assert tally(club, "Otter") == Tally(won=2, score_for=10)
    assert points(later) == {"Otter": 2, "Heron": 0}
    assert list(
        Appearance.objects.filter(player=member(club, "Heron")).career().against.values()
    ) == [Tally(lost=2, score_against=10)]


def test_two_who_have_played_each_other_cannot_be_merged(evening):
    club = evening.club
    keep_score(game_between(evening, "Otter", "Heron"), "1")
    with pytest.raises(Refusal, match="have played each other"):
        merge(member(club, "Heron"), into=member(club, "Otter"))


def test_merging_two_who_were_both_ticked_leaves_one_game_against_each_opponent():
    evening = EveningFactory(club__players="Otter Heron Ottre Vole")
    club = evening.club
    beat(evening, "Ottre", "Vole")
    merge(member(club, "Ottre"), into=member(club, "Otter"))
    assert_everyone_meets_once(evening, "Otter Heron Vole")
    assert (Game.objects.count(), points(evening)["Otter"]) == (3, 2)


def test_every_turn_is_a_change_to_the_club_even_when_turns_race(race):
    evening = EveningFactory()
    games = [
        keep_score(game_between(evening, *pair), "3 6")
        for pair in [("Otter", "Heron"), ("Wren", "Vole")]
    ]
    version = Club.objects.get().version
    race(
        *(partial(play, reloaded(game), "2") for game in games),
        partial(Door(Evening.objects.get()).see_off, member(evening.club, "Vole")),
    )
    assert Club.objects.get().version == version + 3
    assert points(evening) == {"Otter": 2, "Wren": 2, "Heron": 0, "Vole": 0}


def test_prune_takes_a_clubs_games_only_with_the_club(evening):
    long_ago, cutoff = (timezone.now() - timedelta(days=days) for days in (400, 365))
    beat(evening, "Otter", "Heron").hide_from(WATCHER)
    outside = GameFactory()
    Game.objects.update(updated_at=long_ago)
    assert list(Game.objects.unused_since(cutoff)) == [outside]
    assert not Club.objects.unused_since(cutoff).exists()
    Club.objects.update(updated_at=long_ago)
    Club.objects.unused_since(cutoff).get().discard()
    assert list(Game.objects.all()) == [outside]


def test_a_deleted_game_leaves_the_standings_and_its_board():
    evening = EveningFactory(boards=1)
    beat(evening, "Otter", "Heron").discard()
    game_between(evening, "Wren", "Vole").discard()
    assert (points(evening)["Otter"], len(now(evening))) == (0, 1)


def test_a_club_is_listed_for_its_organiser_and_its_players_but_its_games_only_once_joined(evening):
    game = game_between(evening, "Otter", "Heron")
    game.fixture.take_seats(OTTER, [1])
    listed = {
        visitor: (
            Club.objects.listed_for(visitor).count(),
            Game.objects.listed_for(visitor).count(),
        )
        for visitor in (ORGANISER, OTTER, HERON)
    }
    assert listed == {ORGANISER: (1, 0), OTTER: (1, 1), HERON: (0, 0)}


def test_a_club_is_under_way_until_its_last_game_ends():
    evening = EveningFactory(came="Otter Heron")
    ClubFactory()
    assert list(Club.objects.under_way()) == [evening.club]
    beat(evening, "Otter", "Heron")
    assert not Club.objects.under_way().exists()


def join_devices(browser, person):
    DeviceLink.objects.make_one_time(person, timezone.now())
    Device.objects.join(browser, DeviceLink.objects.get().key, timezone.now())


def test_a_second_device_organises_and_plays_and_its_open_pages_learn_of_it(evening):
    game = keep_score(game_between(evening, "Otter", "Heron"), "3")
    for browser in WATCHER, ORGANISER:
        version = Club.objects.get().version
        join_devices(browser, OTTER)
        assert Club.objects.get().version > version
    assert reloaded(game).players_of(OTTER) == [1, 2]
    assert Club.objects.get().organiser == OTTER


def test_of_two_people_who_take_one_seat_at_once_one_gets_it(race):
    game = game_between(EveningFactory(), "Otter", "Heron")
    takers = [OTTER, HERON]
    answers = race(*(partial(reloaded(game).fixture.take_seats, who, [1]) for who in takers))
    assert answers.count(None) == 1
    assert reloaded(game).seat(1).holder == takers[answers.index(None)]


each_change = pytest.mark.parametrize(
    "change", ["walkover", "void", "free seat", "leave", "cancel", "merge"]
)


def turn_and_organisers(change):
    """A turn and a change that rules it out, each already fetched, as by two requests at once."""
    evening = EveningFactory(boards=1)
    played = "3 6" if change in ("walkover", "void", "free seat") else ""
    game = keep_score(game_between(evening, "Otter", "Heron"), played)
    fixture, club = reloaded(game).fixture, Club.objects.get()
    otter, heron = member(club, "Otter"), member(club, "Heron")
    changes = {
        "walkover": partial(fixture.record_walkover, 2),
        "void": fixture.void,
        "free seat": partial(fixture.free_seat, ORGANISER, 1),
        "leave": partial(Door(club.evenings.get()).see_off, otter),
        "cancel": club.evenings.get().cancel,
        "merge": partial(merge, heron, into=otter),
    }
    return partial(game.play, WATCHER, game.version, Outcome.MULTISTRIKE), changes[change]


def assert_whole(has_the_turn):
    assert Turn.objects.filter(outcome=Outcome.MULTISTRIKE.value).exists() == has_the_turn
    for game in Game.objects.all():
        earned = list(game.appearances.order_by("seat_number").values_list("points", flat=True))
        assert earned == {"": [None, None], "1": [2, 0], "2": [0, 2]}[game.result]
    assert Fixture.objects.exclude(board=None).count() == Evening.objects.count()


@each_change
def test_a_turn_just_after_the_organisers_change_is_refused(change):
    turn, organise = turn_and_organisers(change)
    organise()
    with pytest.raises(Refusal, match=r"page was behind|has been deleted"):
        turn()
    assert_whole(has_the_turn=False)


@each_change
def test_the_organisers_change_just_after_a_turn_loses_no_turn(change):
    turn, organise = turn_and_organisers(change)
    turn()
    with nullcontext() if change in ("void", "leave") else pytest.raises(Refusal):
        organise()
    assert_whole(has_the_turn=True)


@each_change
def test_a_turn_that_races_the_organiser_is_stored_or_refused(race, change):
    refusal, _ = race(*turn_and_organisers(change))
    assert_whole(has_the_turn=refusal is None)


def test_any_page_of_a_clubs_standings_is_that_part_of_the_whole_table():
    evening, rng = EveningFactory(club__players=" ".join("ABCDEFG")), random.Random(2)
    for fixture in evening.fixtures.all()[:15]:
        fixture.enter_result((rng.randrange(3), rng.randrange(3)))
    whole = evening.format.standings(evening.order_of_play().tournament)
    table = ClubTable(evening.club.players.all())
    assert len({place.tally.points for place in whole}) < len(whole)
    for start, stop in combinations(range(9), 2):
        assert table[start:stop] == whole[start:stop]
