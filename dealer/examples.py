"""Example tables for ``tabletop demo``, played through the real rules."""

import random

from django.db import transaction

from dealer.models import Dealing, DealingSession, FreeMoves
from dealer.rules.games import GAMES
from dealer.rules.moves import Move, MoveKind
from dealer.rules.places import TRICK
from dealer.rules.shuffling import LONG_SEED_BYTES
from tabletop.core import tokens
from tabletop.core.tokens import Visitor

NAMES = ["North", "East", "South", "West"]
ROUNDS = 3


def create(rng: random.Random, games: int) -> int:
    """An open table, and a private one for Hearts. Each has finished rounds and one in play."""
    with transaction.atomic():
        table = DealingSession.objects.start(_stranger())
        for _ in range(ROUNDS):
            _deal(table, rng)
            _pass_play_and_draw(table, rng)
    with transaction.atomic():
        table = DealingSession.objects.start(_stranger(), private=True, game=GAMES["hearts"])
        for name in NAMES:
            table.join(_stranger(), name)
        for _ in range(ROUNDS):
            _deal(table, rng)
            _play_a_trick(table, rng)
    return 2


def _deal(table: DealingSession, rng: random.Random) -> None:
    with table.changing():
        table.is_example, table.next_seed = True, rng.randbytes(LONG_SEED_BYTES).hex()
    words = rng.choice(["red sky", "seven swans", "cut twice"])
    Dealing(table).add_words(Visitor(table.seat(1).holder), words, table.next_commitment)
    Dealing(table).redeal(table.version)


def _pass_play_and_draw(table: DealingSession, rng: random.Random) -> None:
    for seat in table.state.seats:
        passed, played = rng.sample(table.state.hand(seat), 2)
        _move(table, Move(MoveKind.PASS, seat, (passed,), seat % len(NAMES) + 1))
        _move(table, Move(MoveKind.PLAY, seat, (played,)))
        _move(table, Move(MoveKind.DRAW, seat))


def _play_a_trick(table: DealingSession, rng: random.Random) -> None:
    """Each follows the lead's suit if they can, and the highest card of that suit wins."""
    suit = rng.choice(table.state.hand(table.state.turn)).face.suit
    for _ in NAMES:
        seat = table.state.turn
        hand = table.state.hand(seat)
        card = rng.choice([card for card in hand if card.face.suit is suit] or hand)
        _move(table, Move(MoveKind.PLAY, seat, (card,)))
    trick = table.state.at(TRICK)
    highest = max(trick, key=lambda card: (card.face.suit is suit, card.face.rank or 0))
    _move(table, Move(MoveKind.TAKE_TRICK, table.state.played_by[highest], trick))


def _move(table: DealingSession, move: Move) -> None:
    holder = Visitor(table.seat(move.seat).holder)
    FreeMoves(table).make(holder, move, table.round_count)


def _stranger() -> Visitor:
    return Visitor(tokens.digest(tokens.new_token()))
