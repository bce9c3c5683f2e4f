"""The computer player. It tries shots in the real simulation, then shoots with a shaky hand."""

import random
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice

from carrom.board.aiming import direct_pots, firm_hits
from carrom.board.layout import Layout
from carrom.board.referee import judge
from carrom.board.shot import Shot
from carrom.board.simulation import Simulation
from carrom.rules import Match

# In points: more than any one turn can score.
WORTH_OF_A_WIN = 6


class Level(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()


@dataclass(frozen=True, slots=True)
class Skill:
    aim_error: float
    """The standard deviation of its angle, in degrees."""
    candidates: int
    """How many shots it tries once."""
    finalists: int
    """How many of the best it tries again, with its error of aim, to see which are forgiving."""


SKILLS = {
    Level.EASY: Skill(aim_error=5.0, candidates=4, finalists=1),
    Level.MEDIUM: Skill(aim_error=1.6, candidates=16, finalists=3),
    Level.HARD: Skill(aim_error=0.4, candidates=48, finalists=6),
}
REHEARSALS = 5


def choose_shot(layout: Layout, match: Match, level: Level, rng: random.Random) -> Shot:
    """A legal shot for the player whose turn it is."""
    skill = SKILLS[level]

    def worth(shot: Shot) -> int:
        return _worth(layout, match, shot)

    def worth_with_error(shot: Shot) -> int:
        return sum(worth(_miss_by(skill.aim_error, shot, rng)) for _ in range(REHEARSALS))

    candidates = direct_pots(layout, match.to_play)[: skill.candidates // 2]
    candidates += islice(firm_hits(layout, match.to_play, rng), skill.candidates - len(candidates))
    finalists = sorted(candidates, key=worth, reverse=True)[: skill.finalists]
    return _miss_by(skill.aim_error, max(finalists, key=worth_with_error), rng)


def _worth(layout: Layout, match: Match, shot: Shot) -> int:
    verdict = judge(layout, Simulation(layout, match.to_play, shot).exits)
    turn = match.play(verdict.outcome, red=verdict.red)
    if winner := turn.after.winner:
        return WORTH_OF_A_WIN if winner == turn.player else -WORTH_OF_A_WIN
    return turn.points


def _miss_by(aim_error: float, shot: Shot, rng: random.Random) -> Shot:
    angle = rng.gauss(shot.angle, aim_error)
    return replace(shot, angle=round((angle + 180) % 360 - 180, 2), power=round(shot.power, 1))
