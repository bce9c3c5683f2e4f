"""Clean Strike, with no Django in it."""

from carrom.rules.scoring import IllegalMove, Match, Outcome, Setup, Standing, Turn
from tabletop.core.refusals import Refusal

__all__ = ["IllegalMove", "Match", "Outcome", "Refusal", "Setup", "Standing", "Turn"]
