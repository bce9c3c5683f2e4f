from carrom.models.clubs import Club
from carrom.models.evenings import Attendance, Evening, Fixture
from carrom.models.games import MAX_TURNS, Game, Opponent, RematchOffer
from carrom.models.players import Appearance, Player
from carrom.models.scoreboard import Result, State
from carrom.models.seats import Seat
from carrom.models.turns import Foul, Shot, Turn

__all__ = [
    "MAX_TURNS",
    "Appearance",
    "Attendance",
    "Club",
    "Evening",
    "Fixture",
    "Foul",
    "Game",
    "Opponent",
    "Player",
    "RematchOffer",
    "Result",
    "Seat",
    "Shot",
    "State",
    "Turn",
]
