"""Who holds each seat and the dealing, and how they change hands without giving a card away."""

from copy import copy
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import TYPE_CHECKING, Any

from dealer.models.events import EventKind
from dealer.models.seats import Seat
from dealer.rules.scores import ScorePad
from tabletop.core import tokens
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor

if TYPE_CHECKING:
    from dealer.models.sessions import DealingSession

DEALER_HAS_GONE_AFTER = timedelta(minutes=1)


@dataclass(frozen=True)
class Custody:
    table: "DealingSession"

    def sit(self, visitor: Visitor, name: str, number: int) -> None:
        """Join in a chosen seat: an empty one, or the computer's."""
        with self.table.changing():
            if self.table.seats_of(visitor):
                raise Refusal("You already have a seat.")
            if not (seat := self.table.seat(number)).is_free:
                raise Refusal("Someone has just taken that seat. Choose another.")
            seat.give_to(visitor, name)
            self.seat_taken(seat)

    def rename(self, visitor: Visitor, name: str) -> None:
        table = self.table
        with table.changing():
            self.refuse_if_open()
            seat = table.seats_of(visitor)[0]
            was, seat.name = copy(seat), name
            if str(seat) == str(was):
                raise Refusal("That is your name already.")
            self._refuse_shared_name(seat)
            seat.save(update_fields=["name"])
            table.scores = ScorePad.from_json(table.scores).renamed(str(was), str(seat)).to_json()
            table.log(EventKind.RENAME, seat, target=was)

    def leave(self, visitor: Visitor) -> None:
        """At a free table, where nobody would play on with the seat's cards."""
        with self.table.changing():
            self.table.refuse_if_refereed()
            self.refuse_if_open()
            seat = self.table.seats_of(visitor)[0]
            if self.table.state.held_by(seat.number):
                raise Refusal("You hold cards. Fold, or wait until they are returned.")
            self.release(seat)

    def add_computer(self) -> None:
        table = self.table
        with table.changing():
            table.refuse_unless_refereed()
            if all(table.sitters):
                if table.stored_game is not None:
                    raise Refusal("The game has started, so no seat can be added.")
                table.game.refuse_unless_it_seats(len(table.seating) + 1)
            if table.stored_game is None:
                # A dealer who has yet to join must not need a computer's place.
                to_come = 1 if table.seats_of(Visitor(table.dealer)) else 2
                needed = table.game.seats_near(table.player_count + to_come)
                self.set_seat_count(max(needed, len(table.seating)))
            self.seat_computer(table.seat(table.sitters.index("") + 1))

    def take_over(self, visitor: Visitor, now: datetime) -> None:
        """The only sign that a dealer has gone is a table that stands still."""
        table = self.table
        with table.changing():
            table.refuse_unless_refereed()
            if visitor == table.dealer:
                raise Refusal("You are already the dealer.")
            if table.awaits(visitor):
                raise Refusal("The table is waiting for you. Take your turn first.")
            if table.events.filter(created_at__gt=now - DEALER_HAS_GONE_AFTER).exists():
                raise Refusal("You can take over once nothing has happened here for a minute.")
            self._make_dealer(visitor)
            table.log(EventKind.TAKE_OVER, table.viewer(visitor).seat)

    def offer_seat(self, number: int) -> str:
        """For a lost phone: the key of a new one-use link that gives a seat, cards and all."""
        with self.table.changing():
            seat = self.taken_seat(number)
            seat.give_to(Visitor(seat.holder), seat.name)
            self.table.log(EventKind.OFFER_SEAT, seat)
        return seat.key

    def vacate(self, number: int) -> None:
        """Free a seat for someone else."""
        with self.table.changing():
            seat = self.table.seat(number)
            if not seat.is_computer:
                self.taken_seat(number)
            if self.table.stored_game is not None:
                raise Refusal("The game needs that seat. Give it to the computer instead.")
            if self.table.state.held_by(number):
                raise Refusal("That seat holds cards. It can be freed only when it has none.")
            self._free(seat, EventKind.VACATE)

    def hand_over(self, number: int) -> None:
        """Make a seated player the dealer."""
        with self.table.changing():
            seat = self.taken_seat(number)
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
            if len(had) > 1 and table.is_in_play:
                until = "its game is over" if table.has_referee else "its cards are returned"
                raise Refusal(
                    f"These browsers have had different seats in a private round at {table}. "
                    f"Join them once {until}."
                )
            if table.dealer == old:
                self._make_dealer(new)
            if old_seat and new_seat:
                self.release(old_seat)
            if old in table.unseated:
                table.unseated[new] = table.unseated.pop(old)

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
        self._refuse_shared_name(seat)
        seat.note_taken(table.version)
        round = table.round_in_play.first()
        held = table.state.held_by(seat.number) if round else ()
        if round and held:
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

    def set_seat_count(self, seats: int) -> None:
        """Whoever sat in a seat that goes moves to a free one. People come first."""
        table = self.table
        people = [seat for seat in table.seating if table.is_private and seat.holder]
        if len(people) > seats:
            raise Refusal(
                f"{len(people)} seats are taken, and {table.game.name} would have {seats}. "
                "Free a seat first."
            )
        moving = sorted(table.seating[seats:], key=lambda seat: seat.is_computer)
        table.seats.filter(number__gt=seats).delete()
        Seat.objects.bulk_create(
            Seat(session=table, number=number, holder="" if table.is_private else table.dealer)
            for number in range(len(table.seating) + 1, seats + 1)
        )
        table.forget_cached()
        for old in moving:
            if (new := table.free_seat) and (old.holder or (old.is_computer and not new.sitter)):
                new.give_to(Visitor(old.holder), old.name, is_computer=old.is_computer)
                new.note_taken(table.version)
        for seat in table.seating:
            if seat.is_computer and not table.has_referee:
                seat.give_to(None, "")

    def seat_computer(self, seat: Seat) -> None:
        """In an empty seat, or in place of its player."""
        table, was = self.table, copy(seat)
        if seat.holder:
            self._note_leaving(Visitor(seat.holder), seat)
        taken = {name.casefold() for name in table.sitters}
        name = next(f"Computer {n}" for n in count(1) if f"computer {n}" not in taken)
        seat.give_to(None, name, is_computer=True)
        table.log(
            EventKind.COMPUTER, seat, target=was if was.holder else None, **_departure_details(was)
        )

    def release(self, seat: Seat) -> None:
        """A player leaves. A game that has started keeps the seat, and the computer plays it."""
        table = self.table
        heirs = [other for other in table.seating if other.holder and other != seat]
        if seat.holder == table.dealer and heirs:
            self._make_dealer(Visitor(heirs[0].holder))
            table.log(EventKind.HAND_OVER, heirs[0])
        if table.stored_game is None:
            self._free(seat, EventKind.LEAVE)
        else:
            self.seat_computer(seat)

    def _free(self, seat: Seat, kind: EventKind) -> None:
        as_it_was = copy(seat)
        self._note_leaving(Visitor(seat.holder), seat)
        seat.give_to(None, "")
        state = self.table.state.with_seat_freed(seat.number)
        self.table.log(kind, as_it_was, state=state, **_departure_details(as_it_was))

    def _make_dealer(self, visitor: Visitor) -> None:
        self.table.dealer, self.table.dealer_key = visitor, tokens.new_token()

    def _note_leaving(self, visitor: Visitor, seat: Seat) -> None:
        if self.table.state.has_cards_out:
            self.table.unseated[visitor] = seat.number

    def _refuse_shared_name(self, seat: Seat) -> None:
        others = [str(other).casefold() for other in self.table.seating if other != seat]
        if str(seat).casefold() in others:
            raise Refusal("Another seat at this table has that name. Choose a different one.")

    def _refuse_second_seat(self, visitor: Visitor, seat: Seat) -> None:
        if self.table.unseated.get(visitor, seat.number) != seat.number:
            raise Refusal(
                "This browser has had a seat in this round. "
                "It can take another once the cards are returned."
            )

    def taken_seat(self, number: int) -> Seat:
        self.refuse_if_open()
        if (seat := self.table.seat(number)).is_free:
            raise Refusal(
                "The computer has that seat." if seat.is_computer else "Nobody is in that seat."
            )
        return seat


def _departure_details(seat: Seat) -> dict[str, Any]:
    """For the event that ends it. ``DealingSession.reviewer`` reads it."""
    return {"holder": seat.holder, "since": seat.taken_at_version}
