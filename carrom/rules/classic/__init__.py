"""Classic carrom, by the Laws of the International Carrom Federation."""

from carrom.rules.classic.board import COINS, Finish, Queen
from carrom.rules.classic.match import BOARDS_IN_A_GAME, BoardResult, ClassicMatch, Stroke

__all__ = ["BOARDS_IN_A_GAME", "COINS", "BoardResult", "ClassicMatch", "Finish", "Queen", "Stroke"]
