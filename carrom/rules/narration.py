"""The scoring, in words."""

from collections.abc import Sequence

from carrom.rules.scoring import (
    FOULS_FOR_PENALTY,
    LEAD_TO_WIN,
    MISSES_FOR_PENALTY,
    POINTS_TO_WIN,
    Match,
    Outcome,
    Standing,
    opponent_of,
)


def signed(points: int) -> str:
    return f"{points:+d}" if points else "0"


def explain(outcome: Outcome, red: bool, miss_penalty: bool, foul_penalty: bool) -> str:
    """The reason for each point of a turn: ``Striker strike -1, third foul -1``."""
    detail = " (red)" if red else " (nothing pocketed)" if outcome is Outcome.NONE else ""
    return _with_points(outcome.label + detail, outcome, miss_penalty, foul_penalty)


def in_plain_words(outcome: Outcome, red: bool, miss_penalty: bool, foul_penalty: bool) -> str:
    """What ``explain`` says, for someone who saw the shot and pressed no label."""
    happened = {
        Outcome.STRIKE: "One black pocketed",
        Outcome.MULTISTRIKE: "Two blacks pocketed",
        Outcome.RED_STRIKE: "The red pocketed",
        Outcome.STRIKER_STRIKE: "The striker pocketed",
        Outcome.DEFUNCT_COIN: f"{'The red' if red else 'A black'} flew off",
    }
    return _with_points(
        happened.get(outcome, "Nothing pocketed"), outcome, miss_penalty, foul_penalty
    )


def _with_points(words: str, outcome: Outcome, miss_penalty: bool, foul_penalty: bool) -> str:
    reasons = [f"{words} {signed(outcome.points)}" if outcome.points else words]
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


def needed_to_win(match: Match, player: int) -> str:
    """How many more points would win now, and whether the coins that are left hold as many."""
    score, other = match.standing(player).score, match.standing(opponent_of(player)).score
    on_the_board = match.black * Outcome.STRIKE.points + match.red * Outcome.RED_STRIKE.points
    if score + on_the_board < POINTS_TO_WIN:
        return f"Can’t reach {POINTS_TO_WIN} to win"
    needed = max(POINTS_TO_WIN, other + LEAD_TO_WIN) - score
    if needed > on_the_board:  # Only the opponent's penalties can make up the rest.
        return f"Needs {needed}; coins give {on_the_board}"
    return f"Needs {needed} more to win"


def why_it_ended(match: Match, names: Sequence[str]) -> str:
    """The rule that ended a match that is over."""
    if match.resigned:
        return f"{names[match.resigned - 1]} resigned."
    best, lead = max(match.scores), max(match.scores) - min(match.scores)
    leader = names[match.scores.index(best)]
    rule = f"A win takes {POINTS_TO_WIN} points and a lead of {LEAD_TO_WIN}."
    if match.winner:
        return f"{leader} has {best} points and leads by {lead}. {rule}"
    if best < POINTS_TO_WIN:
        return f"No coin is left, and nobody has {POINTS_TO_WIN} points. {rule}"
    state = f"{leader} leads by only {lead}" if lead else "the scores are level"
    return f"No coin is left, and {state}. {rule}"
