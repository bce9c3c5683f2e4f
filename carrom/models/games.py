"""A game of Clean Strike: how it starts, its play, and what its players agree between turns."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from carrom import board, rules
from carrom.models import shots
from carrom.models.scoreboard import Result, Scoreboard, State
from carrom.models.seats import Seat
from carrom.models.shots import Play
from carrom.models.turns import Turn
from carrom.rules.gamefile import GameFile, Notice
from carrom.rules.playing import Step, play_file
from carrom.rules.scoring import opponent_of
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import Room, RoomQuerySet, Who

MAX_TURNS = 5_000
MAX_NOTICES = 100
LEVELS = [(level.value, level.name.capitalize()) for level in board.Level]
COMPUTER_SEAT = 2
# Holders of seats that no browser has: a browser's hash cannot equal either.
COMPUTER = Visitor("computer")
NOBODY = Visitor("nobody")


class Opponent(StrEnum):
    FRIEND = "friend"
    SAME_DEVICE = "here"
    COMPUTER = "computer"


class Offer(models.TextChoices):
    """What one player has asked of the other."""

    TAKE_BACK = "take-back"
    TAKE_BACK_DECLINED = "take-back declined"
    REMATCH = "rematch"
    REMATCH_DECLINED = "rematch declined"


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
            game.coins = board.Arrangement.start(setup.black, setup.red).to_json()
        if opponent is Opponent.COMPUTER:
            game.computer_level = level
            second = COMPUTER, "Computer"
        elif opponent is Opponent.SAME_DEVICE:
            second = creator, names[1]
        else:
            game.state = State.WAITING
            second = Visitor(""), ""
        game.save_with_seats([(creator, names[0]), second], game.computer_reply())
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
            Seat(game=game, number=number, name=name, holder=game.owner or NOBODY)
            for game, _, names in batch
            for number, name in enumerate(names, start=1)
        ]
        with transaction.atomic():
            self.bulk_create(game for game, _, _ in batch)
            Seat.objects.bulk_create(seats)
            Turn.objects.bulk_create(turns)


class Game(Room[Seat], Scoreboard):
    coins = models.JSONField(null=True, blank=True)
    """Where the coins lie, in a game played on screen."""
    computer_level = models.PositiveSmallIntegerField(choices=LEVELS, null=True, blank=True)
    played_on = models.DateField(default=timezone.localdate, db_index=True)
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
    def series(self) -> dict[str, int]:
        """How often each result has come, this game included."""
        return {
            result: self.earlier_results.get(result, 0) + (self.result == result)
            for result in Result.values
        }

    @property
    def verdict(self) -> str:
        if self.result == Result.DRAW:
            return "The game is a draw"
        return f"{self.seat(int(self.result))} has won" if self.result else ""

    @property
    def on_screen(self) -> bool:
        return self.coins is not None

    @property
    def arrangement(self) -> board.Arrangement:
        return board.Arrangement.from_json(self.coins or [])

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
        if self.turn_count >= MAX_TURNS - bool(self.computer_level):
            return f"A game may have up to {MAX_TURNS:,} turns. Resign to end it."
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
        play = shots.simulate(self.match, self.arrangement, shot)
        reply = self.computer_reply(play)
        with self.changing(version):
            self._store([play, *reply])

    def resign(self, visitor: Visitor, player: int) -> None:
        with self.changing():
            if player not in self.players_of(visitor):
                raise Refusal("You can resign only for yourself.")
            if self.is_waiting:
                raise Refusal("The game has not started.")
            self.set_match(self.match.resign(player))
            self._offer(None)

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

    def ask_take_back(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            refuse_if(self.obstacle_to_take_back(visitor))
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

    def would_start_a_rematch(self, visitor: Visitor) -> bool:
        agreed = self._needs_no_consent() or self.is_offered(Offer.REMATCH, visitor)
        return agreed and self.is_over and not self.rematch_id

    def ask_rematch(self, visitor: Visitor, *, accepting: bool = False) -> "Game | None":
        """Offer a rematch, or accept one. Return the new game once both agree."""
        rematch = self._next_game()
        opening = rematch.computer_reply()
        with self.changing():
            player = self._player_of(visitor)
            if self.would_start_a_rematch(visitor):
                rematch.earlier_results = self.series
                rematch.save_with_seats(
                    [(Visitor(seat.holder), seat.name) for seat in self.seating], opening
                )
                self.rematch = rematch
                self._offer(None)
                return rematch
            if not self.is_over:
                raise Refusal("Finish this game first.")
            if self.rematch_id:
                raise Refusal("The rematch has already begun.")
            if accepting:
                raise Refusal("That offer has been withdrawn.")
            if self.offer == Offer.REMATCH:
                raise Refusal("You have already offered a rematch.")
            self._offer(Offer.REMATCH, player)
        return None

    def decline_rematch(self, visitor: Visitor, version: int) -> None:
        """Decline the other player's offer, or withdraw one's own."""
        with self.changing(version):
            player = self._player_of(visitor)
            if self.offer != Offer.REMATCH:
                raise Refusal("No rematch is on offer.")
            if player == self.offered_by:
                self._offer(None)
            else:
                self.offer = Offer.REMATCH_DECLINED

    def save_with_seats(
        self, players: Sequence[tuple[Visitor, str]], opening: Sequence[Play]
    ) -> None:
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
        arrangement = (
            board.Arrangement.from_json(to.shot.after) if to and to.shot else self.arrangement
        )
        return [shots.computer_play(match, arrangement, self.computer_level)]

    def score_turn(self, turn: rules.Turn) -> Turn:
        """Put a turn on the scoreboard, and return its row, unsaved."""
        self.add_turn(turn)
        row = Turn.of(turn, self.turn_count, self.version, self.updated_at)
        row.game = self
        return row

    def _store(self, plays: Sequence[Play]) -> None:
        for index, play in enumerate(plays):
            self.version += bool(index)  # Every turn has a version of its own.
            row = self.score_turn(play.turn)
            row.save()
            if play.shot:
                play.shot.turn = row
                play.shot.save(force_insert=True)
                self.coins = play.shot.after
        self._offer(None)

    def _player_of(self, visitor: Visitor) -> int:
        self.refuse_unless(Who.PLAYER, visitor)
        return self.players_of(visitor)[0]

    def _take_back(self) -> None:
        keep = self.turn_count - self._turns_to_take_back()
        standing = self.turns.standing()
        if self.on_screen:
            self.coins = standing.get(number=keep + 1).shot.before
        standing.filter(number__gt=keep).update(taken_back_at=self.updated_at)
        self.set_up(self.setup)
        for outcome, red in standing.order_by("version").values_list("outcome", "red"):
            self.add_turn(self.match.play(rules.Outcome(outcome), red=red))
        self._offer(None)

    def _turns_to_take_back(self) -> int:
        computer_has_replied = self.computer_level and self.to_play != COMPUTER_SEAT
        return 2 if computer_has_replied else 1

    def _next_game(self) -> "Game":
        game = Game(owner=self.seat(1).holder, computer_level=self.computer_level)
        game.set_up(replace(self.setup, first=opponent_of(self.first)))
        if self.on_screen:
            game.coins = board.Arrangement.start(game.black, game.red).to_json()
        return game

    def _needs_no_consent(self) -> bool:
        return bool(self.computer_level) or self.seat(1).holder == self.seat(2).holder

    def _offer(self, offer: Offer | None, player: int | None = None) -> None:
        self.offer, self.offered_by = offer or "", player


def _play_into(game: Game, file: GameFile) -> list[Turn]:
    game.set_up(file.setup())
    turns, notices = [], []
    for event in play_file(file, game.match):
        match event:
            case Notice():
                notices.append(event)
            case Step(turn=rules.Turn() as turn):
                if game.turn_count == MAX_TURNS:
                    raise Refusal(f"A stored game may have up to {MAX_TURNS:,} turns.")
                game.version += 1
                turns.append(game.score_turn(turn))
            case Step():
                game.set_match(event.after)
    notices.sort(key=lambda notice: notice.line)
    game.notices = [f"Line {notice.line}: {notice.text}" for notice in notices[:MAX_NOTICES]]
    if len(notices) > MAX_NOTICES:
        game.notices.append(f"And {len(notices) - MAX_NOTICES:,} more.")
    return turns


def refuse_if(obstacle: str | None) -> None:
    if obstacle:
        raise Refusal(obstacle)
