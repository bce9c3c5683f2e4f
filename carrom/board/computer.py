"""The computer player. It tries shots in the real simulation, then shoots with a shaky hand."""

import random
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice
from statistics import fmean

from carrom.board.aiming import direct_pots, firm_hits
from carrom.board.arrangement import Arrangement
from carrom.board.referee import judge
from carrom.board.shot import Shot
from carrom.board.simulation import Simulation
from carrom.rules import Match, Turn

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
# A trial costs its events times its discs. This cuts the search short on a crowded board.
# It is a count and not a clock, so the same seed gives the same shot on any machine.
MAX_WORK = 50_000


def choose_shot(arrangement: Arrangement, match: Match, level: Level, rng: random.Random) -> Shot:
    """A legal shot for the player whose turn it is."""
    skill = SKILLS[level]
    candidates = direct_pots(arrangement, match.to_play)[: skill.candidates // 2]
    candidates += islice(
        firm_hits(arrangement, match.to_play, rng), skill.candidates - len(candidates)
    )

    trials = Trials(arrangement, match)
    for shot in candidates:
        if trials.work < MAX_WORK / 2:
            trials.run(shot, played_as=shot)
    finalists = sorted(trials.worths, key=trials.mean_worth, reverse=True)[: skill.finalists]
    for shot in finalists * REHEARSALS:
        if len(finalists) > 1 and trials.work < MAX_WORK:
            trials.run(shot, played_as=_miss_by(skill.aim_error, shot, rng))
    return _miss_by(skill.aim_error, max(finalists, key=trials.mean_worth), rng)


class Trials:
    """What each shot was worth, each time that it was tried in one position."""

    def __init__(self, arrangement: Arrangement, match: Match) -> None:
        self.arrangement = arrangement
        self.match = match
        self.worths: dict[Shot, list[int]] = {}
        self.work = 0

    def run(self, shot: Shot, *, played_as: Shot) -> None:
        simulation = Simulation(self.arrangement, self.match.to_play, played_as)
        self.work += simulation.events * (len(self.arrangement.coins) + 1)
        ruling = judge(self.arrangement, simulation.exits)
        turn = self.match.play(ruling.outcome, red=ruling.red)
        self.worths.setdefault(shot, []).append(_worth(turn))

    def mean_worth(self, shot: Shot) -> float:
        return fmean(self.worths[shot])


def _worth(turn: Turn) -> int:
    if winner := turn.after.winner:
        return WORTH_OF_A_WIN if winner == turn.player else -WORTH_OF_A_WIN
    return turn.points


def _miss_by(aim_error: float, shot: Shot, rng: random.Random) -> Shot:
    angle = rng.gauss(shot.angle, aim_error)
    return replace(shot, angle=round((angle + 180) % 360 - 180, 2), power=round(shot.power, 1))
