"""The play of a game: its turns, its shots and resigning."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from django.db import models, transaction

from carrom import board, rules
from carrom.models import shots
from carrom.models.scoreboard import Result, Scoreboard, State
from carrom.models.seats import Seat
from carrom.models.shots import Play
from carrom.models.starting import MOST_TURNS
from carrom.models.turns import Turn
from tabletop import models as shared
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor

if TYPE_CHECKING:
    from carrom.models.games import Game

LEVELS = [(level.value, level.name.capitalize()) for level in board.Level]
COMPUTER_SEAT = 2


class Contest(shared.Room[Seat], Scoreboard):
    coins = models.JSONField(null=True, blank=True)
    """Where the coins lie, in a game played on screen."""
    computer_level = models.PositiveSmallIntegerField(choices=LEVELS, null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def verdict(self) -> str:
        if self.result == Result.DRAW:
            return "The game is a draw"
        return f"{self.seat(int(self.result))} has won" if self.result else ""

    @property
    def on_screen(self) -> bool:
        return self.coins is not None

    @property
    def layout(self) -> board.Layout:
        return board.Layout.from_json(self.coins or [])

    def seat(self, player: int) -> Seat:
        return self.seating[player - 1]

    def players_of(self, visitor: Visitor) -> list[int]:
        return [seat.number for seat in self.seats_of(visitor)]

    def obstacle_to_playing(self, visitor: Visitor) -> str | None:
        if self.is_over:
            return "The game is over."
        if self.is_waiting:
            return "The game starts when a second player joins."
        if self.to_play not in self.players_of(visitor):
            return f"It is {self.seat(self.to_play)}’s turn."
        if self.turn_count >= MOST_TURNS - bool(self.computer_level):
            return f"A game may have up to {MOST_TURNS:,} turns. Resign to end it."
        return None

    def seat_taken(self, seat: Seat) -> None:
        self.state = State.PLAYING

    def share_device(self, visitor: Visitor) -> None:
        """Take the free seat too, for two people with one browser."""
        with self.changing():
            self._player_of(visitor)
            if (seat := self.free_seat) is None:
                raise Refusal("Someone has already joined.")
            seat.give_to(visitor, "")
            self.seat_taken(seat)

    def play(
        self, visitor: Visitor, version: int, outcome: rules.Outcome, *, red: bool = False
    ) -> None:
        with self.changing(version):
            refuse_if(self.obstacle_to_playing(visitor))
            if self.on_screen:
                raise Refusal("This game is played on screen: shoot instead.")
            self._store([Play(self.match.play(outcome, red=red))])

    def shoot(self, visitor: Visitor, version: int, shot: board.Shot) -> None:
        # The lock is taken last. The same version then proves that all of this still holds.
        self.refuse_if_stale(version)
        refuse_if(self.obstacle_to_playing(visitor))
        if not self.on_screen:
            raise Refusal("This game is played on a real board: choose an outcome instead.")
        play = shots.work_out(self.match, self.layout, shot)
        reply = self.computer_reply(play)
        with self.changing(version):
            self._store([play, *reply])

    def resign(self, visitor: Visitor, player: int) -> None:
        with self.changing():
            if player not in self.players_of(visitor):
                raise Refusal("You can resign only for yourself.")
            if self.is_waiting:
                raise Refusal("The game has not started.")
            self.show(self.match.resign(player))
            self.moved_on()

    def open(self, players: Sequence[tuple[Visitor, str]], opening: Sequence[Play]) -> None:
        """Store this new game with its seats, and the computer's shot if it starts."""
        with transaction.atomic():
            self.save()
            Seat.objects.bulk_create(
                Seat(game_id=self.pk, number=number, holder=holder, name=name)
                for number, (holder, name) in enumerate(players, start=1)
            )
            if opening:
                with self.changing():
                    self._store(opening)

    def computer_reply(self, to: Play | None = None) -> list[Play]:
        """The computer's shot, if it is to play now or after ``to``."""
        match = to.turn.after if to else self.match
        if not self.computer_level or match.is_over or match.to_play != COMPUTER_SEAT:
            return []
        layout = board.Layout.from_json(to.shot.after) if to and to.shot else self.layout
        return [shots.computer_play(match, layout, self.computer_level)]

    def next_turn(self, turn: rules.Turn) -> Turn:
        """Put a turn on the scoreboard, and return its row, unsaved."""
        self.count(turn)
        row = Turn.of(turn, self.turn_count, self.version, self.updated_at)
        row.game = cast("Game", self)
        return row

    def moved_on(self) -> None:
        """Called within the change in which a turn is played or a player resigns."""

    def _store(self, plays: Sequence[Play]) -> None:
        for index, play in enumerate(plays):
            self.version += bool(index)  # Every turn has a version of its own.
            row = self.next_turn(play.turn)
            row.save()
            if play.shot:
                play.shot.turn = row
                play.shot.save(force_insert=True)
                self.coins = play.shot.after
        self.moved_on()

    def _player_of(self, visitor: Visitor) -> int:
        self.refuse_unless(shared.Who.PLAYER, visitor)
        return self.players_of(visitor)[0]


def refuse_if(obstacle: str | None) -> None:
    if obstacle:
        raise Refusal(obstacle)
