"""Who holds each seat and the dealing, and how they change hands without giving a card away."""

from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dealer.models.events import EventKind
from dealer.models.seats import Seat
from tabletop.core import tokens
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor

if TYPE_CHECKING:
    from dealer.models.sessions import DealingSession


@dataclass(frozen=True)
class Custody:
    table: "DealingSession"

    def offer_seat(self, number: int) -> str:
        """For a lost phone: the key of a new one-use link that gives a seat, cards and all."""
        with self.table.changing():
            seat = self._taken_seat(number)
            seat.give_to(Visitor(seat.holder), seat.name)
            self.table.log(EventKind.OFFER_SEAT, seat)
        return seat.key

    def vacate(self, number: int) -> None:
        """Free a seat for someone else."""
        with self.table.changing():
            seat = self._taken_seat(number)
            if self.table.state.held_by(number):
                raise Refusal("That seat holds cards. It can be freed only when it has none.")
            self._note_leaving(Visitor(seat.holder), seat)
            self._free(seat, EventKind.VACATE)

    def hand_over(self, number: int) -> None:
        """Make a seated player the dealer."""
        with self.table.changing():
            seat = self._taken_seat(number)
            if seat.holder == self.table.dealer:
                raise Refusal("You are already the dealer.")
            self._make_dealer(Visitor(seat.holder))
            self.table.log(EventKind.HAND_OVER, seat)

    def move_dealing(self, key: str, visitor: Visitor) -> None:
        """Move a dealer who has no seat to another device."""
        table = self.table
        with table.changing():
            self.refuse_unless_dealers_key(key)
            if visitor == table.dealer:
                raise Refusal("This browser already deals. Open the link on another device.")
            if table.seats_of(Visitor(table.dealer)):
                raise Refusal("The dealer has a seat, and moves with it. Get the seat’s link.")
            self._make_dealer(visitor)
            table.log(EventKind.MOVE_DEALING)

    def make_one_person(self, old: Visitor, new: Visitor) -> None:
        """Two browsers are joined. Nobody may come to hold two seats of a private table."""
        table, last_used = self.table, self.table.updated_at
        with table.changing():
            table.updated_at = last_used  # Nobody has played, so lists and pruning see no change.
            old_seat, new_seat = table.viewer(old).seat, table.viewer(new).seat
            had = {seat.number for seat in (old_seat, new_seat) if seat}
            had |= {table.unseated[visitor] for visitor in (old, new) if visitor in table.unseated}
            if len(had) > 1 and table.state.has_cards_out:
                raise Refusal(
                    f"These browsers have had different seats in a private round at {table}. "
                    "Join them once its cards are returned."
                )
            if old_seat and new_seat:
                self._free(old_seat, EventKind.LEAVE)
            if old in table.unseated:
                table.unseated[new] = table.unseated.pop(old)
            if table.dealer == old:
                self._make_dealer(new)

    def refuse_unless_dealers_key(self, key: str) -> None:
        if key != self.table.dealer_key:
            raise Refusal("That link has been used. Get a new one on the device that deals.")

    def refuse_if_open(self) -> None:
        if not self.table.is_private:
            raise Refusal("At an open table the dealer holds every seat, and all is face up.")

    # Parts of a change

    def seat_taken(self, seat: Seat) -> None:
        table = self.table
        self._refuse_second_seat(Visitor(seat.holder), seat)
        others = [str(other).casefold() for other in table.seating if other != seat]
        if str(seat).casefold() in others:
            raise Refusal("Another seat at this table has that name. Choose a different one.")
        seat.note_taken(table.version)
        held = table.state.held_by(seat.number)
        if held and (round := table.round_in_play.first()):
            round.credit_hand(seat.number, str(seat))
        table.log(EventKind.JOIN, seat, count=len(held))

    def seat_moved(self, previous: Visitor, visitor: Visitor) -> None:
        seat = self.table.viewer(visitor).seat
        if self.table.dealer == previous:
            self._make_dealer(visitor)
        if seat:
            self._refuse_second_seat(visitor, seat)
            self._note_leaving(previous, seat)
        self.table.log(EventKind.MOVE_SEAT if seat else EventKind.MOVE_DEALING, seat)

    def set_seat_count(self, count: int) -> None:
        """Whoever sat in a seat that goes moves to the first free one."""
        table = self.table
        taken = [seat for seat in table.seating if table.is_private and not seat.is_free]
        if len(taken) > count:
            raise Refusal(
                f"{len(taken)} seats are taken, and {table.game.name} would have {count}. "
                "Free a seat first."
            )
        table.seats.filter(number__gt=count).delete()
        Seat.objects.bulk_create(
            Seat(session=table, number=number, holder="" if table.is_private else table.dealer)
            for number in range(len(table.seating) + 1, count + 1)
        )
        table.seating = list(Seat.objects.filter(session=table))
        free = [seat for seat in table.seating if seat.is_free]
        for old, new in zip([seat for seat in taken if seat.number > count], free, strict=False):
            new.give_to(Visitor(old.holder), old.name)
            new.note_taken(table.version)

    def _free(self, seat: Seat, kind: EventKind) -> None:
        as_it_was = copy(seat)
        seat.give_to(None, "")
        self.table.log(kind, as_it_was, state=self.table.state.with_seat_freed(seat.number))

    def _make_dealer(self, visitor: Visitor) -> None:
        self.table.dealer, self.table.dealer_key = visitor, tokens.new_token()

    def _note_leaving(self, visitor: Visitor, seat: Seat) -> None:
        if self.table.state.has_cards_out:
            self.table.unseated[visitor] = seat.number

    def _refuse_second_seat(self, visitor: Visitor, seat: Seat) -> None:
        if self.table.unseated.get(visitor, seat.number) != seat.number:
            raise Refusal(
                "This browser has had a seat in this round. "
                "It can take another once the cards are returned."
            )

    def _taken_seat(self, number: int) -> Seat:
        self.refuse_if_open()
        if (seat := self.table.seat(number)).is_free:
            raise Refusal("Nobody is in that seat.")
        return seat
