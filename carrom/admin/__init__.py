from carrom.admin.clubs import ClubAdmin, EveningAdmin, PlayerAdmin
from carrom.admin.games import GameAdmin
from carrom.admin.turns import BoardAdmin, FoulAdmin, TurnAdmin

__all__ = [
    "BoardAdmin",
    "ClubAdmin",
    "EveningAdmin",
    "FoulAdmin",
    "GameAdmin",
    "PlayerAdmin",
    "TurnAdmin",
]
