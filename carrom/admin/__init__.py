from carrom.admin.clubs import ClubAdmin, EveningAdmin, PlayerAdmin
from carrom.admin.games import GameAdmin
from carrom.admin.turns import FoulAdmin, TurnAdmin

__all__ = ["ClubAdmin", "EveningAdmin", "FoulAdmin", "GameAdmin", "PlayerAdmin", "TurnAdmin"]
