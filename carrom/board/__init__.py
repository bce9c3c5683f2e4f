"""The board for games played on screen, and the computer player, with no Django in them.

Lengths are millimetres from the board's centre, with x to the right and y down, as in SVG.
Inside the package a point or a velocity is the complex number ``x + yj``.
"""

from carrom.board.arrangement import Arrangement, Coin, Colour
from carrom.board.computer import Level, choose_shot
from carrom.board.measures import MAX_COINS
from carrom.board.motion import Exit, ExitKind, Keyframe, Motion
from carrom.board.shooting import ShotResult, free_position, opening, shoot
from carrom.board.shot import IllegalShot, Shot

__all__ = [
    "MAX_COINS",
    "Arrangement",
    "Coin",
    "Colour",
    "Exit",
    "ExitKind",
    "IllegalShot",
    "Keyframe",
    "Level",
    "Motion",
    "Shot",
    "ShotResult",
    "choose_shot",
    "free_position",
    "opening",
    "shoot",
]
