"""Works out shots before the write lock is taken, since the computer needs time to think."""

import random
from dataclasses import dataclass

from carrom import board, rules
from carrom.models.turns import Shot
from tabletop.core import work


@dataclass(frozen=True, slots=True)
class Play:
    """A turn that is ready to store, with its shot if it was played on screen."""

    turn: rules.Turn
    shot: Shot | None = None


def simulate(match: rules.Match, arrangement: board.Arrangement, shot: board.Shot) -> Play:
    result = board.shoot(arrangement, match, shot)
    assert isinstance(result.turn, rules.Turn)
    return Play(result.turn, Shot.of(shot, arrangement, result))


def computer_play(match: rules.Match, arrangement: board.Arrangement, level: int) -> Play:
    shot = work.run(board.choose_shot, arrangement, match, board.Level(level), random.Random())
    return simulate(match, arrangement, shot)
