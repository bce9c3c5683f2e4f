"""A table, with one method for each thing that can be done with its cards."""

from typing import Any, Self

from django.db import models, transaction
from django.urls import reverse

from dealer.models.events import DECK_LENGTH, Event, EventKind
from dealer.models.rounds import Round, Words
from dealer.models.seats import Seat, Viewer
from dealer.rules.decks import count_in_words, read, spell
from dealer.rules.moves import Move, MoveKind, make_move
from dealer.rules.shuffling import Seed, shuffled_deck
from dealer.rules.state import USUAL_HAND_SIZE, USUAL_PLAYERS, TableState, refuse_unless_it_fits
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import Room, RoomQuerySet, Who

MIN_SEATS, MAX_SEATS = 2, 13
MAX_MOVES = 2_000  # In one round, which is replayed whole to show any step of it.
MAX_WORDS = 3  # Lines from one seat, for one shuffle.
BETWEEN_HANDS = "/"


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
        if not MIN_SEATS <= players <= MAX_SEATS:
            raise Refusal(f"A table has {MIN_SEATS} to {MAX_SEATS} players.")
        refuse_unless_it_fits(players, hand_size)
        table = self.model(owner=visitor, dealer=visitor, is_private=private, hand_size=hand_size)
        table.layout = TableState.fresh(players)
        with transaction.atomic():
            table.save()
            Seat.objects.bulk_create(
                Seat(session=table, number=number, holder="" if private else visitor)
                for number in range(1, players + 1)
            )
        return table


class DealingSession(Room[Seat]):
    is_private = models.BooleanField("private hands", default=False)
    dealer = models.CharField(max_length=64, db_index=True)
    round_count = models.PositiveIntegerField("rounds", default=0)
    unseated = models.JSONField(default=list, blank=True)
    """The browsers that have left a seat while this round's cards were out."""
    deck = models.CharField(max_length=DECK_LENGTH, blank=True)
    hands = models.TextField()
    pile = models.CharField(max_length=DECK_LENGTH, blank=True)
    shown = models.CharField(max_length=DECK_LENGTH, blank=True)
    is_shuffled = models.BooleanField(default=False)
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
    def layout(self) -> TableState:
        return TableState(
            deck=read(self.deck),
            hands=tuple(map(read, self.hands.split(BETWEEN_HANDS))),
            pile=read(self.pile),
            shown=frozenset(read(self.shown)),
            is_shuffled=self.is_shuffled,
        )

    @layout.setter
    def layout(self, layout: TableState) -> None:
        self.deck = spell(layout.deck)
        self.hands = BETWEEN_HANDS.join(map(spell, layout.hands))
        self.pile = spell(layout.pile)
        self.shown = " ".join(sorted(map(str, layout.shown)))
        self.is_shuffled = layout.is_shuffled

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

    def admits(self, who: Who, visitor: Visitor) -> bool:
        return visitor == self.dealer if who is Who.DEALER else super().admits(who, visitor)

    def viewer(self, visitor: Visitor | None, round: Round | None = None) -> Viewer:
        """What a browser may see of a round, or of the table as it is. None is the admin."""
        if not self.is_private or (round and round.is_finished):
            return Viewer(sees_all=True)
        return Viewer(next(iter(self.seats_of(visitor)), None) if visitor else None)

    def seat(self, number: int) -> Seat:
        if not 1 <= number <= len(self.seating):
            raise Refusal("There is no such seat at this table.")
        return self.seating[number - 1]

    def seat_taken(self, seat: Seat) -> None:
        hand = self.layout.hand(seat.number)
        if hand and seat.holder in self.unseated:
            raise Refusal("You have had a seat in this round. Join once the cards are returned.")
        seat.taken_at_version = self.version
        seat.save(update_fields=["taken_at_version"])
        if round := self._round_in_play().first():
            round.names[seat.number - 1] = str(seat)
            round.save(update_fields=["names"])
        self._log(EventKind.JOIN, seat, count=len(hand))

    def seat_moved(self, previous: Visitor, visitor: Visitor) -> None:
        if visitor in self.unseated:
            raise Refusal("This browser has had a seat in this round. Use another device.")
        if self.dealer == previous:
            self.dealer = visitor

    def hand_over(self, visitor: Visitor, number: int) -> None:
        """Make a seated player the dealer."""
        with self.changing():
            seat = self._taken_seat(visitor, number)
            if seat.holder == self.dealer:
                raise Refusal("You are already the dealer.")
            self.dealer = seat.holder
            self._log(EventKind.HAND_OVER, seat)

    def vacate(self, visitor: Visitor, number: int) -> None:
        """Free a seat for someone else."""
        with self.changing():
            seat, layout = self._taken_seat(visitor, number), self.layout
            if layout.hand(number):
                raise Refusal("That seat holds cards. It can be freed only when it has none.")
            if layout.has_cards_out and seat.holder not in self.unseated:
                self.unseated = [*self.unseated, seat.holder]
            self._log(EventKind.VACATE, seat)
            seat.give_to(None, "")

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
            self._log(EventKind.HAND_SIZE, count=hand_size)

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
            if len(added) >= MAX_WORDS:
                raise Refusal(f"A seat may add words {MAX_WORDS} times for one shuffle.")
            self.next_words = [*self.next_words, Words(seat.number, str(seat), text)]
            self._log(EventKind.WORDS, seat, words=text)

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
        if self.move_count >= MAX_MOVES:
            raise Refusal(f"A round may have {MAX_MOVES:,} moves. Return the cards to go on.")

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
        self._log(EventKind.SHUFFLE)

    def _deal(self) -> None:
        self.layout = self.layout.deal(self.hand_size)
        self._round_in_play().update(hand_size=self.hand_size)
        self._log(EventKind.DEAL, count=self.hand_size)

    def _return_cards(self, confirmed: bool) -> None:
        if self.asks_before_returning and not confirmed:
            raise CardsInPlay("Cards are in play. Confirm that the round is over.")
        self.layout = self.layout.return_cards()
        self._finish_round()
        self._log(EventKind.RETURN)

    def _finish_round(self) -> None:
        self._round_in_play().update(finished_at=self.updated_at)
        self.move_count, self.unseated = 0, []

    def _taken_seat(self, visitor: Visitor, number: int) -> Seat:
        """A seat that this visitor, as the dealer, may free or hand the dealing to."""
        self.refuse_unless(Who.DEALER, visitor)
        if not self.is_private:
            raise Refusal("At an open table the dealer holds every seat.")
        if (seat := self.seat(number)).is_free:
            raise Refusal("Nobody is in that seat.")
        return seat

    def _round_in_play(self) -> models.QuerySet[Round]:
        return Round.objects.filter(session=self.pk, number=self.round_count, finished_at=None)

    def _log(self, kind: EventKind | MoveKind, seat: Seat | None = None, **details: Any) -> None:
        Event.objects.create(
            session_id=self.pk,
            version=self.version,
            round_number=self.round_count,
            kind=kind.value,
            seat=seat.number if seat else 0,
            name=str(seat or ""),
            **details,
        )
