"""Writes a game as text that reads back to the same game."""

import json
import re
from collections.abc import Iterable, Iterator

from carrom.rules.gamefile import classic
from carrom.rules.variants import AnyMove, AnySetup, ClassicSetup, Move

PLAIN_NAME = re.compile(r"[\w .'-]+")


def write_game_file(
    setup: AnySetup,
    moves: Iterable[AnyMove],
    resigned: int | None = None,
    names: Iterable[str] = (),
) -> Iterator[str]:
    for player, name in enumerate(names, start=1):
        if name:
            # Quotes keep a name's # or comma from being read as a comment or a separator.
            written = name if PLAIN_NAME.fullmatch(name) else json.dumps(name, ensure_ascii=False)
            yield f"name {player}: {written}\n"
    if isinstance(setup, ClassicSetup):
        yield f"rules: classic\nboards: {setup.boards}\nfirst: {setup.first}\n"
    else:
        yield f"black: {setup.black}\nred: {setup.red}\nfirst: {setup.first}\n"
        yield f"house rule: {'on' if setup.house_rule else 'off'}\n"
    for move in moves:
        if isinstance(move, Move):
            yield f"{move.outcome.name}{' RED' if move.red else ''}\n"
        else:
            yield f"{classic.written(move)}\n"
    if resigned:
        yield f"RESIGN {resigned}\n"
