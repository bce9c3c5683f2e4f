"""The board for games played on screen, and the computer player, with no Django in them.

Lengths are millimetres from the board's centre, with x to the right and y down, as in SVG.
Inside the package a point or a velocity is the complex number ``x + yj``.
"""

from carrom.board.arrangement import Arrangement, Coin
from carrom.board.baseline import free_position
from carrom.board.computer import Level, choose_shot
from carrom.board.measures import MAX_COINS
from carrom.board.motion import Exit, ExitKind, Keyframe, Motion
from carrom.board.referee import ShotResult, shoot
from carrom.board.shot import IllegalShot, Shot

__all__ = [
    "MAX_COINS",
    "Arrangement",
    "Coin",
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
    "shoot",
]
