"""Games as a game file, CSV and JSON."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, astuple
from typing import Any

from django.db.models import Prefetch, QuerySet

from carrom.models import Decision, Game, Turn
from carrom.rules.classic import Stroke
from carrom.rules.gamefile import write_game_file
from carrom.rules.gamefile.downloads import JSON_FORMAT, JSON_VERSION, SETUP_COLUMNS
from tabletop.web.downloads import csv_chunks, in_batches

TURN_COLUMNS = [
    *("turn", "player", "name", "outcome", "red", "points", "miss_penalty", "foul"),
    *("foul_penalty", "score_1", "score_2", "black_left", "red_left", "taken_back", "played_at"),
]
STROKE_COLUMNS = ["own", "other", "queen", "striker"]
CLASSIC_ONLY_COLUMNS = ["board", *STROKE_COLUMNS, "board_winner", "board_coins", "board_queen"]
CLASSIC_COLUMNS = [
    *("turn", "player", "name", *CLASSIC_ONLY_COLUMNS, "points", "foul", "score_1", "score_2"),
    *("taken_back", "played_at"),
]
SHOT_COLUMNS = ["position", "angle", "power"]
GAME_COLUMNS = [
    *("game", "player_1", "player_2", "score_1", "score_2", "state", "result", "turns", "fouls"),
    *("on_screen", "example", "created_at", "updated_at", "rules", "decided_by"),
]


def game_file(game: Game) -> Iterator[str]:
    title = "Classic carrom" if game.is_classic else "Clean Strike"
    yield f"# {title}, {game.played_on}: {game.seat(1)} v {game.seat(2)}\n"
    if _clubs_result(game):
        yield f"# The club gave the result: {game.score_1} : {game.score_2}\n"
    turns = game.turns.standing().order_by("version")
    moves = [turn.move for turn in turns]
    names = [seat.name for seat in game.seating]
    yield "".join(write_game_file(game.setup, moves, _conceded_by(game), names))


def game_csv(game: Game) -> Iterator[str]:
    """A row for each turn. Each also has what holds for the whole game, so the table is even."""
    clean_strike_setup = dict(zip(SETUP_COLUMNS, astuple(game.setup), strict=False))
    whole_game = {
        **{f"player_{seat.number}": str(seat) for seat in game.seating},
        **(asdict(game.setup) if game.is_classic else clean_strike_setup),
        "resigned": _conceded_by(game),
    }
    if result := _clubs_result(game):
        whole_game |= {"decided_by": result.kind}
        whole_game |= {"result_1": result.score_1, "result_2": result.score_2}
    rows: Iterable[dict[str, Any]] = (
        _turn_fields(turn) | _shot_fields(turn, SHOT_COLUMNS) | whole_game
        for turn in _turns_of(game)
    )
    if result and not game.turns.exists():  # The result needs a row to stand in.
        rows = [whole_game]
    return csv_chunks([*_turn_columns(game), *SHOT_COLUMNS, *whole_game], rows)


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
    if result := _clubs_result(game):
        document["decided_by"] = result.kind
    yield json.dumps(document, ensure_ascii=False) + "\n"


def games_csv(games: QuerySet[Game]) -> Iterator[str]:
    """A row for each game."""
    return csv_chunks(GAME_COLUMNS, map(_game_fields, in_batches(games, "seats")))


def turns_csv(games: QuerySet[Game]) -> Iterator[str]:
    """A row for each turn of these games."""
    turns = Prefetch("turns", Turn.objects.order_by("version"))
    rows = (
        {"game": game.pk} | _turn_fields(turn)
        for game in in_batches(games, "seats", turns)
        for turn in game.turns.all()
    )
    return csv_chunks(["game", *TURN_COLUMNS, *CLASSIC_ONLY_COLUMNS], rows)


def _conceded_by(game: Game) -> int | None:
    first = game.decisions.first() if game.decided_by else None
    return first.conceded_by if first and not _clubs_result(game) else None


def _clubs_result(game: Game) -> Decision | None:
    """The last result, if the turns and one player's giving up cannot account for it."""
    results = list(game.decisions.exclude(kind=Decision.Kind.VOID)) if game.decided_by else []
    was_conceded = len(results) == 1 and results[0].conceded_by and not game.match.is_over
    return results[-1] if results and not was_conceded else None


def _turn_columns(game: Game) -> list[str]:
    return CLASSIC_COLUMNS if game.is_classic else TURN_COLUMNS


def _turns_of(game: Game) -> QuerySet[Turn]:
    return game.turns.select_related("shot").order_by("version")


def _game_fields(game: Game) -> dict[str, Any]:
    values = [
        *(game.pk, *map(str, game.seating), game.score_1, game.score_2, game.state),
        *(game.get_result_display(), game.turn_count, game.foul_count, game.on_screen),
        *(game.is_example, game.created_at.isoformat(), game.updated_at.isoformat()),
        *(game.variant, game.decided_by),
    ]
    return dict(zip(GAME_COLUMNS, values, strict=True))


def _turn_fields(turn: Turn) -> dict[str, Any]:
    stroke, result = turn.classic if isinstance(turn.classic, Stroke) else None, turn.board_result
    fields = vars(turn) | {
        "turn": turn.number,
        "name": str(turn.game.seat(turn.player)),
        "outcome": turn.get_outcome_display(),
        "taken_back": turn.taken_back_at is not None,
        "played_at": turn.played_at.isoformat(),
        **{name: getattr(stroke, name, None) for name in STROKE_COLUMNS},
        "board_coins": result and result.coins,
        "board_queen": result and result.queen,
    }
    return {name: fields[name] for name in _turn_columns(turn.game)}


def _shot_fields(turn: Turn, names: list[str]) -> dict[str, Any]:
    return {name: getattr(turn.shot, name) for name in names} if turn.game.on_screen else {}
