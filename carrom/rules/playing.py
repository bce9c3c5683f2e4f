"""Plays a game file. In Clean Strike, wrong input forfeits the turn."""

from collections.abc import Iterator

from carrom.rules.entries import Step, play_entry
from carrom.rules.gamefile import GameFile, Notice
from carrom.rules.variants import AnyMatch


def play_file(game: GameFile, match: AnyMatch) -> Iterator[Step | Notice]:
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
