"""A table's log: every shuffle, deal, move, score and change of seat."""

from enum import StrEnum

from django.db import models
from django.utils import timezone

from dealer.rules.decks import read, spell
from dealer.rules.moves import UNDOABLE, Move, MoveKind, Transfer
from dealer.rules.places import Place
from tabletop.core import tokens
from tabletop.models import NAME_LENGTH

WORDS_LENGTH = 100
MOVE_KINDS = frozenset(MoveKind)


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


ENDS_OF_A_ROUND = (EventKind.RETURN, EventKind.UNSHUFFLE)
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
    """The table's version once this had happened. The three steps of a re-deal share one."""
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
    cards = models.TextField(blank=True)
    source = models.CharField(max_length=20, blank=True)
    destination = models.CharField(max_length=20, blank=True)
    count = models.PositiveSmallIntegerField(default=0)
    """The size of each hand dealt, or of the hand that came with a seat."""
    words = models.TextField(blank=True)
    """Those added to a shuffle; or a result, a score or a setting, as it was put then."""
    # Events are only ever deleted all together, with their table.
    undoes = models.OneToOneField(
        "self", models.DO_NOTHING, null=True, blank=True, related_name="undone_by"
    )
    had_shown_cards = models.BooleanField(default=False)
    """For an undo: the move had let someone see a card."""
    token = models.CharField(max_length=tokens.LENGTH, blank=True)
    """From the form that made a move. It works once."""
    created_at = models.DateTimeField(default=timezone.now)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["version", "pk"]
        indexes = [
            models.Index(fields=["session", "round_number", "version"], name="events_of_a_round")
        ]
        constraints = [
            models.UniqueConstraint(fields=["session", "version", "kind"], name="once_a_version"),
            models.UniqueConstraint(
                fields=["session", "token"], condition=~models.Q(token=""), name="one_move_a_token"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} at version {self.version}"

    @property
    def transfer(self) -> Transfer:
        ends = [Place.parse(end) if end else None for end in (self.source, self.destination)]
        return Transfer(read(self.cards), *ends)

    @transfer.setter
    def transfer(self, transfer: Transfer) -> None:
        self.cards = spell(transfer.cards)
        self.source, self.destination = str(transfer.source or ""), str(transfer.destination or "")

    @property
    def move(self) -> Move | None:
        """The move that would do the same again."""
        if self.kind not in MOVE_KINDS:
            return None
        kind, transfer = MoveKind(self.kind), self.transfer
        group = transfer.destination.number if transfer.destination else 0
        number = len(transfer.cards) if kind is MoveKind.TO_BOARD else group
        return Move(kind, self.seat, transfer.cards, self.target, number)
