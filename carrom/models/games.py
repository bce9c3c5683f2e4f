"""A game of Clean Strike: how it starts, its play, and what its players agree between turns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from typing import Self

from django.apps import apps
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from carrom import board, rules
from carrom.models import shots
from carrom.models.scoreboard import UNFINISHED, Result, Scoreboard, State
from carrom.models.seats import Seat
from carrom.models.shots import Play
from carrom.models.turns import Turn
from carrom.rules.entries import Step
from carrom.rules.gamefile import GameFile, Notice
from carrom.rules.names import name_key
from carrom.rules.playing import play_file
from carrom.rules.scoring import opponent_of
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import Room, RoomQuerySet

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


class RematchOffer(models.TextChoices):
    OPEN = "rematch"
    DECLINED = "rematch declined"


class GameQuerySet(RoomQuerySet["Game"]):
    def unused_since(self, cutoff: datetime) -> Self:
        """A club's games go only with their club."""
        return super().unused_since(cutoff).filter(club=None)

    def under_way(self) -> Self:
        return self.filter(state__in=UNFINISHED)

    def pass_on(self, old: Visitor, new: Visitor) -> None:
        # This changes clubs' games, so as ever their clubs are locked first, by a new version.
        clubs = apps.get_model("carrom", "Club").objects
        clubs.belonging_to(old).update(version=models.F("version") + 1)
        super().pass_on(old, new)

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
        game.lay_out(setup, on_screen=on_screen or opponent is Opponent.COMPUTER)
        if opponent is Opponent.COMPUTER:
            game.computer_level = level
            second = COMPUTER, "Computer"
        elif opponent is Opponent.SAME_DEVICE:
            second = creator, names[1]
        else:
            game.state = State.WAITING
            second = Visitor(""), ""
        refuse_one_name_for_both(names[0], second[1])
        game.save_with_seats([(creator, names[0]), second], game.computer_reply())
        return game

    def store_file(self, file: GameFile, uploader: Visitor = NOBODY, size: int = 0) -> "Game":
        """Play a game file and keep it. Its uploader holds both seats, and can play on."""
        game = self.model(owner=uploader, size=size)
        self.store_files([(game, file)])
        return game

    def store_files(self, batch: Sequence[tuple["Game", GameFile]]) -> None:
        """Play each file into its new game, and store them all."""
        turns = [turn for game, file in batch for turn in _play_into(game, file)]
        seats = [
            Seat.of(game, number, name, game.owner or NOBODY)
            for game, file in batch
            for number, name in enumerate(file.names, start=1)
        ]
        with transaction.atomic():
            self.bulk_create(game for game, _ in batch)
            Seat.objects.bulk_create(seats)
            Turn.objects.bulk_create(turns)


