"""Turns of Clean Strike, about as often as they come on a real board."""

import random

from carrom import rules
from carrom.rules.scoring import MENU
from carrom.rules.variants import AnyMatch

LIKELIHOODS = [30, 6, 6, 8, 3, 47]  # Of each outcome, in the menu's order.


def random_outcome(match: AnyMatch, rng: random.Random) -> rules.Outcome:
    assert isinstance(match, rules.Match)
    weights = [
        0 if match.obstacle(o) else weight for o, weight in zip(MENU, LIKELIHOODS, strict=True)
    ]
    return rng.choices(MENU, weights)[0]
