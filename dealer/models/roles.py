"""Who may do what at a table."""

from tabletop.models import PLAYER, Role

DEALER = Role("the dealer", lambda table, visitor: visitor == table.dealer)
PLAYER_OR_DEALER = Role(
    "a player or the dealer",
    lambda table, visitor: table.admits(DEALER, visitor) or table.admits(PLAYER, visitor),
)
