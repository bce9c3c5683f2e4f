"""Moves made at the same moment, each on its own connection."""

from functools import partial

import pytest

from dealer.models import Dealing, FreeMoves, Scoring
from dealer.rules.games import ANY_GAME, ANY_GAME_WITH_TRICKS
from dealer.rules.moves import Move, MoveKind
from tests.dealer.factories import (
    PrivateTableFactory,
    RefereedTableFactory,
    TableFactory,
    act,
    move,
    reloaded,
)


def outcomes(results):
    return sorted("made" if result is None else str(result).partition(",")[0] for result in results)


def test_threads_that_draw_at_once_all_succeed_with_different_cards(race):
    table = TableFactory(players=6, hand_size=1, rounds=1)
    top_six = set(table.state.deck[-6:])
    results = race(*(partial(move, reloaded(table), MoveKind.DRAW, n) for n in range(1, 7)))
    assert results == [None] * 6
    assert {hand[1] for hand in reloaded(table).state.hands} == top_six


@pytest.mark.parametrize(
    ("game", "put", "reach", "message", "count"),
    [
        (ANY_GAME_WITH_TRICKS, "play", "take-trick", "The trick has changed", 7),
        (ANY_GAME, "play", "take", "The pile has changed", 8),
        (ANY_GAME, "lay-down", "pick-up", "That group has changed", 9),
    ],
    ids=["trick", "pile", "group"],
)
def test_two_who_reach_for_the_same_cards_get_one_success_and_one_message(
    race, game, put, reach, message, count
):
    table = PrivateTableFactory(game=game, sitters=["north", "east", "south"])
    move(table, put, 3, cards := table.state.hand(3)[:2])
    results = race(*(partial(move, reloaded(table), reach, seat, cards) for seat in (1, 2)))
    assert outcomes(results) == [message, "made"]
    state, winner = reloaded(table).state, results.index(None) + 1
    assert [place.seat for place, held in state.places.items() if cards[-1] in held] == [winner]
    assert (len(state.hand(winner)), len(state.hand(3 - winner))) == (count, 7)


def test_a_player_and_the_dealer_who_undo_at_once_undo_one_move(race):
    table = PrivateTableFactory()
    for _ in range(2):
        move(table, "draw", 1)
    undo = Move(MoveKind.UNDO, 1, number=table.version)
    results = race(
        *(
            partial(FreeMoves(reloaded(table)).make, visitor, undo, 1)
            for visitor in ("north", "dealer")
        )
    )
    assert outcomes(results) == ["Another move has come since", "made"]
    assert len(reloaded(table).state.hand(1)) == 8


def test_two_who_write_the_same_row_at_once_both_keep_their_points(race):
    table = PrivateTableFactory()
    race(
        partial(Scoring(reloaded(table)).write, "north", 1, {"North": 1}),
        partial(Scoring(reloaded(table)).write, "east", 1, {"East": 2}),
    )
    assert Scoring(reloaded(table)).pad.rows == {1: {"North": 1, "East": 2}}


def test_two_re_deals_that_race_make_one_deal(race):
    table = TableFactory()
    results = race(*(partial(Dealing(reloaded(table)).redeal, 0) for _ in range(2)))
    assert results.count(None) == table.rounds.count() == 1


def test_three_who_pass_at_once_all_succeed_and_the_computer_replies_once(race):
    table = RefereedTableFactory(sitters=["north", "east", "south"])
    assert race(*(partial(act, reloaded(table), seat) for seat in (1, 2, 3))) == [None] * 3
    texts = [event.action.text for event in table.events.filter(kind="action")]
    assert [text.split()[0] for text in texts[:6]] == ["deal", *["pass"] * 4, "receive"]
    assert len(reloaded(table).to_act) == 1
