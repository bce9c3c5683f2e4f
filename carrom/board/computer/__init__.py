"""The computer player. It tries shots in the real simulation, then shoots with a shaky hand."""

import random

from carrom.board.arrangement import Arrangement
from carrom.board.computer import classic, clean_strike
from carrom.board.computer.search import search
from carrom.board.computer.skill import Level
from carrom.board.shot import Shot
from carrom.rules import ClassicMatch, Match

__all__ = ["Level", "choose_shot"]


def choose_shot(
    arrangement: Arrangement, match: Match | ClassicMatch, level: Level, rng: random.Random
) -> Shot:
    """A legal shot for the player whose turn it is."""
    tactics = clean_strike if isinstance(match, Match) else classic
    return search(arrangement, match, tactics.SKILLS[level], rng)
