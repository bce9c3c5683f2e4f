"""A position is the table at one moment, as JSON: where the cards lie, the markers, who sits.

A table keeps its present one, so that no move reads history. Each event keeps the parts that it
changed, so that history is read without the rules.
"""

from typing import Any

from dealer.rules.games import Game
from dealer.rules.state import TableState

Position = dict[str, Any]
BLANK: Position = {"places": {}}


def changes_between(before: Position, after: Position) -> Position:
    changes = {part: value for part, value in after.items() if before.get(part) != value}
    if "places" in changes:
        was, now = before["places"], after["places"]
        changes["places"] = {p: now.get(p, "") for p in was | now if was.get(p) != now.get(p)}
    return changes


def changed(position: Position, changes: Position) -> Position:
    places = position["places"] | changes.get("places", {})
    return position | changes | {"places": {p: cards for p, cards in places.items() if cards}}


def bare_table(game: Game, sitters: list[str], *, is_open: bool) -> TableState:
    """With a fresh deck. An empty seat has an empty name."""
    empty = [seat for seat, name in enumerate(sitters, start=1) if not name]
    return TableState.fresh(len(sitters), game, is_open=is_open, empty=empty)
