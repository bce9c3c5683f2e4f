"""Works out shots before the write lock is taken, since the computer needs time to think."""

import random
from dataclasses import dataclass

from carrom import board, rules
from carrom.models.turns import Shot


@dataclass(frozen=True, slots=True)
class Play:
    """A turn that is ready to store, with its shot if it was played on screen."""

    turn: rules.Turn
    shot: Shot | None = None


def work_out(match: rules.Match, layout: board.Layout, shot: board.Shot) -> Play:
    result = board.shoot(layout, match.to_play, shot)
    return Play(match.play(result.outcome, red=result.red), Shot.of(shot, layout, result))


def computer_play(match: rules.Match, layout: board.Layout, level: int) -> Play:
    shot = board.choose_shot(layout, match, board.Level(level), random.Random())
    return work_out(match, layout, shot)
