"""A round runs from one shuffle until the cards are returned or shuffled again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from dealer.models.choices import GameChoice
from dealer.models.events import ENDS_OF_A_ROUND, Event, EventKind
from dealer.rules import RoundRecord
from dealer.rules.decks import Cards, count_in_words, read, spell
from dealer.rules.moves import MoveKind
from dealer.rules.next_shuffle import Words
from dealer.rules.playing import make_move
from dealer.rules.shuffling import LONG_SEED_BYTES, Seed, reshuffled
from dealer.rules.state import TableState
from dealer.rules.undoing import undone
from tabletop.core.refusals import Refusal


class Step(NamedTuple):
    """An event, with the table as it left it."""

    event: Event
    state: TableState
    sitters: tuple[str, ...]


class RoundQuerySet(models.QuerySet["Round"]):
    def awaiting_reveal(self) -> Self:
        return self.filter(hides_hands=True, finished_at__isnull=False, revealed_at=None)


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
    sitters = models.JSONField(default=list)
    """Who sat in each seat at the shuffle. An empty seat has an empty name."""
    names = models.JSONField(default=list)
    """Who got each hand: the seat's holder at the deal, or else the first to take it after."""
    hand_size = models.PositiveSmallIntegerField(default=0)
    """0 until the deal."""
    dealt_to = models.JSONField(default=list, blank=True)
    button = models.PositiveSmallIntegerField(default=0)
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
    def is_revealed(self) -> bool:
        """Whether everyone with the link may see all of it, and its seed."""
        return self.is_finished and (not self.hides_hands or self.revealed_at is not None)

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
        return "This round is in play. Its record is ready once the cards are returned."

    @property
    def shuffled(self) -> TableState:
        empty = [seat for seat, name in enumerate(self.sitters, start=1) if not name]
        is_open = not self.session.is_private
        fresh = TableState.fresh(len(self.sitters), self.game, is_open=is_open, empty=empty)
        return fresh.shuffle(read(self.deck))

    @property
    def dealt(self) -> TableState:
        return self._deal(self.shuffled) if self.hand_size else self.shuffled

    def record(self) -> RoundRecord:
        """The one way to the seed."""
        if not self.is_revealed:
            raise Refusal(self.why_hidden)
        hands = [hand for hand in self.dealt.hands if hand]
        reshuffles = [(read(before), read(after)) for before, after in self.reshuffles]
        seed = Seed.from_hex(self.seed)
        return RoundRecord.of(seed, self._texts, read(self.deck), hands, self.game.deck, reshuffles)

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
        """Each event from the shuffle to the return."""
        state, sitters = self.shuffled, list(self.sitters)
        new_orders = (read(after) for _, after in self.reshuffles)
        before_move: dict[int | None, TableState] = {}
        # Up to the table's version as it was read, since a later event may need a later row.
        events = self.session.events.filter(version__lte=self.session.version)
        for event in events.filter(round_number=self.number):
            if event.kind == MoveKind.UNDO:
                state = undone(state, before_move[event.undoes_id])
            elif move := event.move:
                before_move[event.pk] = state
                if move.kind is MoveKind.RESHUFFLE:
                    move = replace(move, cards=next(new_orders))
                state, _ = make_move(state, move)
            elif event.kind == EventKind.DEAL:
                state = self._deal(state)
            elif event.kind == EventKind.JOIN:
                state, sitters[event.seat - 1] = state.with_seat_taken(event.seat), event.name
            elif event.kind in (EventKind.VACATE, EventKind.LEAVE):
                state, sitters[event.seat - 1] = state.with_seat_freed(event.seat), ""
            elif event.kind in ENDS_OF_A_ROUND:
                yield Step(event, state.return_cards(), tuple(sitters))
                return
            yield Step(event, state, tuple(sitters))

    def around(self, event: Event) -> tuple[TableState, TableState]:
        """The table just before one of this round's moves, and just after it."""
        before = self.shuffled
        for step in self.replay():
            if step.event == event:
                return before, step.state
            before = step.state
        raise LookupError(f"{event} is not in {self}")

    @property
    def _texts(self) -> list[str]:
        return [words.text for words in self.added_words]

    def _deal(self, state: TableState) -> TableState:
        return state.deal(self.hand_size, self.button, self.dealt_to)
