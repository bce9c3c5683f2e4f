from carrom.models.games import Game, Offer
from carrom.models.scoreboard import Result, State
from carrom.models.seats import Seat
from carrom.models.starting import MOST_TURNS, Opponent
from carrom.models.turns import Foul, Shot, Turn

__all__ = [
    "MOST_TURNS",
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
