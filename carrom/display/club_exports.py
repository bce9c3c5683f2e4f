"""Standings and results as CSV."""

from collections.abc import Iterable, Iterator
from typing import Any

from carrom.display.evening_page import EveningPage
from carrom.display.exports import csv_chunks
from carrom.display.standings import StandingsRow
from carrom.models import Evening, Result, State

TALLY_COLUMNS = [
    *("played", "won", "drawn", "lost", "points"),
    *("score_for", "score_against", "difference"),
]
RESULT_COLUMNS = [
    *("evening", "date", "round", "player_1", "player_2", "score_1", "score_2"),
    *("result", "winner"),
]


def standings_csv(table: Iterable[StandingsRow]) -> Iterator[str]:
    rows = (
        {"place": row.place, "player": row.player.name}
        | {column: getattr(row.tally, column) for column in TALLY_COLUMNS}
        for row in table
    )
    return csv_chunks(["place", "player", *TALLY_COLUMNS], rows)


def results_csv(evenings: Iterable[Evening]) -> Iterator[str]:
    """A row for each game that has ended."""
    return csv_chunks(RESULT_COLUMNS, (row for evening in evenings for row in _results(evening)))


def _results(evening: Evening) -> Iterator[dict[str, Any]]:
    page = EveningPage(evening)
    for game in page.games:
        if not game.is_over:
            continue
        if game.state == State.VOID:
            result = "void"
        elif game.is_walkover:
            result = "walkover"
        else:
            result = "draw" if game.result == Result.DRAW else "win"
        values = [
            *(evening.number, evening.held_on, game.pairing.round),
            *(page.name_at(game, 1), page.name_at(game, 2)),
            *((None, None) if game.is_walkover else game.scores),
            *(result, page.winner_of(game)),
        ]
        yield dict(zip(RESULT_COLUMNS, values, strict=True))
