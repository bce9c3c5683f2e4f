"""A table, with one method for each thing that can be done with its cards."""

from typing import Self

from django.db import models, transaction
from django.urls import reverse

from dealer.models.events import Happening
from dealer.models.rounds import Words
from dealer.models.seating import SeatedTable
from dealer.models.seats import Seat
from dealer.rules.decks import count_in_words, spell
from dealer.rules.layouts import USUAL_HAND_SIZE, USUAL_PLAYERS, Layout, refuse_unless_it_fits
from dealer.rules.moves import Move, MoveKind, make_move
from dealer.rules.shuffling import Seed, shuffled_deck
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import RoomQuerySet, Who

FEWEST_SEATS, MOST_SEATS = 2, 13
MOST_MOVES = 2_000  # In one round, which is replayed whole to show any step of it.
MOST_WORDS = 3  # Lines from one seat, for one shuffle.


class CardsInPlay(Refusal):
    """This would end a private round, so the dealer must confirm it."""


def new_seed() -> str:
    return Seed.random().hex


class SessionQuerySet(RoomQuerySet["DealingSession"]):
    def belonging_to(self, visitor: Visitor) -> Self:
        tables = self.model._base_manager.values("pk")
        own = tables.filter(owner=visitor).union(
            tables.filter(dealer=visitor), tables.filter(seats__holder=visitor)
        )
        return self.filter(pk__in=own).prefetch_related("seats")

    def start(
        self,
        visitor: Visitor,
        players: int = USUAL_PLAYERS,
        hand_size: int = USUAL_HAND_SIZE,
        *,
        private: bool = False,
    ) -> "DealingSession":
        if not FEWEST_SEATS <= players <= MOST_SEATS:
            raise Refusal(f"A table has {FEWEST_SEATS} to {MOST_SEATS} players.")
        refuse_unless_it_fits(players, hand_size)
        table = self.model(owner=visitor, dealer=visitor, is_private=private, hand_size=hand_size)
        table.layout = Layout.fresh(players)
        with transaction.atomic():
            table.save()
            Seat.objects.bulk_create(
                Seat(session=table, number=number, holder="" if private else visitor)
                for number in range(1, players + 1)
            )
        return table


