"""The scoring, in words."""

from carrom.rules.scoring import FOULS_FOR_PENALTY, MISSES_FOR_PENALTY, Outcome, Standing


def signed(points: int) -> str:
    return f"{points:+d}" if points else "0"


def explain(outcome: Outcome, red: bool, miss_penalty: bool, foul_penalty: bool) -> str:
    """The reason for each point of a turn: ``Striker strike -1, third foul -1``."""
    detail = " (red)" if red else " (nothing pocketed)" if outcome is Outcome.NONE else ""
    label = outcome.label + detail
    reasons = [f"{label} {signed(outcome.points)}" if outcome.points else label]
    if miss_penalty:
        reasons.append("third miss in a row -1")
    if foul_penalty:
        reasons.append("third foul -1")
    return ", ".join(reasons)


def coins_left(black: int, red: int) -> str:
    return f"{black} black and {red} red left"


def warning(standing: Standing) -> str:
    """The penalties that are one slip away."""
    due = []
    if standing.misses == MISSES_FOR_PENALTY - 1:
        due.append("The next miss costs a point.")
    if standing.fouls == FOULS_FOR_PENALTY - 1:
        due.append("The next foul costs an extra point.")
    return " ".join(due)
