"""The computer player. It tries shots in the real simulation, then shoots with a shaky hand."""

import random
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from carrom.board.aiming import SAFE_POWER, Aimer
from carrom.board.arrangement import Arrangement
from carrom.board.judgement import Judgement, points_scored, prospects_after_reply
from carrom.board.measures import FULL_POWER
from carrom.board.referee import judge, settle
from carrom.board.shot import Shot
from carrom.board.simulation import Simulation
from carrom.rules import Match


class Level(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()


class Heat(NamedTuple):
    """The best ``shots`` so far are each tried ``tries`` more times, with the error of aim."""

    shots: int
    tries: int


@dataclass(frozen=True, slots=True)
class Skill:
    aim_error: float
    """The standard deviation of its angle, in degrees."""
    candidates: int
    """How many shots it tries once: up to half of them pots, and the rest random hits."""
    heats: tuple[Heat, ...] = ()
    """How it then narrows them down to one that forgives a poor aim."""
    judgement: Judgement = points_scored
    follow_throughs: tuple[float, ...] = (350,)
    """The strengths at which it tries each pot, as millimetres past the pocket."""
    powers: tuple[float, float] = (50, SAFE_POWER)
    """The range of its random hits."""


SKILLS = {
    Level.EASY: Skill(aim_error=5.0, candidates=4),
    Level.MEDIUM: Skill(aim_error=1.6, candidates=16, heats=(Heat(3, 5),)),
    Level.HARD: Skill(
        aim_error=0.4,
        candidates=120,
        heats=(Heat(24, 2), Heat(8, 5), Heat(3, 10)),
        judgement=prospects_after_reply,
        follow_throughs=(150, 700, 4000),
        powers=(10, FULL_POWER),
    ),
}
# A budget that cuts the search short on a crowded board: each try costs its events times its discs.
# It is a count and not a clock, so the same seed gives the same shot on any machine.
MAX_WORK = 50_000


def choose_shot(arrangement: Arrangement, match: Match, level: Level, rng: random.Random) -> Shot:
    """A legal shot for the player whose turn it is."""
    return search(arrangement, match, SKILLS[level], rng)


def search(arrangement: Arrangement, match: Match, skill: Skill, rng: random.Random) -> Shot:
    trials = Trials(arrangement, match, skill.judgement)
    for shot in _candidates(Aimer(arrangement, match.to_play), skill, rng):
        if trials.work < MAX_WORK / 2:
            trials.run(shot, played_as=shot)
    best = list(trials.worths)
    for heat in skill.heats:
        best = sorted(best, key=trials.mean_worth, reverse=True)[: heat.shots]
        for shot in best * heat.tries:
            if len(best) > 1 and trials.work < MAX_WORK:
                trials.run(shot, played_as=_miss_by(skill.aim_error, shot, rng))
    return _miss_by(skill.aim_error, max(best, key=trials.mean_worth), rng)


class Trials:
    """What each shot was worth, each time that it was tried in one position."""

    def __init__(self, arrangement: Arrangement, match: Match, judgement: Judgement) -> None:
        self.arrangement = arrangement
        self.match = match
        self.judgement = judgement
        self.worths: dict[Shot, list[float]] = {}
        self.work = 0

    def run(self, shot: Shot, *, played_as: Shot) -> None:
        simulation = Simulation(self.arrangement, self.match.to_play, played_as)
        self.work += simulation.events * (len(self.arrangement.coins) + 1)
        ruling = judge(self.arrangement, simulation.exits)
        turn = self.match.play(ruling.outcome, red=ruling.red)
        left, _ = settle(self.arrangement, simulation, ruling)
        self.worths.setdefault(shot, []).append(self.judgement(turn, left))

    def mean_worth(self, shot: Shot) -> float:
        return fmean(self.worths[shot])


def _candidates(aimer: Aimer, skill: Skill, rng: random.Random) -> list[Shot]:
    pots = (
        pot.shot(aimer.player, follow_through)
        for pot in aimer.clear_pots()
        for follow_through in skill.follow_throughs
    )
    shots = list(islice(pots, skill.candidates // 2))
    return shots + list(islice(aimer.random_hits(skill.powers, rng), skill.candidates - len(shots)))


def _miss_by(aim_error: float, shot: Shot, rng: random.Random) -> Shot:
    angle = rng.gauss(shot.angle, aim_error)
    return replace(shot, angle=round((angle + 180) % 360 - 180, 2), power=round(shot.power, 1))
