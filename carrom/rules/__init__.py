"""Clean Strike and classic carrom, with no Django in them."""

from carrom.rules.classic import ClassicMatch
from carrom.rules.scoring import IllegalMove, Match, Outcome, Setup, Standing, Turn
from tabletop.core.refusals import Refusal

__all__ = [
    "ClassicMatch",
    "IllegalMove",
    "Match",
    "Outcome",
    "Refusal",
    "Setup",
    "Standing",
    "Turn",
]
