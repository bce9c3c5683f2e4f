"""The computer's tactics in classic carrom."""

from functools import cache, partial

from carrom.board.arrangement import Arrangement, Coin, Colour
from carrom.board.baseline import Baseline
from carrom.board.computer.aiming import SAFE_POWER, Aimer, Targets, chance_within
from carrom.board.computer.skill import Heat, Level, Skill
from carrom.board.referees.classic import colour_of
from carrom.board.shot import FACING
from carrom.rules.classic import ClassicMatch, Queen, Stroke
from carrom.rules.scoring import opponent_of

# Worths are in coins: pocketing one of its own is worth 1.
BOARD_WORTH = 15
POINT_WORTH = 0.2
TURN_WORTH = 1.0
COVERED_QUEEN_WORTH = 2.0
WAITING_QUEEN_WORTH = 1.3
EASY_LIE_WORTH = 0.6
"""How much better a coin is over a pocket than where no direct pot can reach it."""

HARD_AIM_ERROR = 0.8
LIE_GRID = 20  # Millimetres. Coins in one square of this size are taken to lie alike.


def own_colour(match: ClassicMatch) -> Targets:
    """The queen too, once it may take her, and nothing else if its last coin would lose."""
    board, colour = match.board, colour_of(match, match.to_play)
    if board.queen is not Queen.ON_BOARD or not board.may_take_queen:
        return {colour: 1}
    return {Colour.RED: WAITING_QUEEN_WORTH} | ({colour: 1} if board.own.coins > 1 else {})


def lead_in_coins(stroke: Stroke, _: Arrangement) -> float:
    """How far ahead a stroke leaves its player, by what is left to pocket and who plays next."""
    if result := stroke.result:
        worth = BOARD_WORTH + POINT_WORTH * result.points
        return worth if result.winner == stroke.player else -worth
    board = stroke.after.board
    own, other = board.side(stroke.player), board.side(opponent_of(stroke.player))
    return (
        (other.coins + other.dues)
        - (own.coins + own.dues)
        + TURN_WORTH * stroke.goes_on
        + COVERED_QUEEN_WORTH * own.has_queen
        + WAITING_QUEEN_WORTH * (board.queen is Queen.WAITING)
    )


def lead_and_lie(stroke: Stroke, left: Arrangement) -> float:
    """The lead, less what lies badly. So it frees its own coins, and buries the opponent's."""
    worth = lead_in_coins(stroke, left)
    if stroke.result:
        return worth
    for player, sign in (stroke.player, -1), (opponent_of(stroke.player), 1):
        colour = colour_of(stroke.after, player)
        squares = (FACING[player] * c.point / LIE_GRID for c in left.coins if c.colour == colour)
        trouble = sum(1 - _ease(abs(int(at.real)), int(at.imag)) for at in squares)
        worth += sign * EASY_LIE_WORTH * trouble
    return worth


@cache
def _ease(across: int, down: int) -> float:
    """The chance that Hard, as player 1, pockets a lone coin in this square by a direct pot."""
    alone = Arrangement((Coin(1, Colour.WHITE, across * LIE_GRID, down * LIE_GRID),))
    margin = Aimer(Baseline(alone, 1), {Colour.WHITE: 1}).widest_margin()
    return chance_within(margin, HARD_AIM_ERROR)


_skill = partial(Skill, own_colour, blunder=-BOARD_WORTH)
SKILLS = {
    Level.EASY: _skill(lead_in_coins, aim_error=3.2, candidates=8, heats=(Heat(3, 3),)),
    Level.MEDIUM: _skill(
        lead_in_coins, aim_error=1.6, candidates=24, rebounds=2, heats=(Heat(4, 5),)
    ),
    Level.HARD: _skill(
        lead_and_lie,
        aim_error=HARD_AIM_ERROR,
        candidates=100,
        rebounds=16,
        # The first heat is wide: with a true aim, many a lucky shot looks as good as the easy one.
        heats=(Heat(60, 1), Heat(16, 2), Heat(6, 4), Heat(3, 8)),
        follow_throughs=(150, 700, 4000),
        powers=(35, SAFE_POWER),
    ),
}
