"""Works out shots before the write lock is taken, since the computer needs time to think."""

import random
from dataclasses import dataclass

from carrom import board
from carrom.models.turns import Shot
from carrom.rules.variants import AnyMatch, AnyTurn
from tabletop.core import work


@dataclass(frozen=True, slots=True)
class Play:
    """A turn that was played on screen, ready to store."""

    turn: AnyTurn
    shot: Shot
    arrangement: board.Arrangement
    """As the next player finds it: a fresh pack, if the shot ended a board."""


def simulate(match: AnyMatch, arrangement: board.Arrangement, shot: board.Shot) -> Play:
    result = board.shoot(arrangement, match, shot)
    return Play(result.turn, Shot.of(shot, arrangement, result), result.next_arrangement)


def computer_play(match: AnyMatch, arrangement: board.Arrangement, level: int) -> Play:
    shot = work.run(board.choose_shot, arrangement, match, board.Level(level), random.Random())
    return simulate(match, arrangement, shot)
