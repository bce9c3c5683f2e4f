from carrom.admin.games import GameAdmin
from carrom.admin.turns import FoulAdmin, TurnAdmin

__all__ = ["FoulAdmin", "GameAdmin", "TurnAdmin"]
