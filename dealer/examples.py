"""Example tables for ``tabletop demo``, played through the real rules."""

import random
from typing import Any

from django.db import transaction

from dealer.models import Custody, Dealing, DealingSession, FreeMoves, Refereeing
from dealer.rules.computer import Level, replies
from dealer.rules.games import Game
from dealer.rules.moves import Move, MoveKind
from dealer.rules.referees import REFEREES, Referee
from dealer.rules.referees.holdem.referee import Holdem
from dealer.rules.shuffling import LONG_SEED_BYTES
from tabletop.core import tokens
from tabletop.core.tokens import Visitor

NAMES = ["North", "East", "South", "West"]
ROUNDS = 3
EVENING = 4, 6
"""The players and the hands of hold'em: enough for its chart to show something."""


def create(rng: random.Random, games: int) -> int:
    """An open table, a private one, and one for each referee."""
    for private in (False, True):
        _free_table(private, rng)
    for referee in REFEREES.values():
        _refereed_table(referee.game, rng)
    return 2 + len(REFEREES)


@transaction.atomic
def _free_table(private: bool, rng: random.Random) -> None:
    """With finished rounds, and one in play."""
    table = DealingSession.objects.start(_stranger(), private=private)
    for name in NAMES if private else ():
        table.join(_stranger(), name)
    for _ in range(ROUNDS):
        _promise_shuffle(table, rng)
        Dealing(table).redeal(table.version)
        _pass_play_and_draw(table, rng)


@transaction.atomic
def _refereed_table(game: Game, rng: random.Random) -> None:
    """One person plays with the computer. Unless that ends the game, a round is left in play."""
    visitor = _stranger()
    players, rounds = EVENING if game is Holdem.game else (game.min_seats, 1)
    table = DealingSession.objects.start(visitor, players, game=game, referee=True)
    table.join(visitor, rng.choice(NAMES))
    for _ in range(players - 1):
        Custody(table).add_computer()
    refereeing = Refereeing(table)
    _promise_shuffle(table, rng)
    refereeing.start(visitor, table.round_count)

    def play_round() -> Referee[Any]:
        now = refereeing.game
        for seat, action in replies(now, dict.fromkeys(now.table.seats, Level.EASY)):
            now = refereeing.play(now, seat, action)
        return now

    for _ in range(rounds):
        refereeing.change(play_round)
        if not table.game_is_on:
            break
        _promise_shuffle(table, rng)
        refereeing.next_round(table.round_count)


def _promise_shuffle(table: DealingSession, rng: random.Random) -> None:
    with table.changing():
        table.is_example, table.next_seed = True, rng.randbytes(LONG_SEED_BYTES).hex()
    words = rng.choice(["red sky", "seven swans", "cut twice"])
    Dealing(table).add_words(Visitor(table.seat(1).holder), words, table.next_commitment)


def _pass_play_and_draw(table: DealingSession, rng: random.Random) -> None:
    for seat in table.state.seats:
        passed, played = rng.sample(table.state.hand(seat), 2)
        _move(table, Move(MoveKind.PASS, seat, (passed,), seat % len(NAMES) + 1))
        _move(table, Move(MoveKind.PLAY, seat, (played,)))
        _move(table, Move(MoveKind.DRAW, seat))


def _move(table: DealingSession, move: Move) -> None:
    holder = Visitor(table.seat(move.seat).holder)
    FreeMoves(table).make(holder, move, table.round_count)


def _stranger() -> Visitor:
    return Visitor(tokens.digest(tokens.new_token()))
