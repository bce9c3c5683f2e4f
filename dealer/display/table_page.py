"""A table's live page, for one browser."""

from dealer.display.narration import narrate
from dealer.display.table_view import SeatView, TableView
from dealer.models import WORDS_LENGTH, DealingSession, Seat
from tabletop.core import tokens
from tabletop.core.tokens import Visitor
from tabletop.models import Who

LOG_LINES = 10
LATEST_ROUNDS = 4
QUESTIONS = ("return", "re-deal")


class TablePage:
    """Its queries are few and bounded, however long the table's history is."""

    words_length = WORDS_LENGTH
    dealer_buttons = [
        ("shuffle", "Shuffle"),
        ("deal", "Deal"),
        ("return", "Return cards"),
        ("re-deal", "Re-deal"),
    ]

    def __init__(self, table: DealingSession, visitor: Visitor, question: str = "") -> None:
        viewer = table.viewer(visitor)
        self.table = table
        self.is_dealer = table.admits(Who.DEALER, visitor)
        self.is_player = table.admits(Who.PLAYER, visitor)
        self.own_seat = viewer.seat
        self.token = tokens.new_token()
        asks = question in QUESTIONS and self.is_dealer and table.asks_before_returning
        self.question = question if asks else ""

        names = [str(seat) for seat in table.seating]
        free = [seat.number for seat in table.seating if seat.is_free]
        dealers = table.seats_of(Visitor(table.dealer)) if table.is_private else []
        dealer = dealers[0].number if dealers else None
        self.felt = TableView.of(
            table.layout, viewer.visibility_at(table.version), names, free, dealer
        )

        # Bounded by what the table's row says, in case another change has come since it was read.
        events = table.events.filter(round_number=table.round_count, version__lte=table.version)
        self._events = list(events.reverse()[:LOG_LINES])
        self.log = [narrate(event, viewer) for event in self._events]
        latest = table.round_count
        self.round_in_play = table.rounds.get(number=latest) if table.is_shuffled else None
        finished = range(latest - table.is_shuffled, 0, -1)
        self.earlier_rounds = finished[:LATEST_ROUNDS]

    @property
    def own_place(self) -> SeatView | None:
        return self.felt.places[self.own_seat.number - 1] if self.own_seat else None

    @property
    def other_places(self) -> list[SeatView]:
        """In order of play, from the viewer's left."""
        places, own = self.felt.places, self.own_seat.number if self.own_seat else 0
        if own:
            return [*places[own:], *places[: own - 1]]
        return (
            [*places[self.last_mover :], *places[: self.last_mover]] if self.is_player else places
        )

    @property
    def holds_cards(self) -> bool:
        places = [self.own_place] if self.own_place else self.felt.places
        return any(place.hand.count for place in places)

    @property
    def last_mover(self) -> int:
        """The seat that an open table's dealer is likeliest to move for next."""
        return next((event.seat for event in self._events if event.seat), 1)

    @property
    def taken_seats(self) -> list[Seat]:
        return [seat for seat in self.table.seating if not seat.is_free]

    @property
    def next_step(self) -> str:
        """The dealer's button to stress."""
        if self.felt.pile or any(place.hand.count for place in self.felt.places):
            return ""
        return "deal" if self.felt.is_shuffled else "shuffle"

    @property
    def role(self) -> str:
        if self.is_dealer:
            return "You deal"
        return f"You are {self.own_seat}" if self.own_seat else "You are watching"
