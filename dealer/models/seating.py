"""The people at a table: who deals, who sits where, and who may see what."""

from typing import Any

from django.db import models

from dealer.models.events import Event, Happening
from dealer.models.layouts import StoredLayout
from dealer.models.rounds import Round
from dealer.models.seats import Seat, Viewer
from dealer.rules.moves import MoveKind
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import Room, Who


class SeatedTable(Room[Seat], StoredLayout):
    is_private = models.BooleanField("private hands", default=False)
    dealer = models.CharField(max_length=64, db_index=True)
    round_count = models.PositiveIntegerField("rounds", default=0)
    unseated = models.JSONField(default=list, blank=True)
    """The browsers that have left a seat while this round's cards were out."""

    class Meta:
        abstract = True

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
        self._log(Happening.JOIN, seat, count=len(hand))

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
            self._log(Happening.HAND_OVER, seat)

    def vacate(self, visitor: Visitor, number: int) -> None:
        """Free a seat for someone else."""
        with self.changing():
            seat, layout = self._taken_seat(visitor, number), self.layout
            if layout.hand(number):
                raise Refusal("That seat holds cards. It can be freed only when it has none.")
            if layout.has_cards_out and seat.holder not in self.unseated:
                self.unseated = [*self.unseated, seat.holder]
            self._log(Happening.VACATE, seat)
            seat.give_to(None, "")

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

    def _log(self, kind: Happening | MoveKind, seat: Seat | None = None, **details: Any) -> None:
        Event.objects.create(
            session_id=self.pk,
            version=self.version,
            round_number=self.round_count,
            kind=kind.value,
            seat=seat.number if seat else 0,
            name=str(seat or ""),
            **details,
        )
