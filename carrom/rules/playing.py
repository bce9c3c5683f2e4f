"""Plays written entries, where wrong input forfeits the turn."""

from collections.abc import Iterator
from dataclasses import dataclass

from carrom.rules.entries import Entry, Move, Resignation
from carrom.rules.gamefile import GameFile, Notice, quoted
from carrom.rules.scoring import Match, Outcome, Turn


@dataclass(frozen=True, slots=True)
class Step:
    """What one entry did. A resignation has no turn."""

    after: Match
    turn: Turn | None = None
    complaint: str = ""


def play_entry(match: Match, entry: Entry) -> Step:
    if isinstance(entry, Resignation):
        return Step(match.resign(entry.player))
    if isinstance(entry, Move):
        if not (obstacle := match.obstacle(entry.outcome, red=entry.red)):
            turn = match.play(entry.outcome, red=entry.red)
            return Step(turn.after, turn)
        reason = f"{entry.outcome.label} is not possible. {obstacle}"
    else:
        what = quoted(entry.text) if entry.text else "An empty answer"
        reason = f"{what} is not an outcome: use 1 to 6, or a label such as Strike."
    turn = match.play(Outcome.FORFEIT)
    return Step(turn.after, turn, f"{reason} Player {turn.player} forfeits the turn.")


def play_file(game: GameFile, match: Match) -> Iterator[Step | Notice]:
    """Each step of the game, and every notice about the file."""
    yield from game.notices
    for index, (line, entry) in enumerate(game.entries):
        if match.is_over:
            left = len(game.entries) - index
            amount = "1 entry was" if left == 1 else f"{left:,} entries were"
            yield Notice(line, f"the game had ended, so {amount} not played")
            return
        step = play_entry(match, entry)
        if step.complaint:
            yield Notice(line, step.complaint)
        yield step
        match = step.after
