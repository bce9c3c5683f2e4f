"""A game of carrom: two seats, the turns played from them, and its result."""

from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from typing import Self

from django.apps import apps
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from carrom import board
from carrom.models.decisions import Decision
from carrom.models.scoreboard import UNFINISHED, Result, Scoreboard, State
from carrom.models.seats import Seat, refuse_one_name_for_both
from carrom.models.snapshots import Snapshot
from carrom.models.turns import Turn, TurnLine
from carrom.rules import variants
from carrom.rules.scoring import Outcome, opponent_of
from carrom.rules.variants import AnyMove, AnySetup, AnyTurn
from tabletop.core.names import isolated
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import Room, RoomQuerySet

MAX_TURNS = 5_000
TURNS_LISTED = 5
LEVELS = [(level.value, level.name.capitalize()) for level in board.Level]
COMPUTER_SEAT = 2
# Holders of seats that no browser has: a browser's hash cannot equal either.
COMPUTER = Visitor("computer")
NOBODY = Visitor("nobody")
ENDINGS: dict[str, str] = {
    Decision.Kind.RESIGNATION: "by resignation",
    Decision.Kind.WALKOVER: "by walkover",
    Decision.Kind.ENTERED: "by an entered result",
    Decision.Kind.TIME_CALLED: "when time was called",
    Decision.Kind.CORRECTED: "by a corrected result",
}


class Offer(models.TextChoices):
    """How a player's offer of a rematch, or request for a take-back, stands."""

    OPEN = "open"
    DECLINED = "declined"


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


