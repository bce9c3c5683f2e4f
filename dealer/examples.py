"""Example tables for ``tabletop demo``, played through the real rules."""

import random

from django.db import transaction

from dealer.models import DealingSession
from dealer.rules.moves import Move, MoveKind
from dealer.rules.shuffling import SEED_BYTES
from tabletop.core import tokens
from tabletop.core.tokens import Visitor

NAMES = ["North", "East", "South", "West"]
ROUNDS = 3


def create(rng: random.Random, games: int) -> int:
    """An open table and a private one, each with finished rounds and one in play."""
    kinds = (False, True)
    for private in kinds:
        with transaction.atomic():
            _play(_seated_table(private), rng)
    return len(kinds)


def _seated_table(private: bool) -> DealingSession:
    table = DealingSession.objects.start(_stranger(), private=private)
    with table.changing():
        table.is_example = True
    if private:
        for name in NAMES:
            table.join(_stranger(), name)
    return table


def _play(table: DealingSession, rng: random.Random) -> None:
    for _ in range(ROUNDS):
        with table.changing():
            table.next_seed = rng.randbytes(SEED_BYTES).hex()
        words = rng.choice(["red sky", "seven swans", "cut twice"])
        table.add_words(Visitor(table.seat(1).holder), words, table.next_commitment)
        table.redeal(Visitor(table.dealer), table.version, confirmed=True)
        for seat in table.seating:
            passed, played = rng.sample(table.layout.hand(seat.number), 2)
            _move(table, Move(MoveKind.PASS, seat.number, (passed,), seat.number % len(NAMES) + 1))
            _move(table, Move(MoveKind.PLAY, seat.number, (played,)))
            _move(table, Move(MoveKind.DRAW, seat.number))


def _move(table: DealingSession, move: Move) -> None:
    holder = Visitor(table.seat(move.seat).holder)
    table.move(holder, move, table.round_count, tokens.new_token())


def _stranger() -> Visitor:
    return Visitor(tokens.digest(tokens.new_token()))
