"""Clean Strike, with no Django in it."""

from carrom.rules.scoring import IllegalMove, Match, Outcome, Setup, Standing, Turn

__all__ = ["IllegalMove", "Match", "Outcome", "Setup", "Standing", "Turn"]
