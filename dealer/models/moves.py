"""Moves at a free table, and taking them back."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from dealer.models.events import Event
from dealer.models.seats import Seat
from dealer.models.sessions import DealingSession
from dealer.rules.moves import DEALERS_MOVES, SEATLESS_MOVES, Move, MoveKind
from dealer.rules.places import BOARD
from dealer.rules.playing import make_move
from dealer.rules.showdown import unshown
from dealer.rules.state import TableState
from dealer.rules.undoing import let_someone_see, undone
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor

MAX_MOVES = 2_000  # In one round, which is read whole to show any step of it.


@dataclass(frozen=True)
class FreeMoves:
    table: DealingSession

    def make(self, visitor: Visitor, move: Move, round_number: int) -> None:
        """Checked by where the cards are, not by version, so that two can move at once."""
        table = self.table
        with table.changing():
            table.refuse_if_refereed()
            seat = self._mover(visitor, move)
            if round_number != table.round_count:
                raise Refusal("A new round has begun, so nothing was moved.")
            if table.move_count >= MAX_MOVES:
                raise Refusal(f"A round may have {MAX_MOVES:,} moves. Return the cards to go on.")
            table.move_count += 1
            if move.kind is MoveKind.UNDO:
                self._undo(visitor, seat, move.number)
            else:
                self._make(seat, replace(move, seat=seat.number if seat else 0))

    def next_to_undo(self) -> Event | None:
        table = self.table
        events = table.events.filter(round_number=table.round_count, version__lte=table.version)
        return events.next_to_undo()

    def may_undo(self, visitor: Visitor, event: Event) -> bool:
        return visitor == self.table.dealer or any(
            seat.number == event.seat and seat.taken_at_version <= event.version
            for seat in self.table.seats_of(visitor)
        )

    def _mover(self, visitor: Visitor, move: Move) -> Seat | None:
        """The seat that moves, or None for the dealer."""
        table = self.table
        if move.kind in SEATLESS_MOVES and visitor == table.dealer:
            return None if move.kind in DEALERS_MOVES else table.dealers_seat
        if move.kind in DEALERS_MOVES:
            raise Refusal("Only the dealer can do that.")
        if not table.seats_of(visitor):
            raise Refusal("Only a player can do that.")
        if (seat := table.seat(move.seat)).holder != visitor:
            raise Refusal("You can only move for your own seat.")
        return seat

    def _make(self, seat: Seat | None, move: Move) -> None:
        table, state = self.table, self.table.state
        if move.kind is MoveKind.RESHUFFLE and (buried := state.pile[:-1]):
            move = replace(move, cards=table.round_in_play.get().reshuffle(buried))
        state, transfer = make_move(state, move)
        details: dict[str, Any] = {"number": move.number} if move.number else {}
        if move.kind is MoveKind.WHO_WON:
            details = self._showdown(state)
        target = table.seat(move.target) if move.target else None
        table.log(move.kind, seat, state=state, transfers=[transfer], target=target, **details)

    def _showdown(self, state: TableState) -> dict[str, Any]:
        name = {seat.number: str(seat) for seat in self.table.seating}
        return {
            "hands": [[name[hand.seat], hand.description, hand.wins] for hand in state.showdown],
            "board": len(state.at(BOARD)),
            "unshown": [name[seat] for seat in unshown(state)],
        }

    def _undo(self, visitor: Visitor, seat: Seat | None, version: int) -> None:
        table, event = self.table, self.next_to_undo()
        if event is None:
            raise Refusal("There is nothing to undo. Undo never goes past a deal or a reshuffle.")
        if event.version != version:
            raise Refusal("Another move has come since, so nothing was undone. Look again.")
        if not self.may_undo(visitor, event):
            raise Refusal("Only the player who made that move, or the dealer, can undo it.")
        steps = pairwise(table.round_in_play.get().replay())
        before, after = next((one.state, two.state) for one, two in steps if two.event == event)
        table.log(
            MoveKind.UNDO,
            seat,
            state=undone(table.state, before),
            target=Seat(number=event.seat, name=event.name) if event.seat else None,
            undoes=event,
            undone=event.kind,
            had_shown_cards=let_someone_see(before, after),
        )
