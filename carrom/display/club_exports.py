"""Standings and results as CSV. New columns go at the end, since programs may count them."""

from collections.abc import Iterable, Iterator
from typing import Any

from carrom.display.standings import StandingsRow
from carrom.models import Decision, Evening
from carrom.models.order_of_play import ListedGame
from tabletop.web.downloads import csv_chunks

TALLY_COLUMNS = [
    *("played", "won", "drawn", "lost", "points"),
    *("score_for", "score_against", "difference"),
]
RESULT_COLUMNS = [
    *("evening", "date", "round", "player_1", "player_2", "score_1", "score_2"),
    *("result", "winner", "format", "rules", "decided_by"),
]


def standings_csv(table: Iterable[StandingsRow]) -> Iterator[str]:
    rows = (
        {"place": row.place.number, "player": row.name, "buchholz": row.place.buchholz}
        | {column: getattr(row.place.tally, column) for column in TALLY_COLUMNS}
        for row in table
    )
    return csv_chunks(["place", "player", *TALLY_COLUMNS, "buchholz"], rows)


def results_csv(evenings: Iterable[Evening]) -> Iterator[str]:
    """A row for each game that has ended, and for each bye that counts as a win."""
    return csv_chunks(RESULT_COLUMNS, (row for evening in evenings for row in _results(evening)))


def _results(evening: Evening) -> list[dict[str, Any]]:
    games, tournament, names = evening.order_of_play()
    rows = [_game_row(game, names) for game in games if game.pairing.is_over]
    rows += [
        {"round": round, "player_1": names[player], "result": "bye", "winner": names[player]}
        | {"score_1": tournament.bye_score, "score_2": 0}
        for player, round in tournament.byes.items()
    ]
    every_row = dict.fromkeys(RESULT_COLUMNS) | {
        "evening": evening.number,
        "date": evening.held_on,
        "format": evening.format_name,
        "rules": evening.variant,
    }
    return [every_row | row for row in sorted(rows, key=lambda row: row["round"])]


def _game_row(game: ListedGame, names: dict[int, str]) -> dict[str, Any]:
    pairing = game.pairing
    row: dict[str, Any] = {"round": pairing.round, "decided_by": game.decided_by or "play"}
    row["player_1"], row["player_2"] = (names[player] for player in pairing.players)
    if game.decided_by != Decision.Kind.WALKOVER:
        row["score_1"], row["score_2"] = game.scores
    if game.decided_by in (Decision.Kind.WALKOVER, Decision.Kind.VOID):
        row["result"] = game.decided_by
    else:
        row["result"] = "draw" if pairing.is_drawn else "win"
    return row | {"winner": names[pairing.winner] if pairing.winner else ""}
