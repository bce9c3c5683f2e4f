"""Who may do what at a club."""

from tabletop.models import PLAYER, Role

ORGANISER = Role("the organiser", lambda record, visitor: visitor == record.organiser)
"""For a club, and for each of its games."""
PLAYER_OR_ORGANISER = Role(
    "a player of this game or the organiser",
    lambda game, visitor: game.admits(PLAYER, visitor) or game.admits(ORGANISER, visitor),
)
