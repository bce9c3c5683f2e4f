"""The computer's tactics in Clean Strike."""

import math
from statistics import NormalDist

from carrom.board.arrangement import Arrangement, Colour
from carrom.board.baseline import Baseline
from carrom.board.computer.aiming import Aimer, Targets, chance_within
from carrom.board.computer.skill import Heat, Level, Skill
from carrom.board.measures import FULL_POWER
from carrom.rules.scoring import (
    LEAD_TO_WIN,
    POINTS_TO_WIN,
    Match,
    Outcome,
    Standing,
    Turn,
    opponent_of,
)

POINTS_FOR_A_WIN = 6  # More than any one turn can score.

# The opponent is taken to be a good player: this is the standard deviation of their aim, in
# degrees, and the chance of a coin by a rebound or by luck when they have no clear pot.
OPPONENTS_AIM_ERROR = 0.4
LUCK_WITH_A_RED = 0.1
LUCK_WITH_A_BLACK = 0.35
OPPONENTS_POSITIONS = (-1, -0.5, 0, 0.5, 1)

# In points: what it is worth to be the next to shoot, and what is owed on a miss and on a foul.
TURN_WORTH = 0.5
MISS_COST = 0.1
FOUL_COST = 0.3
# The standard deviation of the final lead, for each square root of the points left on the board.
SWING = 0.65
# Where the prospects are equal, as in a game that must be drawn, points still count a little.
TIE_BREAK = 0.01


def any_coin(_: Match) -> Targets:
    return {Colour.RED: Outcome.RED_STRIKE.points, Colour.BLACK: Outcome.STRIKE.points}


def points_scored(turn: Turn, _: Arrangement) -> float:
    """The turn's own points, or more if it ends the game. It takes no thought for the reply."""
    if winner := turn.after.winner:
        return POINTS_FOR_A_WIN if winner == turn.player else -POINTS_FOR_A_WIN
    return turn.points


def prospects_after_reply(turn: Turn, left: Arrangement) -> float:
    """The player's prospects once the opponent has gone for the best pot that is left."""
    match, tie_break = turn.after, TIE_BREAK * turn.points
    if match.is_over:
        return prospects(match, turn.player) + tie_break
    opponent = Baseline(left, match.to_play)
    worst = if_missed = prospects(match.play(Outcome.NONE).after, turn.player)
    for outcome, luck in (Outcome.RED_STRIKE, LUCK_WITH_A_RED), (Outcome.STRIKE, LUCK_WITH_A_BLACK):
        if not match.obstacle(outcome):
            colour = Colour.RED if outcome is Outcome.RED_STRIKE else Colour.BLACK
            margin = Aimer(opponent, {colour: 1}, OPPONENTS_POSITIONS).widest_margin()
            chance = luck + (1 - luck) * chance_within(margin, OPPONENTS_AIM_ERROR)
            if_potted = prospects(match.play(outcome).after, turn.player)
            worst = min(worst, chance * if_potted + (1 - chance) * if_missed)
    return worst + tie_break


def prospects(match: Match, player: int) -> float:
    """The player's chance of winning less that of losing, from -1 to 1, by the score alone."""
    return _chance_of_winning(match, player) - _chance_of_winning(match, opponent_of(player))


def _chance_of_winning(match: Match, player: int) -> float:
    """The final lead is taken to lie on a bell curve about the present one.

    The curve narrows as the coins run out, so a player who is behind takes risks, and one who is
    ahead avoids them.
    """
    if match.is_over:
        return match.winner == player
    own, other = match.standing(player), match.standing(opponent_of(player))
    points_left = match.black * Outcome.STRIKE.points + match.red * Outcome.RED_STRIKE.points
    if own.score + points_left < max(POINTS_TO_WIN, other.score + LEAD_TO_WIN):
        return 0  # Hoping for the opponent's penalties would only stall the game.
    lead = _net_score(own) - _net_score(other)
    lead += TURN_WORTH if match.to_play == player else -TURN_WORTH
    enough = LEAD_TO_WIN - 0.5  # Halfway between a lead that draws and one that wins.
    return NormalDist(enough, SWING * math.sqrt(points_left)).cdf(lead)


def _net_score(standing: Standing) -> float:
    return standing.score - MISS_COST * standing.misses - FOUL_COST * standing.fouls


SKILLS = {
    Level.EASY: Skill(any_coin, points_scored, aim_error=5.0, candidates=4),
    Level.MEDIUM: Skill(any_coin, points_scored, aim_error=1.6, candidates=16, heats=(Heat(3, 5),)),
    Level.HARD: Skill(
        any_coin,
        prospects_after_reply,
        aim_error=0.4,
        candidates=120,
        heats=(Heat(24, 2), Heat(8, 5), Heat(3, 10)),
        follow_throughs=(150, 700, 4000),
        powers=(10, FULL_POWER),
    ),
}
