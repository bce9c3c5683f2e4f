"""A round runs from one shuffle until the cards are returned or shuffled again."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from dealer.models.choices import GameChoice
from dealer.models.events import ENDS_OF_A_ROUND, Event
from dealer.models.positions import BLANK, Position, bare_table, changed
from dealer.models.seats import Viewer
from dealer.rules import RoundRecord
from dealer.rules.decks import Cards, count_in_words, read, spell
from dealer.rules.next_shuffle import Words
from dealer.rules.places import hand_of
from dealer.rules.shuffling import LONG_SEED_BYTES, Seed, reshuffled
from dealer.rules.state import TableState
from tabletop.core.refusals import Refusal


@dataclass(frozen=True)
class Step:
    """An event, with the table as it left it."""

    round: "Round"
    event: Event
    position: Position

    @property
    def sitters(self) -> list[str]:
        return list(self.position["sitters"])

    @cached_property
    def state(self) -> TableState:
        is_open = not self.round.session.is_private
        return bare_table(self.round.game, self.sitters, is_open=is_open).restored(self.position)


class RoundQuerySet(models.QuerySet["Round"]):
    def awaiting_reveal(self) -> Self:
        return self.filter(hides_hands=True, finished_at__isnull=False, revealed_at=None)

    def hands_with_chips(self) -> Self:
        return self.filter(result__has_key="accounts").order_by("number")


class Round(GameChoice):
    session = models.ForeignKey(
        "dealer.DealingSession", models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveIntegerField()
    seed = models.CharField(max_length=2 * LONG_SEED_BYTES)
    words = models.JSONField(default=list, blank=True)
    deck = models.TextField()
    """As it was shuffled, from the bottom up."""
    reshuffles = models.JSONField(default=list, blank=True)
    """For each, the cards before and after, from the bottom up."""
    names = models.JSONField(default=list)
    """Who got each hand: the seat's holder at the deal, or else the first to take it after."""
    hand_size = models.PositiveSmallIntegerField(default=0)
    """0 until the deal."""
    hands = models.JSONField(default=list, blank=True)
    """As they were dealt, for each seat."""
    is_even = models.BooleanField(default=False)
    """Whether it had hold'em's even shuffle."""
    result = models.JSONField(default=dict, blank=True)
    """Under a referee: the headline, the scores, the totals, the names, and any winning seats."""
    winners = models.TextField("winner", blank=True)
    """Of the game that this round ended."""
    shuffled_at = models.DateTimeField("shuffled", default=timezone.now)
    finished_at = models.DateTimeField("finished", null=True, blank=True)
    revealed_at = models.DateTimeField("revealed", null=True, blank=True)
    """Only for a round whose hands stay hidden."""

    objects = RoundQuerySet.as_manager()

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
    def is_a_hand_with_chips(self) -> bool:
        """Played to its end."""
        return "accounts" in (self.result or {})

    @property
    def is_revealed(self) -> bool:
        """Whether everyone with the link may see all of it, and its seed."""
        return self.is_finished and (not self.hides_hands or self.revealed_at is not None)

    def as_seen_by(self, viewer: Viewer) -> Viewer:
        return Viewer(sees_all=True) if self.is_revealed else viewer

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
    def why_hidden(self) -> str:
        if self.hides_hands:
            return (
                "This round’s hands stay hidden. "
                "Its record is ready once it is over and the dealer presses Reveal rounds."
            )
        until = "it is over" if self.has_referee else "the cards are returned"
        return f"This round is in play. Its record is ready once {until}."

    @property
    def dealt(self) -> TableState:
        """Only the hands."""
        hands = {hand_of(seat): read(hand) for seat, hand in enumerate(self.hands, 1) if hand}
        return TableState(self.game, len(self.names), hands)

    def record(self) -> RoundRecord:
        """The one way to the seed."""
        if not self.is_revealed:
            raise Refusal(self.why_hidden)
        hands = [read(hand) for hand in self.hands if hand]
        reshuffles = [(read(before), read(after)) for before, after in self.reshuffles]
        seed = Seed.from_hex(self.seed)
        return RoundRecord.of(
            seed, self._texts, read(self.deck), hands, self.game.deck, reshuffles, even=self.is_even
        )

    def reshuffle(self, cards: Cards) -> Cards:
        """Shuffle these from the round's seed, and keep both orders for its record."""
        number = len(self.reshuffles) + 1
        order = reshuffled(Seed.from_hex(self.seed), self._texts, number, cards)
        self.reshuffles.append([spell(cards), spell(order)])
        self.save(update_fields=["reshuffles"])
        return order

    def credit_hand(self, seat: int, name: str) -> None:
        """A latecomer gets the credit for a dealt hand only if nobody held it before."""
        if self.hand_size and not self.names[seat - 1]:
            self.names[seat - 1] = name
            self.save(update_fields=["names"])

    def replay(self) -> Iterator[Step]:
        """Each event from the shuffle to the round's end."""
        position = BLANK
        # Up to the table's version as it was read, since a later event may need a later row.
        events = self.session.events.filter(version__lte=self.session.version)
        for event in events.filter(round_number=self.number):
            position = changed(position, event.changes)
            yield Step(self, event, position)
            if event.kind in ENDS_OF_A_ROUND:
                return

    @property
    def _texts(self) -> list[str]:
        return [words.text for words in self.added_words]