class Game(Room[Seat], Scoreboard):
    coins = models.JSONField(null=True, blank=True)
    """Where the coins lie, in a game played on screen."""
    computer_level = models.PositiveSmallIntegerField(choices=LEVELS, null=True, blank=True)
    played_on = models.DateField(default=timezone.localdate, db_index=True)
    notices = models.JSONField(default=list, blank=True)
    """What the reader said of the file that this game came from."""

    club = models.ForeignKey(
        "carrom.Club", models.CASCADE, null=True, blank=True, related_name="games", db_index=False
    )
    """A club's game also has a ``fixture``: its place in an evening."""
    is_walkover = models.BooleanField("walkover", default=False)
    """The organiser gave the game away, for the player who is stored as having resigned."""

    take_back_asked = models.BooleanField(default=False)
    final_turns = models.PositiveIntegerField(default=0)
    """How many turns can no longer be taken back, since a request for the last was declined."""

    rematch_offer = models.CharField(max_length=20, choices=RematchOffer, blank=True)
    rematch_offered_by = models.PositiveSmallIntegerField(null=True, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    earlier_results = models.JSONField(default=dict, blank=True)
    """How often each result came in the earlier games of this series."""

    objects = GameQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        # For the admin's filters, each of which also asks on what days its games were played.
        indexes = [
            models.Index(fields=[field, "played_on"], name=f"carrom_game_{field}")
            for field in ("state", "result", "foul_count", "club")
        ]

    def __str__(self) -> str:
        return " v ".join(map(str, self.seating))

    def get_absolute_url(self) -> str:
        return reverse("carrom:game", args=[self.link])

    @property
    def summary(self) -> str:
        if self.is_waiting:
            return "Waiting for a player"
        if self.is_void:
            return "Void"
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
        if self.is_void:
            return "The game is void"
        if self.result == Result.DRAW:
            return "The game is a draw"
        return f"{self.seat(int(self.result))} has won" if self.result else ""

    @property
    def ending(self) -> str:
        """Words to follow the verdict, if the game was not won on the board."""
        if not (self.resigned and self.result):
            return ""
        return "by walkover" if self.is_walkover else "by resignation"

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

    def awaits(self, visitor: Visitor) -> bool:
        return self.obstacle_to_playing(visitor) is None or self.is_asked_for_take_back(visitor)

    @property
    def organiser(self) -> str:
        return self.club.organiser if self.club else ""

    @contextmanager
    def changing(self, shown_version: int | None = None) -> Iterator[None]:
        """A change to a club's game is also one to its club, whose lock is always taken first."""
        if self.club is None:
            with super().changing(shown_version):
                yield
            return
        with self.club.changing():
            with super().changing(shown_version):
                stage = self.is_over, self.is_void, self.turn_count > 0
                yield
            if stage != (self.is_over, self.is_void, self.turn_count > 0):
                self.fixture.follow_game()

    def refuse_if_stale(self, shown_version: int) -> None:
        if self.take_back_asked and shown_version == self.version - 1:
            asker = self.seat(self.take_back_asker)
            raise Refusal(f"{asker} has just asked for a take-back, so that press did not count.")
        super().refuse_if_stale(shown_version)

    def discard(self, farewell: str = "", onward: str = "") -> None:
        if self.club is None:
            super().discard(farewell, onward)
            return
        with self.club.changing():
            evening = self.fixture.evening
            super().discard(farewell, onward)
            evening.call_games()

    # Starting

    def lay_out(self, setup: rules.Setup, *, on_screen: bool) -> None:
        self.set_up(setup)
        if on_screen:
            self.coins = board.Arrangement.start(setup.black, setup.red).to_json()

    def save_with_seats(
        self, players: Sequence[tuple[Visitor, str]], opening: Sequence[Play]
    ) -> None:
        """Store this new game with its seats, and the computer's shot if it starts."""
        with transaction.atomic():
            self.save()
            Seat.objects.bulk_create(
                Seat.of(self, number, name, holder)
                for number, (holder, name) in enumerate(players, start=1)
            )
            if opening:
                with self.changing():
                    self._store(opening)

    def join(self, visitor: Visitor, name: str = "") -> Seat:
        if self.club_id:
            raise Refusal("This game’s players are set. Choose which of them you are.")
        if self.free_seat and not self.seats_of(visitor):
            refuse_one_name_for_both(self.seat(1).name, name)
        return super().join(visitor, name)

    def seat_taken(self, seat: Seat) -> None:
        if self.free_seat is None:
            self.state = State.PLAYING

    def share_device(self, visitor: Visitor) -> None:
        """Take the free seat too, for two people with one browser."""
        with self.changing():
            if self.is_over:
                raise Refusal("The game is over.")
            if (seat := self.free_seat) is None:
                raise Refusal("Someone has already joined.")
            seat.give_to(visitor, seat.name)
            self.seat_taken(seat)

    # Playing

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
            if self.is_over:
                raise Refusal("The game is over.")
            self.set_match(self.match.resign(player))
            self.close_take_back()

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
        self.close_take_back()  # Playing on declines it.
        for index, play in enumerate(plays):
            self.version += bool(index)  # Every turn has a version of its own.
            row = self.score_turn(play.turn)
            row.save()
            if play.shot:
                play.shot.turn = row
                play.shot.save(force_insert=True)
                self.coins = play.shot.after

    # Taking back

    @property
    def take_back_asker(self) -> int:
        """The player who may ask: the one who played last."""
        return opponent_of(COMPUTER_SEAT if self.computer_level else self.to_play)

    def obstacle_to_take_back(self, visitor: Visitor) -> str | None:
        if self.resigned or self.rematch_id or self.is_void:
            return "It is too late for a take-back."
        if self.turn_count < self._turns_to_take_back():
            return "There is no turn to take back."
        if self.take_back_asker not in self.players_of(visitor):
            return "Only the player of the last turn can ask to take it back."
        if self.is_waiting:
            return "Wait until both players are seated."
        if self.take_back_asked:
            return "You have already asked."
        if self.turn_count <= self.final_turns:
            return "That take-back was declined, so the turn stands."
        return None

    def is_asked_for_take_back(self, visitor: Visitor) -> bool:
        return self.take_back_asked and self.to_play in self.players_of(visitor)

    def ask_take_back(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            refuse_if(self.obstacle_to_take_back(visitor))
            if self._needs_no_consent():
                self._take_back()
            else:
                self.take_back_asked = True

    def answer_take_back(self, visitor: Visitor, version: int, *, accept: bool) -> None:
        with self.changing(version):
            if not self.is_asked_for_take_back(visitor):
                raise Refusal("Nobody has asked you for a take-back.")
            if accept:
                self._take_back()
            else:
                self.close_take_back()

    def close_take_back(self) -> None:
        """Within a change: decline the request, if there is one, for good."""
        if self.take_back_asked:
            self.take_back_asked, self.final_turns = False, self.turn_count

    def _take_back(self) -> None:
        keep = self.turn_count - self._turns_to_take_back()
        standing = self.turns.standing()
        if self.on_screen:
            self.coins = standing.get(number=keep + 1).shot.before
        standing.filter(number__gt=keep).update(taken_back_at=self.updated_at)
        self.set_up(self.setup)
        for outcome, red in standing.order_by("version").values_list("outcome", "red"):
            self.add_turn(self.match.play(rules.Outcome(outcome), red=red))
        self.take_back_asked = False
        self._end_rematch_offer()  # The game is in play again.

    def _turns_to_take_back(self) -> int:
        computer_has_replied = self.computer_level and self.to_play != COMPUTER_SEAT
        return 2 if computer_has_replied else 1

    def _needs_no_consent(self) -> bool:
        return bool(self.computer_level) or self.seat(1).holder == self.seat(2).holder

    # A rematch

    def obstacle_to_rematch(self) -> str | None:
        if not self.is_over:
            return "Finish this game first."
        if self.rematch_id:
            return "The rematch has already begun."
        if self.is_void or self.is_walkover:
            return "This game has no rematch."
        return None

    def is_offered_rematch(self, visitor: Visitor) -> bool:
        offered_to = opponent_of(self.rematch_offered_by or 0)
        return self.rematch_offer == RematchOffer.OPEN and offered_to in self.players_of(visitor)

    def would_start_a_rematch(self, visitor: Visitor) -> bool:
        agreed = self._needs_no_consent() or self.is_offered_rematch(visitor)
        return agreed and not self.obstacle_to_rematch()

    def ask_rematch(self, visitor: Visitor, *, accepting: bool = False) -> "Game | None":
        """Offer a rematch, or accept one. Return the new game, which is no club's, once agreed."""
        refuse_if(self.obstacle_to_rematch())  # Before the computer is set to work.
        rematch = Game(owner=self.seat(1).holder, computer_level=self.computer_level)
        setup = replace(self.setup, first=opponent_of(self.first))
        rematch.lay_out(setup, on_screen=self.on_screen)
        opening = rematch.computer_reply()
        with self.changing():
            refuse_if(self.obstacle_to_rematch())
            if self.would_start_a_rematch(visitor):
                rematch.earlier_results = self.series
                players = [(Visitor(seat.holder), seat.name) for seat in self.seating]
                rematch.save_with_seats(players, opening)
                self.rematch = rematch
                self._end_rematch_offer()
                self.close_take_back()
                return rematch
            if accepting:
                raise Refusal("That offer has been withdrawn.")
            if self.rematch_offer == RematchOffer.OPEN:
                raise Refusal("You have already offered a rematch.")
            self.rematch_offer = RematchOffer.OPEN
            self.rematch_offered_by = self.players_of(visitor)[0]
        return None

    def decline_rematch(self, visitor: Visitor, version: int) -> None:
        """Decline the other player's offer, or withdraw one's own."""
        with self.changing(version):
            if self.rematch_offer != RematchOffer.OPEN:
                raise Refusal("No rematch is on offer.")
            if self.is_offered_rematch(visitor):
                self.rematch_offer = RematchOffer.DECLINED
            else:
                self._end_rematch_offer()

    def _end_rematch_offer(self) -> None:
        self.rematch_offer, self.rematch_offered_by = "", None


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


def refuse_one_name_for_both(one: str, two: str) -> None:
    first, second = str(Seat(number=1, name=one)), str(Seat(number=2, name=two))
    if name_key(first) == name_key(second):
        raise Refusal(f"Both players would be called {first}. Choose another name.")


def refuse_if(obstacle: str | None) -> None:
    if obstacle:
        raise Refusal(obstacle)
