"""Dealing, moving and the fairness of shuffles, at a stored table."""

import json
import random

import pytest

from dealer import examples
from dealer.models import Dealing, DealingSession, FreeMoves, Setup, moves
from dealer.rules.moves import Move, MoveKind
from dealer.rules.referees import REFEREES
from tabletop.core.refusals import Refusal
from tests.dealer import plain_checker
from tests.dealer.factories import PrivateTableFactory, TableFactory, move, reloaded

pytestmark = pytest.mark.django_db
DRAW = Move(MoveKind.DRAW, 1)


def test_a_refusal_changes_nothing_that_is_stored():
    table = TableFactory(rounds=1)
    before = DealingSession.objects.values().get()
    for step in (Dealing(table).shuffle, Dealing(table).deal):
        with pytest.raises(Refusal, match="Return them before"):
            step(table.version)
    assert DealingSession.objects.values().get() == before
    assert (table.events.count(), table.rounds.get().is_finished) == (2, False)


@pytest.mark.parametrize("step", ["shuffle", "deal", "return_cards", "redeal"])
def test_dealing_needs_the_present_version(step):
    table = PrivateTableFactory(rounds=0)
    with pytest.raises(Refusal, match="Your page was behind"):
        getattr(Dealing(table), step)(table.version - 1)


@pytest.mark.parametrize("step", ["shuffle", "redeal"])
def test_a_shuffle_uses_the_commitment_and_words_that_were_on_show(step):
    table = PrivateTableFactory(rounds=0)
    Dealing(table).shuffle(table.version)
    noted = table.next_commitment
    Dealing(table).add_words("east", "red sky", noted)
    Dealing(table).add_words("north", "café", noted)
    getattr(Dealing(table), step)(table.version)
    assert table.next_commitment != noted
    assert table.next_words == []

    Dealing(table).return_cards(table.version)
    record = table.rounds.get(number=2).record()
    assert (record.commitment, record.words) == (noted, ("red sky", "café"))
    assert plain_checker.holds(json.loads(record.to_json()))


def test_a_second_shuffle_reveals_the_first_and_only_the_first():
    table = PrivateTableFactory(rounds=0)
    for _ in range(2):
        Dealing(table).shuffle(table.version)
    first, second = table.rounds.order_by("number")
    assert (first.record().hands, first.record().fault()) == ((), None)
    with pytest.raises(Refusal, match="in play"):
        second.record()


def test_words_cannot_be_late_repeated_or_endless():
    table = PrivateTableFactory()
    noted = table.next_commitment
    for words in "abc":
        Dealing(table).add_words("north", words, noted)
    for visitor, words, commitment, reason in [
        ("east", "x", table.rounds.get().commitment, "That shuffle has been made"),
        ("north", "a", noted, "already added"),
        ("north", "d", noted, "3 times"),
    ]:
        with pytest.raises(Refusal, match=reason):
            Dealing(table).add_words(visitor, words, commitment)


def test_a_new_hand_size_must_fit_and_leaves_the_round_in_play_alone():
    table = TableFactory(rounds=1)
    with pytest.raises(Refusal, match="at most 13 each"):
        Setup(table).set_hand_size(14)
    Setup(table).set_hand_size(13)
    Dealing(table).redeal(table.version)
    assert [round.hand_size for round in table.rounds.order_by("number")] == [7, 13]


@pytest.mark.parametrize(
    ("visitor", "attempt", "round_number", "reason"),
    [
        ("east", DRAW, 1, "your own seat"),
        ("dealer", DRAW, 1, "Only a player"),
        ("north", Move(MoveKind.DRAW, 3), 1, "your own seat"),
        ("north", Move(MoveKind.DRAW, -3), 1, "no such seat"),
        ("north", Move(MoveKind.TURN_UP, 1), 1, "Only the dealer"),
        ("north", DRAW, 0, "A new round has begun"),
    ],
)
def test_a_move_is_for_ones_own_seat_in_this_round(visitor, attempt, round_number, reason):
    table = PrivateTableFactory()
    with pytest.raises(Refusal, match=reason):
        FreeMoves(table).make(visitor, attempt, round_number)
    assert len(reloaded(table).state.deck) == 24


def test_a_round_has_a_limit_on_moves_that_the_next_round_lifts(monkeypatch):
    monkeypatch.setattr(moves, "MAX_MOVES", 1)
    table = TableFactory(rounds=1)
    move(table, MoveKind.DRAW, 1)
    with pytest.raises(Refusal, match="Return the cards to go on"):
        move(table, MoveKind.DRAW, 1)
    Dealing(table).redeal(table.version)
    move(table, MoveKind.DRAW, 1)


def test_returning_with_nothing_out_is_not_logged():
    table = TableFactory()
    Dealing(table).return_cards(table.version)
    Dealing(table).redeal(table.version)
    for _ in range(2):
        Dealing(table).return_cards(table.version)
    assert [event.kind for event in table.events.all()] == ["shuffle", "deal", "return"]


def test_the_examples_are_marked_and_their_finished_rounds_hold():
    made = examples.create(random.Random(0), 1)
    tables = DealingSession.objects.filter(is_example=True)
    assert made == len(tables)
    assert {table.game_key for table in tables if table.has_referee} == set(REFEREES)
    finished = [round for table in tables for round in table.rounds.all() if round.is_revealed]
    assert [round.record().fault() for round in finished] == [None] * 9
