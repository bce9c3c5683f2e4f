"""A round runs from one shuffle until the cards are returned or shuffled again."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db import models
from django.urls import reverse
from django.utils import timezone

from dealer.models.events import DECK_LENGTH, Event, EventKind
from dealer.rules import RoundRecord
from dealer.rules.decks import Cards, count_in_words, read
from dealer.rules.moves import make_move
from dealer.rules.shuffling import Seed
from dealer.rules.state import TableState
from tabletop.core.refusals import Refusal


class Words(NamedTuple):
    """One line that a player added to a shuffle. JSON stores it as a list."""

    seat: int
    name: str
    text: str


class Round(models.Model):
    session = models.ForeignKey(
        "dealer.DealingSession", models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveIntegerField()
    seed = models.CharField(max_length=64)
    words = models.JSONField(default=list, blank=True)
    deck = models.CharField(max_length=DECK_LENGTH)
    """As it was shuffled, from the bottom up."""
    names = models.JSONField(default=list)
    """Who sat in each seat. Of two people who held one in turn, the later."""
    hand_size = models.PositiveSmallIntegerField(default=0)
    """0 until the deal."""
    shuffled_at = models.DateTimeField("shuffled", default=timezone.now)
    finished_at = models.DateTimeField("finished", null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="round_once")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("dealer:round", args=[self.session.link, self.number])

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None

    @property
    def commitment(self) -> str:
        return Seed.from_hex(self.seed).commitment

    @property
    def added_words(self) -> list[Words]:
        return [Words(*stored) for stored in self.words]

    @property
    def summary(self) -> str:
        if self.hand_size:
            return f"{count_in_words(self.hand_size)} each"
        return "Shuffled, not dealt"

    @property
    def shuffled(self) -> TableState:
        return TableState.fresh(len(self.names)).shuffle(read(self.deck))

    @property
    def dealt(self) -> TableState:
        return self.shuffled.deal(self.hand_size) if self.hand_size else self.shuffled

    def record(self) -> RoundRecord:
        """The one way to the seed."""
        if not self.is_finished:
            raise Refusal("This round is in play. Its record is ready once the cards are returned.")
        hands: tuple[Cards, ...] = self.dealt.hands if self.hand_size else ()
        texts = [words.text for words in self.added_words]
        return RoundRecord.of(Seed.from_hex(self.seed), texts, read(self.deck), hands)

    def replay(self) -> Iterator[tuple[Event, TableState]]:
        """Each event from the shuffle to the return, with where the cards were after it."""
        layout = self.shuffled
        for event in self.session.events.filter(round_number=self.number):
            if move := event.move:
                layout, _ = make_move(layout, move)
            elif event.kind == EventKind.DEAL:
                layout = layout.deal(event.count)
            elif event.kind == EventKind.RETURN:
                yield event, layout.return_cards()
                return
            yield event, layout
