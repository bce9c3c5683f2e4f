"""The search for a shot, which is the same under either set of rules."""

import random
from dataclasses import replace
from itertools import islice
from statistics import fmean

from carrom.board.arrangement import Arrangement
from carrom.board.computer.aiming import Aimer
from carrom.board.computer.skill import Skill
from carrom.board.shooting import baseline_of, settle
from carrom.board.shot import Shot
from carrom.board.simulation import Simulation
from carrom.rules import ClassicMatch, Match

# A budget that cuts the search short on a crowded board: each try costs its events times its discs.
# It is a count and not a clock, so the same seed gives the same shot on any machine.
MAX_WORK = 50_000
# A frame takes much of a disc's speed, so a pot off one is hit as if for a pocket this far on.
REBOUND_FOLLOW_THROUGH = 2000
AIMS_AT_A_SHOT = 5


def search(
    arrangement: Arrangement, match: Match | ClassicMatch, skill: Skill, rng: random.Random
) -> Shot:
    trials = Trials(arrangement, match, skill)
    aimer = Aimer(baseline_of(arrangement, match), skill.targets(match))
    for shot in _candidates(aimer, skill, rng):
        if trials.work < MAX_WORK / 2:
            trials.run(shot, played_as=shot)
    best = list(trials.worths)
    for heat in skill.heats:
        best = sorted(best, key=trials.mean_worth, reverse=True)[: heat.shots]
        for shot in best * heat.tries:
            if len(best) > 1 and trials.work < MAX_WORK:
                trials.run(shot, played_as=_miss_by(skill.aim_error, shot, rng))
    for shot in sorted(best, key=trials.mean_worth, reverse=True) * AIMS_AT_A_SHOT:
        aimed = _miss_by(skill.aim_error, shot, rng)
        if skill.blunder is None or trials.run(shot, played_as=aimed) > skill.blunder:
            break
    return aimed


class Trials:
    """What each shot was worth, each time that it was tried in one position."""

    def __init__(self, arrangement: Arrangement, match: Match | ClassicMatch, skill: Skill) -> None:
        self.arrangement = arrangement
        self.match = match
        self.judgement = skill.judgement
        self.worths: dict[Shot, list[float]] = {}
        self.work = 0

    def run(self, shot: Shot, *, played_as: Shot) -> float:
        simulation = Simulation(self.arrangement, self.match.to_play, played_as)
        self.work += simulation.events * (len(self.arrangement.coins) + 1)
        turn, left, _ = settle(self.arrangement, self.match, simulation)
        worth = self.judgement(turn, left)
        self.worths.setdefault(shot, []).append(worth)
        return worth

    def mean_worth(self, shot: Shot) -> float:
        return fmean(self.worths[shot])


def _candidates(aimer: Aimer, skill: Skill, rng: random.Random) -> list[Shot]:
    pots = (
        pot.shot(aimer.player, follow_through)
        for pot in aimer.clear_pots()
        for follow_through in skill.follow_throughs
    )
    shots = list(islice(pots, skill.candidates // 2))
    rebounds = islice(aimer.clear_rebounds(), skill.rebounds)
    shots += [pot.shot(aimer.player, REBOUND_FOLLOW_THROUGH) for pot in rebounds]
    return shots + list(islice(aimer.random_hits(skill.powers, rng), skill.candidates - len(shots)))


def _miss_by(aim_error: float, shot: Shot, rng: random.Random) -> Shot:
    angle = rng.gauss(shot.angle, aim_error)
    return replace(shot, angle=round((angle + 180) % 360 - 180, 2), power=round(shot.power, 1))
