"""A table's log: every shuffle, deal, move, score and change of seat."""

from enum import StrEnum

from django.db import models
from django.utils import timezone

from dealer.rules.moves import UNDOABLE, MoveKind, Transfer
from dealer.rules.referees.actions import Action
from tabletop.core.names import NAME_LENGTH


class EventKind(StrEnum):
    """What the log holds besides moves."""

    SHUFFLE = "shuffle"
    DEAL = "deal"
    RETURN = "return"
    UNSHUFFLE = "unshuffle"
    """``Return cards`` on a shuffled deck with no card out."""
    JOIN = "join"
    VACATE = "vacate"
    LEAVE = "leave"
    """Two browsers with a seat each became one person."""
    OFFER_SEAT = "offer-seat"
    MOVE_SEAT = "move-seat"
    MOVE_DEALING = "move-dealing"
    HAND_OVER = "hand-over"
    WORDS = "words"
    NEW_SEED = "new-seed"
    HAND_SIZE = "hand-size"
    GAME = "game"
    HIDE_HANDS = "hide-hands"
    OPEN_HANDS = "open-hands"
    REVEAL = "reveal"
    SCORE = "score"
    MEND_SCORE = "mend-score"
    NEW_PAD = "new-pad"
    ACTION = "action"
    """Under a referee: a player's, or the referee's own."""
    RESULT = "result"
    END_GAME = "end-game"
    COMPUTER = "computer"
    """The computer took a seat."""
    LEVEL = "level"
    RENAME = "rename"
    TAKE_OVER = "take-over"
    ACT_FOR = "act-for"
    """This and the rest are hold'em's."""
    SIT_OUT = "sit-out"
    SIT_IN = "sit-in"
    BUY_IN = "buy-in"
    ADD_SEAT = "add-seat"
    LAST_HAND = "last-hand"
    END_EVENING = "end-evening"


ENDS_OF_A_ROUND = (EventKind.RETURN, EventKind.UNSHUFFLE, EventKind.RESULT, EventKind.END_GAME)
UNDO_STOPS_AT = (EventKind.SHUFFLE, EventKind.DEAL, MoveKind.RESHUFFLE, *ENDS_OF_A_ROUND)


class EventQuerySet(models.QuerySet["Event"]):
    def next_to_undo(self) -> "Event | None":
        """The latest move that still stands, unless a deal or a reshuffle has come since."""
        latest = self.filter(kind__in=[*UNDOABLE, *UNDO_STOPS_AT], undone_by=None).last()
        return latest if latest and latest.kind in UNDOABLE else None


class Event(models.Model):
    session = models.ForeignKey(
        "dealer.DealingSession", models.CASCADE, related_name="events", db_index=False
    )
    version = models.PositiveIntegerField()
    """The table's version once this had happened. The events of one change share it."""
    round_number = models.PositiveIntegerField()
    """The latest round at the time, or 0 before the first shuffle."""
    kind = models.CharField(max_length=12)
    """A ``MoveKind`` or an ``EventKind``."""
    seat = models.PositiveSmallIntegerField(default=0)
    target = models.PositiveSmallIntegerField(default=0)
    # A seat and the dealing can change hands, so the names are kept as they were.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    target_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    dealer_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    details = models.JSONField(default=dict, blank=True)
    """The rest of what was asked or decided, such as a hand's size or a row of points."""
    moved = models.JSONField(default=list, blank=True)
    """For each transfer: its cards, their source and their destination."""
    changes = models.JSONField(default=dict, blank=True)
    """The parts of the position that it changed. A shuffle gives them all."""
    # Events are only ever deleted all together, with their table.
    undoes = models.OneToOneField(
        "self", models.DO_NOTHING, null=True, blank=True, related_name="undone_by"
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["version", "pk"]
        indexes = [
            models.Index(fields=["session", "round_number", "version"], name="events_of_a_round")
        ]

    def __str__(self) -> str:
        return f"{self.kind} at version {self.version}"

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return tuple(map(Transfer.from_json, self.moved))

    @property
    def action(self) -> Action:
        """For an event of that kind. It may name hidden cards."""
        text, by_referee, remarks = (self.details[key] for key in ("text", "by_referee", "remarks"))
        return Action(self.seat, text, self.transfers, by_referee, remarks)

    @property
    def transfer(self) -> Transfer:
        """A move at a free table has one at most."""
        return next(iter(self.transfers), Transfer())
