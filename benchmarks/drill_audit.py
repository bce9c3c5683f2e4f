"""Checks the database after a drill. It runs with Django set up on the drill's site."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils import timezone

from carrom.models import Game, Turn
from carrom.rules import Match, Outcome
from dealer.models import DealingSession, Event, EventKind
from poker.models import Block, HandFile, HandListing


def report(ledger_path: str) -> None:
    ledger = json.loads(Path(ledger_path).read_text())
    for faults in lost_actions(ledger), broken_games(), broken_tables(), broken_files():
        for fault in faults:
            print(fault)


def lost_actions(ledger: dict[str, list[list[Any]]]) -> Iterator[str]:
    stored = {
        "moves": Turn.objects.values_list("game__link", "version", "outcome"),
        "deals": Event.objects.filter(kind=EventKind.DEAL).values_list("session__link", "version"),
        "uploads": HandFile.objects.values_list("link", "hand_count"),
    }
    for kind, rows in stored.items():
        counts = Counter(rows)
        for action in map(tuple, ledger[kind]):
            if counts[action] != 1:
                yield f"One of the answered {kind} is stored {counts[action]} times: {action}"


def broken_games() -> Iterator[str]:
    for game in Game.objects.prefetch_related("seats", "turns"):
        match = Match.start(game.setup)
        turns = sorted(game.turns.all(), key=lambda turn: turn.version)
        for turn in turns:
            match = match.play(Outcome(turn.outcome), red=turn.red).after
            if match.scores != (turn.score_1, turn.score_2):
                yield f"Turn {turn.pk} does not replay to its scores"
        if (match, len(turns), 2) != (game.match, game.version, len(game.seating)):
            yield f"Game {game.pk} is half written"


def broken_tables() -> Iterator[str]:
    for table in DealingSession.objects.all():
        state, rounds = table.state, list(table.rounds.order_by("number"))
        cards = state.all_cards
        is_whole = len(cards) == len(set(cards)) == 52 and len(table.seating) == 4
        events = max(3 * table.version - 1, 0)  # The first re-deal has no cards to return.
        has_its_log = len(rounds) == table.version and table.events.count() == events
        if not (is_whole and has_its_log) or (rounds and rounds[-1].dealt.hands != state.hands):
            yield f"Table {table.pk} is half written"


def broken_files() -> Iterator[str]:
    for file in HandFile.objects.all():
        hands = sum(len(batch) for batch in HandListing(file).batches())
        if (hands, sum(map(len, file.original()))) != (file.hand_count, file.size):
            yield f"File {file.pk} is half written"
    # An upload that was cut short is invisible, and is swept away an hour later.
    HandFile.sweep(timezone.now() + timedelta(days=1))
    if Block.objects.exclude(file__in=HandFile.objects.all()).exists():
        yield "The sweep left blocks of an upload that was cut short"
