"""Play on screen. Shots are worked out before the lock is taken, as the computer has to think."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from carrom import board
from carrom.models.games import COMPUTER_SEAT, Game, refuse_if
from carrom.models.turns import Shot
from carrom.rules.variants import AnyMatch
from tabletop.core import work
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor

Played = tuple[Shot, board.ShotResult]
"""A shot's row, unsaved, and all that came of it."""


@dataclass(frozen=True, slots=True)
class Shooting:
    game: Game

    def shoot(self, visitor: Visitor, version: int, shot: board.Shot) -> None:
        """Play a shot, and the computer's first if the turn passes to it."""
        game = self.game
        # The same version, under the lock, proves that all of this still holds.
        game.refuse_if_stale(version)
        refuse_if(game.obstacle_to_playing(visitor))
        if not game.on_screen:
            raise Refusal("This game is played on a real board: choose an outcome instead.")
        _, result = played = _simulate(game.match, game.arrangement, shot)
        reply = self._computer_shot(result.turn.after, result.next_arrangement)
        with game.changing(version):
            game.pass_over_take_back(visitor)
            self.store([played, *reply])

    def let_computer_play(self, version: int) -> None:
        """The next stroke of its run. Every open page asks, so a repeat does nothing."""
        game = self.game
        if version == game.version and game.is_computers_turn:
            shots = self.think()
            with suppress(Refusal), game.changing(version):
                self.store(shots)

    def think(self) -> list[Played]:
        """The computer's shot, if it is to play."""
        return self._computer_shot(self.game.match, self.game.arrangement)

    def store(self, shots: Sequence[Played]) -> None:
        """Within a change."""
        game = self.game
        for index, (shot, result) in enumerate(shots):
            game.version += bool(index)  # Every turn has a version of its own.
            shot.turn = game.score_turn(result.turn)
            shot.turn.save()
            shot.save(force_insert=True)
            game.coins = result.next_arrangement.to_json()

    def _computer_shot(self, match: AnyMatch, arrangement: board.Arrangement) -> list[Played]:
        level = self.game.computer_level
        if not level or match.is_over or match.to_play != COMPUTER_SEAT:
            return []
        shot = work.run(board.choose_shot, arrangement, match, board.Level(level), random.Random())
        return [_simulate(match, arrangement, shot)]


def _simulate(match: AnyMatch, arrangement: board.Arrangement, shot: board.Shot) -> Played:
    result = board.shoot(arrangement, match, shot)
    return Shot.of(shot, arrangement, result), result
