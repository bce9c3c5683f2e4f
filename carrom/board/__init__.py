"""The board for games played on screen, and the computer player, with no Django in them.

Lengths are millimetres from the board's centre, with x to the right and y down, as in SVG.
Inside the package a point or a velocity is the complex number ``x + yj``.
"""

from carrom.board.baseline import free_position
from carrom.board.computer import Level, choose_shot
from carrom.board.layout import Coin, Layout
from carrom.board.measures import MOST_COINS, RISKY_POWER, speed
from carrom.board.motion import Exit, Keyframe, Motion, Way
from carrom.board.referee import ShotResult, shoot
from carrom.board.shot import IllegalShot, Shot

__all__ = [
    "MOST_COINS",
    "RISKY_POWER",
    "Coin",
    "Exit",
    "IllegalShot",
    "Keyframe",
    "Layout",
    "Level",
    "Motion",
    "Shot",
    "ShotResult",
    "Way",
    "choose_shot",
    "free_position",
    "shoot",
    "speed",
]
