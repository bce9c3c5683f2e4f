"""The live page of a table with no referee."""

from functools import cached_property

from dealer.display.buttons import MoveButtons
from dealer.display.score_pad import ScorePadView
from dealer.display.table_page import TablePage
from dealer.display.table_view import TableView
from dealer.models import DealingSession, Event, FreeMoves
from dealer.rules.decks import count_in_words
from dealer.rules.moves import ARRANGING, UNDOABLE, MoveKind
from tabletop.core.tokens import Visitor


class FreePage(TablePage):
    def __init__(
        self, table: DealingSession, visitor: Visitor, *, keeps_choice: bool = False
    ) -> None:
        super().__init__(table, visitor)
        self.moves_for_all = self.is_player and not table.is_private and self._state.is_shuffled
        self.view = TableView(
            self._state,
            self._viewer.visibility_at(table.version),
            table.sitters,
            bottom=self.own_seat.number if self.own_seat else 1,
        )
        self.pad = ScorePadView(table)
        self._keeps_choice = keeps_choice

    @cached_property
    def buttons(self) -> MoveButtons | None:
        if not self.takes_part:
            return None
        if self.table.is_private:
            seat = self.own_seat.number if self.own_seat else None
        else:
            seat = next((seat.number for seat in self.view.seats if seat.hand.count), 1)
        return MoveButtons(self._state, self.view, seat, is_dealer=self.is_dealer)

    @cached_property
    def move_to_undo(self) -> Event | None:
        """If this browser may undo it."""
        if not self.table.move_count:
            return None
        # Nothing can have undone the latest event, so there is seldom a need to search.
        latest = self._events[0]
        moves = FreeMoves(self.table)
        event = latest if latest.kind in UNDOABLE else moves.next_to_undo()
        return event if event and moves.may_undo(self._visitor, event) else None

    @cached_property
    def _arranged(self) -> Event | None:
        """Without JavaScript, sorting brings a new page, which keeps what had been chosen."""
        if not (self._keeps_choice and self.is_player):
            return None
        seats = [seat.number for seat in self.table.seats_of(self._visitor)]
        latest = next((event for event in self._events if event.seat in seats), None)
        return latest if latest and latest.kind in ARRANGING - {MoveKind.ARRANGE} else None

    @cached_property
    def chosen_cards(self) -> list[str]:
        return [str(card) for card in self._arranged.transfer.cards] if self._arranged else []

    @cached_property
    def chosen_target(self) -> int | None:
        return self._arranged.target if self._arranged else None

    @property
    def announcement(self) -> str:
        return f"{self.latest.text if self.latest else ''}{' Your turn.' * self.is_own_turn}"

    @cached_property
    def last_mover(self) -> int:
        """The seat that an open table's dealer is likeliest to move for next."""
        return next((event.seat for event in self._events if event.seat), 1)

    @property
    def dealer_buttons(self) -> list[tuple[str, str, str]]:
        """Route, label and style. One that would be refused is faint, but says why if pressed."""
        state = self._state
        if state.has_cards_out:
            styles = ["faint", "faint", "", ""]
        elif state.is_shuffled:
            styles = ["", "primary", "", ""]
        else:
            styles = ["primary", "faint", "faint", ""]
        routes = ["shuffle", "deal", "return", "re-deal"]
        return list(
            zip(routes, ["Shuffle", "Deal", "Return cards", "Re-deal"], styles, strict=True)
        )

    @property
    def waiting_for(self) -> str:
        """What must happen before play can begin."""
        missing = self._state.game.min_seats - self.table.player_count
        if self._state.has_cards_out:
            return ""
        if missing > 0 and not self._state.game.deals_to_empty_seats:
            return f"Waiting for {count_in_words(missing, 'more player')}."
        if not self.is_dealer:
            return "Waiting for the deal."
        return "Deal when you are ready." if self._state.is_shuffled else "Shuffle, then deal."
