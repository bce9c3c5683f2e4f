"""Games under a referee, at a stored table."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from dealer.models import Custody, Dealing, DealingSession, Refereeing, Setup, refereeing, turn_of
from dealer.rules.computer import Level, replies
from dealer.rules.games import GAMES
from tabletop.core.refusals import Refusal
from tests.dealer.factories import RefereedTableFactory, act, log_of, move, play_out, reloaded

pytestmark = pytest.mark.django_db


def test_start_seats_a_dealer_who_is_alone_and_the_computers_that_the_game_needs():
    hearts = RefereedTableFactory(sitters=[])
    eights = RefereedTableFactory(sitters=[], game=GAMES["crazy-eights"])
    assert hearts.sitters == ["Player 1", "Computer 1", "Computer 2", "Computer 3"]
    assert reloaded(eights).sitters == ["Player 1", "Computer 1"]
    assert hearts.to_act == [1]
    assert hearts.awaits("north")


def test_computers_can_be_added_up_to_the_games_limit_and_the_seats_close_up():
    table = RefereedTableFactory(game=GAMES["go-fish"], players=2, started=False)
    for _ in range(5):
        Custody(table).add_computer()
    with pytest.raises(Refusal, match="2 to 6 players"):
        Custody(table).add_computer()
    Custody(table).vacate(2)
    Refereeing(table).start("north", 0)
    assert reloaded(table).sitters == ["North", *(f"Computer {n}" for n in (5, 2, 3, 4))]


def test_a_dealer_who_adds_computers_before_joining_plays_against_them_all():
    table = RefereedTableFactory(game=GAMES["go-fish"], players=2, sitters=[], started=False)
    for _ in range(3):
        Custody(table).add_computer()
    Refereeing(table).start("north", 0, "North")
    assert reloaded(table).sitters == ["Computer 1", "Computer 2", "Computer 3", "North"]


def test_a_friend_who_comes_later_takes_a_computers_seat_and_its_hand():
    table = RefereedTableFactory()
    Custody(table).sit("south", "South", 3)
    assert log_of(table, "north")[0] == "South took seat 3 and its hand of 13 cards."
    act(table)
    while table.to_act == [1]:
        act(table)
    assert table.to_act == [3]
    with pytest.raises(Refusal, match="just taken that seat"):
        Custody(table).sit("west", "", 3)


def test_a_seat_that_is_given_to_the_computer_plays_at_once_and_can_be_taken_back():
    table = RefereedTableFactory(sitters=["north", "east"])
    Refereeing(table).give_to_computer(2)
    assert table.to_act == [1]
    assert log_of(table, "north")[1] == "Computer 3 now plays in East’s place."
    with pytest.raises(Refusal, match="had a seat in this round"):
        Custody(table).sit("east", "East", 3)
    Custody(table).sit("east", "East", 2)


def test_a_dealer_who_leaves_hands_on_the_dealing_and_the_last_to_leave_ends_the_round():
    table = RefereedTableFactory(sitters=["north", "east"])
    Refereeing(table).leave("north")
    assert (table.dealer, table.to_act) == ("east", [2])
    Refereeing(table).leave("east")
    assert table.rounds.get().is_finished


def test_a_seat_that_is_left_before_the_start_is_empty():
    table = RefereedTableFactory(sitters=["north", "east"], started=False)
    Refereeing(table).leave("east")
    assert reloaded(table).sitters == ["North", "", "", ""]


def test_the_dealing_is_taken_over_only_at_a_still_table_that_waits_for_someone_else():
    table = RefereedTableFactory(sitters=["north", "east"])
    later = timezone.now() + timedelta(seconds=90)
    with pytest.raises(Refusal, match="waiting for you"):
        Custody(table).take_over("east", later)
    act(table, 2)
    with pytest.raises(Refusal, match="for a minute"):
        Custody(table).take_over("east", timezone.now())
    Custody(table).take_over("east", later)
    assert log_of(table, "north")[0] == "East took over the dealing."
    assert table.dealer == "east"


def test_a_new_name_is_told_and_leaves_history_alone():
    table = RefereedTableFactory(sitters=["north", "east"])
    act(table, 1)
    with pytest.raises(Refusal, match="has that name"):
        Custody(table).rename("north", "EAST")
    Custody(table).rename("north", "Otter")
    assert log_of(table, "east")[:2] == [
        "North is now called Otter.",
        "North chose 3 cards for you. They arrive once all have passed.",
    ]


def test_an_action_outlives_other_changes_but_not_its_own_turn():
    table = RefereedTableFactory(sitters=["north", "east"])
    behind, game = reloaded(table), Refereeing(table).game
    passing = ("north", "pass", game.hand(1)[:3], turn_of(game, 1, 1))
    act(table, 2)
    Refereeing(behind).act(*passing)
    with pytest.raises(Refusal, match="That turn is over"):
        Refereeing(table).act(*passing)


def test_the_computer_thinks_outside_the_lock_and_again_if_the_table_has_moved_on(monkeypatch):
    table, depth, thoughts = RefereedTableFactory(started=False), len(connection.atomic_blocks), []

    def think(game, levels):
        thoughts.append((len(connection.atomic_blocks), list(levels)))
        if len(thoughts) == 1:
            reloaded(table).join("east", "East")
        return replies(game, levels)

    monkeypatch.setattr(refereeing, "replies", think)
    Refereeing(table).start("north", 0)
    assert thoughts == [(depth, [2, 3, 4]), (depth, [3, 4])]
    assert (table.to_act, table.rounds.count()) == ([1, 2], 1)


def test_the_computer_plays_at_the_chosen_level(monkeypatch):
    table, asked = RefereedTableFactory(started=False), set()
    monkeypatch.setattr(
        refereeing, "replies", lambda _, levels: asked.update(levels.values()) or []
    )
    Setup(table).set_level(Level.HARD)
    Refereeing(table).start("north", 0)
    assert asked == {Level.HARD}


@pytest.mark.parametrize("key", ["hearts", "euchre", "crazy-eights", "gin-rummy", "go-fish"])
def test_every_action_is_stored_and_the_round_can_be_checked(key):
    table = RefereedTableFactory(game=GAMES[key], players=GAMES[key].max_seats)
    play_out(table)
    game, round = Refereeing(table).game, table.rounds.get()
    _, *actions, result = round.replay()
    assert tuple(step.event.action for step in actions) == game.history
    assert {p: set(cards) for p, cards in result.state.places.items()} == {
        p: set(cards) for p, cards in game.table.places.items()
    }
    assert round.result["totals"] == list(game.totals)
    assert round.record().fault() is None


def test_a_second_press_of_next_round_does_nothing():
    table = RefereedTableFactory(game=GAMES["euchre"])
    with pytest.raises(Refusal, match="still in play"):
        Refereeing(table).next_round(1)
    play_out(table)
    assert table in DealingSession.objects.under_way()
    racing = reloaded(table)
    for copy in table, racing:
        Refereeing(copy).next_round(1)
    Refereeing(table := reloaded(table)).next_round(1)
    assert (table.rounds.count(), reloaded(table).version) == (2, racing.version)


def test_a_game_ends_on_its_winner_and_any_player_starts_the_rematch():
    table = RefereedTableFactory(game=GAMES["go-fish"], sitters=["north", "east"], started=False)
    with pytest.raises(Refusal, match="Only the dealer"):
        Refereeing(table).start("east", 0)
    Refereeing(table).start("north", 0)
    play_out(table)
    winner = table.sitters[Refereeing(table).game.winners[0] - 1]
    assert table.summary == f"Won by {winner}"
    assert table not in DealingSession.objects.under_way()
    Refereeing(table).start("east", 1)
    assert (Refereeing(table).game.totals, table.winners) == ((0, 0), "")
    assert [round.winners for round in table.rounds.order_by("number")] == [winner, ""]


def test_two_players_become_one_once_the_game_is_over_and_the_computer_gets_the_spare_seat():
    table = RefereedTableFactory(game=GAMES["go-fish"], sitters=["north", "east"])
    with pytest.raises(Refusal, match="once its game is over"):
        DealingSession.objects.pass_on("north", "east")
    play_out(table)
    DealingSession.objects.pass_on("north", "east")
    table = reloaded(table)
    assert (table.sitters, table.dealer) == (["Computer 1", "East"], "east")


def test_the_game_is_changed_only_once_it_has_been_ended():
    table = RefereedTableFactory()
    with pytest.raises(Refusal, match="End game"):
        Setup(table).change_game(GAMES["rummy"], 3)
    Refereeing(table).end_game()
    assert table.rounds.get().record().fault() is None
    Setup(table).change_game(GAMES["rummy"], 3)
    assert (reloaded(table).sitters, table.has_referee) == (["North", "", ""], False)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda table: move(table, "undo"),
        lambda table: move(table, "show", 1),
        lambda table: Dealing(table).redeal(table.version),
        lambda table: Dealing(table).return_cards(table.version),
        lambda table: Setup(table).set_hand_size(2),
    ],
)
def test_nobody_moves_the_cards_behind_the_referees_back(attempt):
    with pytest.raises(Refusal, match="the referee deals"):
        attempt(RefereedTableFactory())
