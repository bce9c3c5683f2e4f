"""The ways that a game comes to be: started at a page, or stored from a file."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from django.db import transaction

from carrom import board, rules
from carrom.models.scoreboard import State
from carrom.models.turns import Turn
from carrom.rules.gamefile import GameFile, Notice
from carrom.rules.playing import Step, play_file
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import RoomQuerySet

if TYPE_CHECKING:
    from carrom.models.games import Game

MOST_TURNS = 5_000
MOST_NOTICES = 100
# No browser's hash can equal these.
COMPUTER = Visitor("computer")
NOBODY = Visitor("nobody")


class Opponent(StrEnum):
    FRIEND = "friend"
    SAME_DEVICE = "here"
    COMPUTER = "computer"


class GameQuerySet(RoomQuerySet["Game"]):
    def start(
        self,
        creator: Visitor,
        setup: rules.Setup,
        *,
        names: Sequence[str] = ("", ""),
        opponent: Opponent = Opponent.FRIEND,
        on_screen: bool = False,
        level: board.Level = board.Level.EASY,
    ) -> "Game":
        game = self.model(owner=creator)
        game.set_up(setup)
        if on_screen or opponent is Opponent.COMPUTER:
            game.coins = board.Layout.start(setup.black, setup.red).to_json()
        if opponent is Opponent.COMPUTER:
            game.computer_level = level
            second = COMPUTER, "Computer"
        elif opponent is Opponent.SAME_DEVICE:
            second = creator, names[1]
        else:
            game.state = State.WAITING
            second = Visitor(""), ""
        game.open([(creator, names[0]), second], game.computer_reply())
        return game

    def store_file(self, file: GameFile, uploader: Visitor = NOBODY, size: int = 0) -> "Game":
        """Play a game file and keep it. Its uploader holds both seats, and can play on."""
        game = self.model(owner=uploader, size=size)
        self.store_files([(game, file, ("", ""))])
        return game

    def store_files(self, batch: Sequence[tuple["Game", GameFile, Sequence[str]]]) -> None:
        """Play each file into its new game, under these players' names, and store them all."""
        turns = [turn for game, file, _ in batch for turn in _play_into(game, file)]
        seats = [
            game.seats.model(game=game, number=number, name=name, holder=game.owner or NOBODY)
            for game, _, names in batch
            for number, name in enumerate(names, start=1)
        ]
        with transaction.atomic():
            self.bulk_create(game for game, _, _ in batch)
            type(seats[0]).objects.bulk_create(seats)
            Turn.objects.bulk_create(turns)


def _play_into(game: "Game", file: GameFile) -> list[Turn]:
    game.set_up(file.setup())
    turns, notices = [], []
    for event in play_file(file, game.match):
        match event:
            case Notice():
                notices.append(event)
            case Step(turn=rules.Turn() as turn):
                if game.turn_count == MOST_TURNS:
                    raise Refusal(f"A stored game may have up to {MOST_TURNS:,} turns.")
                game.version += 1
                turns.append(game.next_turn(turn))
            case Step():
                game.show(event.after)
    notices.sort(key=lambda notice: notice.line)
    game.notices = [f"Line {notice.line}: {notice.text}" for notice in notices[:MOST_NOTICES]]
    if len(notices) > MOST_NOTICES:
        game.notices.append(f"And {len(notices) - MOST_NOTICES:,} more.")
    return turns
