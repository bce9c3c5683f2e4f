from carrom.models.games import MAX_TURNS, Game, Offer, Opponent
from carrom.models.scoreboard import Result, State
from carrom.models.seats import Seat
from carrom.models.turns import Foul, Shot, Turn

__all__ = [
    "MAX_TURNS",
    "Foul",
    "Game",
    "Offer",
    "Opponent",
    "Result",
    "Seat",
    "Shot",
    "State",
    "Turn",
]