class Game(Room[Seat], Scoreboard):
    coins = models.JSONField(null=True, blank=True)
    """Where the coins lie, in a game played on screen."""
    computer_level = models.PositiveSmallIntegerField(choices=LEVELS, null=True, blank=True)
    played_on = models.DateField(default=timezone.localdate, db_index=True)
    notices = models.JSONField(default=list, blank=True)
    """What the reader said of the file that this game came from."""
    decided_by = models.CharField(max_length=11, choices=Decision.Kind, blank=True)
    """The kind of its last decision, if it has one."""
    club = models.ForeignKey(
        "carrom.Club", models.CASCADE, null=True, blank=True, related_name="games", db_index=False
    )
    """A club's game also has a ``fixture``: its place in an evening."""
    snapshot = models.JSONField(null=True, blank=True)
    """See Snapshot."""

    # See TakeBack.
    last_player = models.PositiveSmallIntegerField(null=True, blank=True)
    """The person, and never the computer, whose turn is the latest that stands."""
    take_back_offer = models.CharField(max_length=8, choices=Offer, blank=True)
    take_back_asked_by = models.PositiveSmallIntegerField(null=True, blank=True)
    settled_turns = models.PositiveIntegerField(default=0)
    """How many turns can no longer be taken back, since a request for the last was declined."""

    # See Rematch.
    rematch_offer = models.CharField(max_length=20, choices=Offer, blank=True)
    rematch_offered_by = models.PositiveSmallIntegerField(null=True, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    earlier_results = models.JSONField(default=dict, blank=True)
    """How often each result came in the earlier games of this series."""

    objects = GameQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        # For the admin's filters, each of which also asks on what days its games were played.
        indexes = [
            models.Index(fields=[field, "played_on"], name=f"carrom_game_{field}")
            for field in ("state", "result", "foul_count", "club", "variant")
        ]

    def __str__(self) -> str:
        return " v ".join(self.names)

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
    def verdict(self) -> str:
        if self.winner:
            return f"{self.name_of(self.winner)} has won"
        if self.is_void:
            return "The game is void"
        return "The game is a draw" if self.is_over else ""

    @property
    def ending(self) -> str:
        """Words to follow the verdict, if the game was not won on the board."""
        return ENDINGS.get(self.decided_by, "")

    @property
    def is_walkover(self) -> bool:
        return self.decided_by == Decision.Kind.WALKOVER

    @property
    def has_begun(self) -> bool:
        """One whose turns were all taken back has too, since it has a history."""
        return self.is_over or self.turns.exists()

    @property
    def on_screen(self) -> bool:
        return self.coins is not None

    @property
    def arrangement(self) -> board.Arrangement:
        return board.Arrangement.from_json(self.coins or [])

    @property
    def is_score_card(self) -> bool:
        """A classic game on a real board has no turns to wait for: either player records."""
        return self.is_classic and not self.on_screen

    @property
    def is_computers_turn(self) -> bool:
        return bool(self.computer_level) and self.to_play == COMPUTER_SEAT and not self.is_over

    @property
    def names(self) -> list[str]:
        return [self.name_of(seat.number) for seat in self.seating]

    @property
    def needs_consent(self) -> bool:
        """Whether there is someone at another device to ask for a take-back or a rematch."""
        return not self.computer_level and self.seat(1).holder != self.seat(2).holder

    @cached_property
    def seating(self) -> list[Seat]:
        snapshot = self._snapshot_at(self.version)
        return snapshot.seats if snapshot else super().seating

    def latest_turns(self, version: int) -> list[Turn]:
        """Newest first. One that was stored since this version is left for the next update."""
        turns = self.turns.filter(version__lte=version).order_by("-version")
        return list((turns.select_related("shot") if self.on_screen else turns)[:TURNS_LISTED])

    def latest_lines(self, version: int) -> list[TurnLine]:
        snapshot = self._snapshot_at(version)
        return snapshot.lines if snapshot else [turn.line for turn in self.latest_turns(version)]

    def _snapshot_at(self, version: int) -> Snapshot | None:
        snapshot = Snapshot._make(self.snapshot) if self.snapshot else None
        return snapshot if snapshot and snapshot.version == version else None

    def seat(self, player: int) -> Seat:
        return self.seating[player - 1]

    def name_of(self, player: int) -> str:
        """Fit to put in a sentence."""
        return isolated(str(self.seat(player)))

    def players_of(self, visitor: Visitor) -> list[int]:
        return [seat.number for seat in self.seats_of(visitor)]

    def awaits(self, visitor: Visitor) -> bool:
        if self.take_back_offer == Offer.OPEN:
            return any(player != self.take_back_asked_by for player in self.players_of(visitor))
        if self.is_computers_turn:  # It goes on once a player's page is open.
            return bool(self.seats_of(visitor))
        return self.obstacle_to_playing(visitor) is None

    @property
    def organiser(self) -> str:
        return self.club.organiser if self.club else ""

    def changing(self, shown_version: int | None = None) -> AbstractContextManager[None]:  # type: ignore[override]
        change = super().changing(shown_version)
        return self.fixture.around(change) if self.club_id else change

    def refuse_if_stale(self, shown_version: int) -> None:
        if self.take_back_offer == Offer.OPEN and shown_version == self.version - 1:
            asker = self.name_of(self.take_back_asked_by or 0)
            raise Refusal(f"{asker} has just asked for a take-back, so that press did not count.")
        super().refuse_if_stale(shown_version)

    def discard(self, farewell: str = "", onward: str = "") -> None:
        with self.fixture.around_discard() if self.club_id else nullcontext():
            super().discard(farewell, onward)

    # Seats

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

    # Turns

    def lay_out(self, setup: AnySetup, *, on_screen: bool) -> None:
        self.set_up(setup)
        if on_screen:
            self.coins = board.opening(self.match).to_json()

    def obstacle_to_playing(self, visitor: Visitor) -> str | None:
        if self.is_over:
            return "The game is over."
        if self.is_waiting:
            return "The game starts when a second player joins."
        players = self.players_of(visitor)
        if not (self.to_play in players or (players and self.is_score_card)):
            return f"It is {self.name_of(self.to_play)}’s turn."
        if self.turn_count >= MAX_TURNS - bool(self.computer_level):
            return f"A game may have up to {MAX_TURNS:,} turns. Resign to end it."
        return None

    def play(self, visitor: Visitor, version: int, move: AnyMove | Outcome) -> None:
        """Write down what happened on a real board."""
        with self.changing(version):
            refuse_if(self.obstacle_to_playing(visitor))
            if self.on_screen:
                raise Refusal("This game is played on screen: shoot instead.")
            turn = variants.play(self.match, move)
            self.pass_over_take_back(visitor)
            row = self.score_turn(turn)
            row.save()
            lines = [row.line, *self.latest_lines(version)][:TURNS_LISTED]
            self.snapshot = Snapshot.of(self.version, self.seating, lines)

    def score_turn(self, turn: AnyTurn) -> Turn:
        """Put a turn on the scoreboard, and return its row, unsaved."""
        row = Turn.of(turn)
        self.set_match(turn.after)
        self.turn_count += 1
        self.foul_count += row.foul
        if not (self.computer_level and row.player == COMPUTER_SEAT):
            self.last_player = row.player
        row.game, row.number = self, self.turn_count
        row.version, row.played_at = self.version, self.updated_at
        return row

    def pass_over_take_back(self, visitor: Visitor) -> None:
        """Within a change: playing on declines the other's request, and withdraws one's own."""
        is_own = self.take_back_asked_by in self.players_of(visitor)
        if self.take_back_offer == Offer.OPEN and not is_own:
            self.settled_turns = self.turn_count
        self.take_back_offer = ""

    # The result

    def obstacle_to_resigning(self) -> str | None:
        if self.is_waiting:
            return "The game has not started."
        return "The game is over." if self.is_over else None

    def resign(self, visitor: Visitor, player: int) -> None:
        with self.changing():
            if player not in self.players_of(visitor):
                raise Refusal("You can resign only for yourself.")
            refuse_if(self.obstacle_to_resigning())
            self.decide(Decision.Kind.RESIGNATION, winner=opponent_of(player))

    def decide(
        self,
        kind: Decision.Kind,
        *,
        winner: int | None = None,
        scores: tuple[int, int] | None = None,
    ) -> None:
        """Within a change: end the game, or replace its result. With no winner, scores decide."""
        self.score_decision(kind, winner, scores).save()

    def score_decision(
        self, kind: Decision.Kind, winner: int | None, scores: tuple[int, int] | None = None
    ) -> Decision:
        """Put a decision on the scoreboard, and return its row, unsaved."""
        one, two = self.score_1, self.score_2 = scores or (self.score_1, self.score_2)
        if kind == Decision.Kind.VOID:
            self.state, self.result = State.VOID, ""
        else:
            leader = None if one == two else 1 if one > two else 2
            self.state, self.result = State.FINISHED, Result.of(winner or leader)
        self.decided_by, self.take_back_offer = kind, ""
        return Decision(
            game=self,
            version=self.version,
            kind=kind,
            result=self.result,
            score_1=one,
            score_2=two,
            decided_at=self.updated_at,
        )


def refuse_if(obstacle: str | None) -> None:
    if obstacle:
        raise Refusal(obstacle)
