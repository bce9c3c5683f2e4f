"""A table's log: every shuffle, deal, card moved, return and change of seat."""

from enum import StrEnum

from django.db import models
from django.utils import timezone

from dealer.rules.decks import FRESH_DECK, read, spell
from dealer.rules.moves import Move, MoveKind
from tabletop.core import tokens
from tabletop.models import NAME_LENGTH

DECK_LENGTH = len(spell(FRESH_DECK))
WORDS_LENGTH = 100
MOVE_KINDS = frozenset(MoveKind)


class EventKind(StrEnum):
    """What the log holds besides moves."""

    SHUFFLE = "shuffle"
    DEAL = "deal"
    RETURN = "return"
    JOIN = "join"
    VACATE = "vacate"
    HAND_OVER = "hand-over"
    WORDS = "words"
    HAND_SIZE = "hand-size"


class Event(models.Model):
    session = models.ForeignKey(
        "dealer.DealingSession", models.CASCADE, related_name="events", db_index=False
    )
    version = models.PositiveIntegerField()
    """The table's version once this had happened. The three steps of a re-deal share one."""
    round_number = models.PositiveIntegerField()
    """The latest round at the time, or 0 before the first shuffle."""
    kind = models.CharField(max_length=12)
    """A ``MoveKind`` or a ``EventKind``."""
    seat = models.PositiveSmallIntegerField(default=0)
    target = models.PositiveSmallIntegerField(default=0)
    # A seat can change hands, so the names are kept as they were.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    target_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    cards = models.CharField(max_length=DECK_LENGTH, blank=True)
    count = models.PositiveSmallIntegerField(default=0)
    """The size of each hand dealt, or of the hand that came with a seat."""
    words = models.CharField(max_length=WORDS_LENGTH, blank=True)
    token = models.CharField(max_length=tokens.LENGTH, blank=True)
    """From the form that made a move. It works once."""
    created_at = models.DateTimeField(default=timezone.now)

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
    def move(self) -> Move | None:
        if self.kind not in MOVE_KINDS:
            return None
        return Move(MoveKind(self.kind), self.seat, read(self.cards), self.target)
