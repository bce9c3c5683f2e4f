"""What a table's live page shows one browser, with a referee or without."""

from functools import cached_property

from dealer.display.narration import LogLine, log_lines
from dealer.models import WORDS_LENGTH, DealingSession, Round, Seat
from dealer.rules.moves import ARRANGING
from tabletop.core.tokens import Visitor

LOG_LINES, MOST_LOG_LINES = 10, 60
LATEST_ROUNDS = 4


class TablePage:
    """Its queries are few and bounded, however long the table's history is."""

    template = "dealer/state.html"
    words_length = WORDS_LENGTH

    def __init__(self, table: DealingSession, visitor: Visitor) -> None:
        self.table, self._visitor = table, visitor
        self._viewer, self._state = table.viewer(visitor), table.state
        self.is_dealer = visitor == table.dealer
        self.is_player = bool(table.seats_of(visitor))
        self.takes_part = self.is_dealer or self.is_player
        self.own_seat = self._viewer.seat
        self.is_own_turn = table.awaits(visitor)

        # Bounded by what the table's row says, in case another change has come since it was read.
        events = table.events.filter(round_number=table.round_count, version__lte=table.version)
        self._events = list(events.reverse()[:LOG_LINES])
        if len(self._events) == LOG_LINES and self._events[-1].version == table.version:
            # Without the playback, the log is all that tells of the computer's replies.
            self._events = list(events.filter(version=table.version).reverse()[:MOST_LOG_LINES])
        self.log = log_lines(self._events, self._viewer, self._state)
        latest = table.round_count - (self._state.is_shuffled and not table.winners)
        self.earlier_rounds = range(latest, 0, -1)[:LATEST_ROUNDS]

    @cached_property
    def round_in_play(self) -> Round | None:
        if not self._state.is_shuffled:
            return None
        rounds = self.table.rounds.only("session", "seed", "hides_hands")
        return rounds.get(number=self.table.round_count)

    @property
    def latest(self) -> LogLine | None:
        """What the table itself tells everyone."""
        return next((line for line in self.log if line.event.kind not in ARRANGING), None)

    @property
    def may_change_game(self) -> bool:
        return self.is_dealer and not self.table.is_in_play

    @property
    def offers_seat(self) -> bool:
        """In mid-round only if the seat comes with cards: a screen that watches needs the room."""
        if self.is_player or not (seat := self.table.free_seat):
            return False
        return not self._state.has_cards_out or bool(self._state.held_by(seat.number))

    @property
    def taken_seats(self) -> list[Seat]:
        return [seat for seat in self.table.seating if seat.holder]

    @property
    def may_reveal(self) -> bool:
        table = self.table
        if not (self.is_dealer and table.is_private) or table.game_is_on:
            return False
        return table.rounds.awaiting_reveal().exists()

    @property
    def role(self) -> str:
        if self.is_dealer:
            return "You deal"
        return f"You are {self.own_seat}" if self.own_seat else "You are watching"
