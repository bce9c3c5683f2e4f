"""A game's latest turns, read without the ORM, since every move shows them to everyone."""

from functools import lru_cache
from typing import NamedTuple

from django.db import connection
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from carrom import rules
from carrom.models import Game
from carrom.rules.narration import explain

# The game's row was read first, so a turn stored since then is left for the next update.
LATEST_TURNS = """
    SELECT number, player, foul, score_1, score_2, taken_back_at IS NOT NULL,
           outcome, red, miss_penalty, foul_penalty
    FROM carrom_turn WHERE game_id = %s AND version <= %s ORDER BY version DESC LIMIT %s
"""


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
    with connection.cursor() as cursor:
        cursor.execute(LATEST_TURNS, [game.pk, game.version, most])
        rows = cursor.fetchall()
    return [
        TurnRow(
            number,
            names[player],
            explain(rules.Outcome(outcome), *map(bool, details)),
            bool(foul),
            f"{one} : {two}",
            bool(is_taken_back),
        )
        for number, player, foul, one, two, is_taken_back, outcome, *details in rows
    ]


def as_html(rows: list[TurnRow]) -> SafeString:
    return mark_safe("".join(map(_row_html, rows)))


@lru_cache(maxsize=32_768)
def _row_html(row: TurnRow) -> SafeString:
    """A row is drawn once, not again for both players after every later move."""
    return render_to_string("carrom/turn_row.html", {"row": row})
