"""Games as a game file, CSV and JSON."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, astuple
from typing import Any

from django.db.models import Prefetch, QuerySet

from carrom import rules
from carrom.models import Game, Turn
from carrom.rules.entries import Move
from carrom.rules.gamefile import write_game_file
from carrom.rules.gamefile.downloads import JSON_FORMAT, JSON_VERSION, SETUP_COLUMNS
from tabletop.core.escaping import for_spreadsheet

GAMES_PER_BATCH = 100
TURN_COLUMNS = [
    *("turn", "player", "name", "outcome", "red", "points", "miss_penalty", "foul"),
    *("foul_penalty", "score_1", "score_2", "black_left", "red_left", "taken_back", "played_at"),
]
SHOT_COLUMNS = ["position", "angle", "power"]
GAME_COLUMNS = [
    *("game", "player_1", "player_2", "score_1", "score_2", "state", "result", "turns", "fouls"),
    *("on_screen", "example", "created_at", "updated_at"),
]


def game_file(game: Game) -> Iterator[str]:
    yield f"# Clean Strike, {game.played_on}: {game}\n"
    turns = game.turns.standing().order_by("version")
    moves = [Move(rules.Outcome(turn.outcome), turn.red) for turn in turns]
    names = [seat.name for seat in game.seating]
    yield "".join(write_game_file(game.setup, moves, _conceded_by(game), names))


def game_csv(game: Game) -> Iterator[str]:
    """A row for each turn. Each also has what holds for the whole game, so the table is even."""
    whole_game = {
        **{f"player_{seat.number}": str(seat) for seat in game.seating},
        **dict(zip(SETUP_COLUMNS, astuple(game.setup), strict=True)),
        "resigned": _conceded_by(game),
    }
    rows = (
        _turn_fields(turn) | _shot_fields(turn, SHOT_COLUMNS) | whole_game
        for turn in _turns_of(game)
    )
    return csv_chunks([*TURN_COLUMNS, *SHOT_COLUMNS, *whole_game], rows)


def game_json(game: Game) -> Iterator[str]:
    shot_fields = [*SHOT_COLUMNS, "before", "motion", "after", "returned"]
    document = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "players": [str(seat) for seat in game.seating],
        "setup": asdict(game.setup),
        "on_screen": game.on_screen,
        "state": game.state,
        "winner": game.winner,
        "resigned": _conceded_by(game),
        "scores": [game.score_1, game.score_2],
        "turns": [
            _turn_fields(turn) | {"shot": _shot_fields(turn, shot_fields) or None}
            for turn in _turns_of(game)
        ],
    }
    yield json.dumps(document, ensure_ascii=False) + "\n"


def games_csv(games: QuerySet[Game]) -> Iterator[str]:
    """A row for each game."""
    return csv_chunks(GAME_COLUMNS, map(_game_fields, _in_batches(games, "seats")))


def turns_csv(games: QuerySet[Game]) -> Iterator[str]:
    """A row for each turn of these games."""
    turns = Prefetch("turns", Turn.objects.order_by("version"))
    rows = (
        {"game": game.pk} | _turn_fields(turn)
        for game in _in_batches(games, "seats", turns)
        for turn in game.turns.all()
    )
    return csv_chunks(["game", *TURN_COLUMNS], rows)


def _in_batches(games: QuerySet[Game], *related: Any) -> Iterator[Game]:
    """``iterator()`` would keep a cursor open, which a download may not."""
    keys = list(games.values_list("pk", flat=True))
    for start in range(0, len(keys), GAMES_PER_BATCH):
        batch = Game.objects.filter(pk__in=keys[start : start + GAMES_PER_BATCH])
        yield from batch.order_by("-pk").prefetch_related(*related)


def _conceded_by(game: Game) -> int | None:
    return next(filter(None, (each.conceded_by for each in game.decisions.all())), None)


def _turns_of(game: Game) -> QuerySet[Turn]:
    return game.turns.select_related("shot").order_by("version")


def _game_fields(game: Game) -> dict[str, Any]:
    values = [
        *(game.pk, *map(str, game.seating), game.score_1, game.score_2, game.state),
        *(game.get_result_display(), game.turn_count, game.foul_count, game.on_screen),
        *(game.is_example, game.created_at.isoformat(), game.updated_at.isoformat()),
    ]
    return dict(zip(GAME_COLUMNS, values, strict=True))


def _turn_fields(turn: Turn) -> dict[str, Any]:
    worded = {
        "turn": turn.number,
        "name": str(turn.game.seat(turn.player)),
        "outcome": rules.Outcome(turn.outcome).label,
        "taken_back": turn.taken_back_at is not None,
        "played_at": turn.played_at.isoformat(),
    }
    return {name: worded[name] if name in worded else getattr(turn, name) for name in TURN_COLUMNS}


def _shot_fields(turn: Turn, names: list[str]) -> dict[str, Any]:
    return {name: getattr(turn.shot, name) for name in names} if turn.game.on_screen else {}


def csv_chunks(columns: list[str], rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    buffer = io.StringIO()
    buffer.write("\ufeff")  # Without this mark Excel misreads names that are not ASCII.
    writer = csv.DictWriter(buffer, columns)
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {
                key: for_spreadsheet(cell) if isinstance(cell, str) else cell
                for key, cell in row.items()
            }
        )
        if buffer.tell() > 65_536:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()
