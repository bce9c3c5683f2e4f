"""A round that release 1.0.0 left in mid-play goes on after the migration."""

import pytest
from django.db import connection
from django.db.migrations import RunPython
from django.db.migrations.executor import MigrationExecutor

from dealer.models import Custody, Dealing, DealingSession
from dealer.rules.decks import read, spell
from dealer.rules.shuffling import Seed, shuffled_deck
from tabletop.core.refusals import Refusal
from tests.dealer.factories import log_of, move, undo

RELEASED = [("dealer", "0001_initial")]
SEED = Seed(bytes(range(32)))
DECK = [str(card) for card in shuffled_deck(SEED)]
# Two seats were dealt two cards each. Otter drew, played two and passed one, then left.
A, B, C, D, DRAWN = DECK[::-1][:5]
EVENTS = [
    {"kind": "join", "seat": 1, "name": "Otter", "round_number": 0},
    {"kind": "join", "seat": 2, "name": "Heron", "round_number": 0},
    {"kind": "shuffle"},
    {"kind": "deal", "count": 2},
    {"kind": "draw", "seat": 1, "name": "Otter", "cards": DRAWN},
    {"kind": "play", "seat": 1, "name": "Otter", "cards": f"{A} {C}"},
    {"kind": "pass", "seat": 1, "name": "Otter", "cards": DRAWN, "target": 2},
    {"kind": "vacate", "seat": 1, "name": "Otter"},
    {"kind": "join", "seat": 1, "name": "Stoat"},
    {"kind": "show", "seat": 2, "name": "Heron", "cards": f"{B} {D} {DRAWN}"},
]


def store_as_released(apps):
    table = apps.get_model("dealer", "DealingSession").objects.create(
        dealer="heron",
        is_private=True,
        version=len(EVENTS),
        round_count=1,
        move_count=4,
        hand_size=2,
        is_shuffled=True,
        deck=" ".join(DECK[:-5]),
        hands=f"/{B} {D} {DRAWN}",
        shown=f"{B} {D} {DRAWN}",
        pile=f"{A} {C}",
        unseated=["otter"],
        next_seed=Seed(bytes(32)).hex,
    )
    table.seats.create(number=1, holder="stoat", name="Stoat", taken_at_version=9)
    table.seats.create(number=2, holder="heron", name="Heron", taken_at_version=2)
    names = ["Stoat", "Heron"]
    table.rounds.create(number=1, seed=SEED.hex, deck=" ".join(DECK), hand_size=2, names=names)
    for version, event in enumerate(EVENTS, start=1):
        table.events.create(**{"version": version, "round_number": 1} | event)


@pytest.fixture
def table(transactional_db, monkeypatch):
    # The conversions cannot be reversed, but an empty database has nothing to convert.
    for (app, _), migration in MigrationExecutor(connection).loader.disk_migrations.items():
        for step in migration.operations:
            if app == "dealer" and isinstance(step, RunPython):
                monkeypatch.setattr(step, "reverse_code", RunPython.noop)
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        store_as_released(MigrationExecutor(connection).migrate(RELEASED).apps)
    finally:
        MigrationExecutor(connection).migrate(latest)
    return DealingSession.objects.get()


def test_it_is_whole_and_can_be_undone_played_on_and_checked(table):
    *_, replayed = table.rounds.get().replay()
    assert (table.state.places, table.state.shown) == (replayed.state.places, replayed.state.shown)
    assert table.rounds.get().names == ["Otter", "Heron"]
    assert "The dealer dealt 2 cards each." in log_of(table, "stoat")
    assert "Otter drew a card." in log_of(table, "stoat")

    undo(table, "heron")
    move(table, "reshuffle")
    move(table, "play", 2, read(B))
    assert (spell(table.state.pile), spell(table.state.deck[:1])) == (f"{C} {B}", A)
    assert not table.state.shown
    Custody(table).vacate(1)
    with pytest.raises(Refusal, match="had a seat in this round"):
        table.join("otter")

    Dealing(table).return_cards(table.version)
    assert table.rounds.get().record().fault(SEED.commitment) is None