class DealingSession(SeatedTable):
    hand_size = models.PositiveSmallIntegerField("cards each", default=USUAL_HAND_SIZE)
    move_count = models.PositiveSmallIntegerField(default=0)
    """In the latest round."""
    next_seed = models.CharField(max_length=64, default=new_seed)
    """Chosen a round ahead, so that even a re-deal uses a commitment that was on show."""
    next_words = models.JSONField(default=list, blank=True)

    objects = SessionQuerySet.as_manager()  # type: ignore[misc]

    def __str__(self) -> str:
        return f"{'Private' if self.is_private else 'Open'} table for {len(self.seating)}"

    def get_absolute_url(self) -> str:
        return reverse("dealer:table", args=[self.link])

    @property
    def summary(self) -> str:
        names = ", ".join(seat.name for seat in self.seating if seat.name)
        rounds = count_in_words(self.round_count, "round") if self.round_count else "Not started"
        return f"{rounds}, with {names}" if names else rounds

    @property
    def next_commitment(self) -> str:
        return Seed.from_hex(self.next_seed).commitment

    @property
    def added_words(self) -> list[Words]:
        """Those for the next shuffle."""
        return [Words(*stored) for stored in self.next_words]

    @property
    def asks_before_returning(self) -> bool:
        return self.is_private and self.layout.has_cards_out

    def shuffle(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            self.refuse_unless(Who.DEALER, visitor)
            self._shuffle()

    def deal(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            self.refuse_unless(Who.DEALER, visitor)
            self._deal()

    def return_cards(self, visitor: Visitor, version: int, *, confirmed: bool = False) -> None:
        with self.changing(version):
            self.refuse_unless(Who.DEALER, visitor)
            self._return_cards(confirmed)

    def redeal(self, visitor: Visitor, version: int, *, confirmed: bool = False) -> None:
        with self.changing(version):
            self.refuse_unless(Who.DEALER, visitor)
            self._return_cards(confirmed)
            self._shuffle()
            self._deal()

    def set_hand_size(self, visitor: Visitor, hand_size: int) -> None:
        with self.changing():
            self.refuse_unless(Who.DEALER, visitor)
            refuse_unless_it_fits(len(self.seating), hand_size)
            self.hand_size = hand_size
            self._log(Happening.HAND_SIZE, count=hand_size)

    def add_words(self, visitor: Visitor, text: str, commitment: str) -> None:
        """Add to the shuffle whose commitment the player saw. Nobody can take words back."""
        with self.changing():
            self.refuse_unless(Who.PLAYER, visitor)
            if commitment != self.next_commitment:
                raise Refusal("That shuffle has been made. Note the new commitment, and add again.")
            seat = self.seats_of(visitor)[0]
            added = [words.text for words in self.added_words if words.seat == seat.number]
            if text in added:
                raise Refusal("You have already added those words.")
            if len(added) >= MOST_WORDS:
                raise Refusal(f"A seat may add words {MOST_WORDS} times for one shuffle.")
            self.next_words = [*self.next_words, Words(seat.number, str(seat), text)]
            self._log(Happening.WORDS, seat, words=text)

    def move(self, visitor: Visitor, move: Move, round_number: int, token: str) -> None:
        """Checked by where the cards are, not by version, so that two can move at once."""
        with self.changing():
            seat = self._mover(visitor, move)
            self._refuse_late_move(round_number, token)
            self.layout, moved = make_move(self.layout, move)
            self.move_count += 1
            target = self.seat(move.target) if move.kind is MoveKind.PASS else None
            passed_to = {"target": target.number, "target_name": str(target)} if target else {}
            self._log(move.kind, seat, cards=spell(moved), token=token, **passed_to)

    def _mover(self, visitor: Visitor, move: Move) -> Seat | None:
        if move.kind is MoveKind.TURN_UP:
            self.refuse_unless(Who.DEALER, visitor)
            return None
        self.refuse_unless(Who.PLAYER, visitor)
        if (seat := self.seat(move.seat)).holder != visitor:
            raise Refusal("You can only move for your own seat.")
        return seat

    def _refuse_late_move(self, round_number: int, token: str) -> None:
        # Repeating the index's own condition lets the database use it.
        if self.events.exclude(token="").filter(token=token).exists():
            raise Refusal("That move has already been made.")
        if round_number != self.round_count:
            raise Refusal("A new round has begun, so nothing was moved.")
        if self.move_count >= MOST_MOVES:
            raise Refusal(f"A round may have {MOST_MOVES:,} moves. Return the cards to go on.")

    def _shuffle(self) -> None:
        seed, words = self.next_seed, self.added_words
        order = shuffled_deck(Seed.from_hex(seed), [line.text for line in words])
        self.layout = self.layout.shuffle(order)
        # A shuffle that was never dealt is revealed too, so that none can vanish unseen.
        self._finish_round()
        self.round_count += 1
        self.next_seed, self.next_words = new_seed(), []
        names = [str(seat) for seat in self.seating]
        self.rounds.create(
            number=self.round_count, seed=seed, words=words, deck=self.deck, names=names
        )
        self._log(Happening.SHUFFLE)

    def _deal(self) -> None:
        self.layout = self.layout.deal(self.hand_size)
        self._round_in_play().update(hand_size=self.hand_size)
        self._log(Happening.DEAL, count=self.hand_size)

    def _return_cards(self, confirmed: bool) -> None:
        if self.asks_before_returning and not confirmed:
            raise CardsInPlay("Cards are in play. Confirm that the round is over.")
        self.layout = self.layout.return_cards()
        self._finish_round()
        self._log(Happening.RETURN)

    def _finish_round(self) -> None:
        self._round_in_play().update(finished_at=self.updated_at)
        self.move_count, self.unseated = 0, []
