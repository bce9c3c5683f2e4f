from carrom.models.attendance import Attendance, Door
from carrom.models.club_table import ClubTable
from carrom.models.clubs import Club
from carrom.models.decisions import Decision
from carrom.models.evenings import Evening, FormatName
from carrom.models.fixtures import Fixture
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
    "ClubTable",
    "Decision",
    "Door",
    "Evening",
    "Fixture",
    "FormatName",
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
