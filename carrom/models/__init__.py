from carrom.models.clubs import Club
from carrom.models.decisions import Decision
from carrom.models.evenings import Attendance, Evening, Fixture
from carrom.models.games import MAX_TURNS, Game, Offer
from carrom.models.players import Appearance, Player
from carrom.models.rematches import Rematch
from carrom.models.scoreboard import Result, State, Variant
from carrom.models.seats import Seat
from carrom.models.shots import Shooting
from carrom.models.starting import Opponent, start_game
from carrom.models.take_backs import TakeBack
from carrom.models.turns import Board, Foul, Shot, Turn

__all__ = [
    "MAX_TURNS",
    "Appearance",
    "Attendance",
    "Board",
    "Club",
    "Decision",
    "Evening",
    "Fixture",
    "Foul",
    "Game",
    "Offer",
    "Opponent",
    "Player",
    "Rematch",
    "Result",
    "Seat",
    "Shooting",
    "Shot",
    "State",
    "TakeBack",
    "Turn",
    "Variant",
    "start_game",
]
