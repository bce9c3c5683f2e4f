"""A game of Clean Strike, with one method for each thing that a player can do."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from carrom import board, rules
from carrom.models import shots
from carrom.models.scoreboard import Result, Scoreboard, State
from carrom.models.shots import Play
from carrom.models.starting import MOST_TURNS, GameQuerySet
from carrom.models.turns import Turn
from carrom.rules.scoring import opponent_of
from tabletop import models as shared
from tabletop.refusals import Refusal
from tabletop.visitors import Visitor

LEVELS = [(level.value, level.name.capitalize()) for level in board.Level]
COMPUTER_SEAT = 2


class Offer(models.TextChoices):
    """What one player has asked of the other."""

    TAKE_BACK = "take-back"
    TAKE_BACK_DECLINED = "take-back declined"
    REMATCH = "rematch"
    REMATCH_DECLINED = "rematch declined"


class Seat(shared.Seat):
    game = models.ForeignKey("carrom.Game", models.CASCADE, related_name="seats", db_index=False)

    class Meta(shared.Seat.Meta):
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_player")]


class Game(shared.Room[Seat], Scoreboard):
    played_on = models.DateField(default=timezone.localdate, db_index=True)
    coins = models.JSONField(null=True, blank=True)
    """Where the coins lie, in a game played on screen."""
    computer_level = models.PositiveSmallIntegerField(choices=LEVELS, null=True, blank=True)
    notices = models.JSONField(default=list, blank=True)
    """What the reader said of the file that this game came from."""

    offer = models.CharField(max_length=20, choices=Offer, blank=True)
    offered_by = models.PositiveSmallIntegerField(null=True, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    earlier_results = models.JSONField(default=dict, blank=True)
    """How often each result came in the earlier games of this series."""

    objects = GameQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        # For the admin's filters, each of which also asks on what days its games were played.
        indexes = [
            models.Index(fields=[field, "played_on"], name=f"carrom_game_{field}")
            for field in ("state", "result", "foul_count")
        ]

    def __str__(self) -> str:
        return " v ".join(map(str, self.seating))

    def get_absolute_url(self) -> str:
        return reverse("carrom:game", args=[self.link])

    @property
    def summary(self) -> str:
        if self.is_waiting:
            return "Waiting for a player"
        return f"{self.score_1} : {self.score_2}, {self.verdict or 'in play'}"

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

    @property
    def series(self) -> dict[str, int]:
        """How often each result has come, this game included."""
        return {
            result: self.earlier_results.get(result, 0) + (self.result == result)
            for result in Result.values
        }

    def seat(self, player: int) -> Seat:
        return self.seating[player - 1]

    def players_of(self, visitor: Visitor) -> list[int]:
        return [seat.number for seat in self.seats_of(visitor)]

    # May I? Pages ask these to offer a button, and the changes below to refuse.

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

    def obstacle_to_take_back(self, visitor: Visitor) -> str | None:
        if self.resigned or self.rematch_id:
            return "It is too late for a take-back."
        if self.turn_count < self._turns_to_take_back():
            return "There is no turn to take back."
        asker = opponent_of(COMPUTER_SEAT if self.computer_level else self.to_play)
        if asker not in self.players_of(visitor):
            return "Only the player of the last turn can ask to take it back."
        if self.offer == Offer.TAKE_BACK:
            return "You have already asked."
        return None

    def is_offered(self, offer: Offer, visitor: Visitor) -> bool:
        """Whether this offer waits for this visitor's answer."""
        return self.offer == offer and opponent_of(self.offered_by or 0) in self.players_of(visitor)

    # Do it.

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
            _refuse_if(self.obstacle_to_playing(visitor))
            if self.on_screen:
                raise Refusal("This game is played on screen: shoot instead.")
            self._store([Play(self.match.play(outcome, red=red))])

    def shoot(self, visitor: Visitor, version: int, shot: board.Shot) -> None:
        # The lock is taken last. The same version then proves that all of this still holds.
        self.refuse_if_stale(version)
        _refuse_if(self.obstacle_to_playing(visitor))
        if not self.on_screen:
            raise Refusal("This game is played on a real board: choose an outcome instead.")
        play = shots.work_out(self.match, self.layout, shot)
        reply = self.computer_reply(play)
        with self.changing(version):
            self._store([play, *reply])

    def ask_take_back(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            _refuse_if(self.obstacle_to_take_back(visitor))
            if self._needs_no_consent():
                self._take_back()
            else:
                self._offer(Offer.TAKE_BACK, self._player_of(visitor))

    def answer_take_back(self, visitor: Visitor, version: int, *, accept: bool) -> None:
        with self.changing(version):
            if not self.is_offered(Offer.TAKE_BACK, visitor):
                raise Refusal("Nobody has asked you for a take-back.")
            if accept:
                self._take_back()
            else:
                self.offer = Offer.TAKE_BACK_DECLINED

    def resign(self, visitor: Visitor, player: int) -> None:
        with self.changing():
            if player not in self.players_of(visitor):
                raise Refusal("You can resign only for yourself.")
            if self.is_waiting:
                raise Refusal("The game has not started.")
            self.show(self.match.resign(player))
            self._offer(None)

    def ask_rematch(self, visitor: Visitor) -> "Game | None":
        """Offer a rematch, or accept one. Return the new game once both agree."""
        rematch = self._next_game()
        opening = rematch.computer_reply()
        with self.changing():
            player = self._player_of(visitor)
            if not self.is_over:
                raise Refusal("Finish this game first.")
            if self.rematch_id:
                raise Refusal("The rematch has already begun.")
            if self._needs_no_consent() or self.is_offered(Offer.REMATCH, visitor):
                rematch.earlier_results = self.series
                rematch.open([(Visitor(seat.holder), seat.name) for seat in self.seating], opening)
                self.rematch = rematch
                self._offer(None)
                return rematch
            if self.offer == Offer.REMATCH:
                raise Refusal("You have already offered a rematch.")
            self._offer(Offer.REMATCH, player)
        return None

    def decline_rematch(self, visitor: Visitor) -> None:
        """Decline the other player's offer, or withdraw one's own."""
        with self.changing():
            player = self._player_of(visitor)
            if self.offer != Offer.REMATCH:
                raise Refusal("No rematch is on offer.")
            if player == self.offered_by:
                self._offer(None)
            else:
                self.offer = Offer.REMATCH_DECLINED

    # For starting.py, which makes new games.

    def open(self, players: Sequence[tuple[Visitor, str]], opening: Sequence[Play]) -> None:
        """Store this new game with its seats, and the computer's shot if it starts."""
        with transaction.atomic():
            self.save()
            Seat.objects.bulk_create(
                Seat(game=self, number=number, holder=holder, name=name)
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
        row.game = self
        return row

    def _store(self, plays: Sequence[Play]) -> None:
        for index, play in enumerate(plays):
            self.version += bool(index)  # Every turn has a version of its own.
            row = self.next_turn(play.turn)
            row.save()
            if play.shot:
                play.shot.turn = row
                play.shot.save(force_insert=True)
                self.coins = play.shot.after
        self._offer(None)

    def _take_back(self) -> None:
        keep = self.turn_count - self._turns_to_take_back()
        standing = self.turns.standing()
        if self.on_screen:
            self.coins = standing.get(number=keep + 1).shot.before
        standing.filter(number__gt=keep).update(taken_back_at=self.updated_at)
        self.set_up(self.setup)
        for outcome, red in standing.order_by("version").values_list("outcome", "red"):
            self.count(self.match.play(rules.Outcome(outcome), red=red))
        self._offer(None)

    def _turns_to_take_back(self) -> int:
        computer_has_replied = self.computer_level and self.to_play != COMPUTER_SEAT
        return 2 if computer_has_replied else 1

    def _next_game(self) -> "Game":
        game = Game(owner=self.seat(1).holder, computer_level=self.computer_level)
        game.set_up(replace(self.setup, first=opponent_of(self.first)))
        if self.on_screen:
            game.coins = board.Layout.start(game.black, game.red).to_json()
        return game

    def _needs_no_consent(self) -> bool:
        return bool(self.computer_level) or self.seat(1).holder == self.seat(2).holder

    def _offer(self, offer: Offer | None, player: int | None = None) -> None:
        self.offer, self.offered_by = offer or "", player

    def _player_of(self, visitor: Visitor) -> int:
        if not (players := self.players_of(visitor)):
            raise Refusal(shared.Who.PLAYER.refusal)
        return players[0]


def _refuse_if(obstacle: str | None) -> None:
    if obstacle:
        raise Refusal(obstacle)
