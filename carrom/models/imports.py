"""Game files, played through the rules and kept as games."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from carrom.models.decisions import Decision
from carrom.models.games import MAX_TURNS, NOBODY, Game
from carrom.models.seats import Seat
from carrom.models.turns import Turn
from carrom.rules.gamefile import GameFile, Notice
from carrom.rules.playing import play_file
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor

MAX_NOTICES = 100


def store_file(file: GameFile, uploader: Visitor = NOBODY, size: int = 0) -> Game:
    """Its uploader holds both seats, and can play on."""
    game = Game(owner=uploader, size=size)
    store_files([(game, file)])
    return game


def store_files(batch: Sequence[tuple[Game, GameFile]]) -> None:
    """Play each file into its new game, and store them all."""
    rows = [row for game, file in batch for row in _play_into(game, file)]
    with transaction.atomic():
        Game.objects.bulk_create(game for game, _ in batch)
        Seat.objects.bulk_create(row for row in rows if isinstance(row, Seat))
        Turn.objects.bulk_create(row for row in rows if isinstance(row, Turn))
        Decision.objects.bulk_create(row for row in rows if isinstance(row, Decision))


def _play_into(game: Game, file: GameFile) -> Iterator[Seat | Turn | Decision]:
    game.set_up(file.setup())
    for number, name in enumerate(file.names, start=1):
        yield Seat.of(game, number, name, game.owner or NOBODY)
    notices = []
    for step in play_file(file, game.match):
        if isinstance(step, Notice):
            notices.append(step)
            continue
        game.version += 1
        if step.turn is None:
            yield game.score_decision(Decision.Kind.RESIGNATION, step.after.winner)
        elif game.turn_count == MAX_TURNS:
            raise Refusal(f"A stored game may have up to {MAX_TURNS:,} turns.")
        else:
            yield game.score_turn(step.turn)
    notices.sort(key=lambda notice: notice.line)
    game.notices = [f"Line {notice.line}: {notice.text}" for notice in notices[:MAX_NOTICES]]
    if len(notices) > MAX_NOTICES:
        game.notices.append(f"And {len(notices) - MAX_NOTICES:,} more.")
