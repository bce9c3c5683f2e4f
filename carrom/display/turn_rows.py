"""A game's latest turns, read without building a model for each: every move shows them."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from carrom import rules
from carrom.models import Game
from carrom.rules.narration import explain


class TurnRow(NamedTuple):
    number: int
    name: str
    reasons: str
    foul: bool
    score: str
    is_taken_back: bool


def turn_rows(game: Game, most: int) -> list[TurnRow]:
    """The latest first."""
    names = {seat.number: str(seat) for seat in game.seating}
    # The game's row was read first, so a turn stored since then is left for the next update.
    turns = game.turns.filter(version__lte=game.version).order_by("-version")[:most]
    columns = turns.values_list(
        *("number", "player", "foul", "score_1", "score_2", "taken_back_at"),
        *("outcome", "red", "miss_penalty", "foul_penalty"),
    )
    return [
        TurnRow(
            number,
            names[player],
            explain(rules.Outcome(outcome), *details),
            foul,
            f"{one} : {two}",
            taken_back_at is not None,
        )
        for number, player, foul, one, two, taken_back_at, outcome, *details in columns
    ]


def as_html(rows: list[TurnRow]) -> SafeString:
    return mark_safe("".join(map(_row_html, rows)))


@lru_cache(maxsize=32_768)
def _row_html(row: TurnRow) -> SafeString:
    """A row is drawn once, not again for both players after every later move."""
    return render_to_string("carrom/turn_row.html", {"row": row})
