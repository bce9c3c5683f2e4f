from dealer.models.events import WORDS_LENGTH, Event, EventKind
from dealer.models.rounds import Round
from dealer.models.seats import Seat, Viewer
from dealer.models.sessions import MAX_SEATS, MIN_SEATS, CardsInPlay, DealingSession

__all__ = [
    "MAX_SEATS",
    "MIN_SEATS",
    "WORDS_LENGTH",
    "CardsInPlay",
    "DealingSession",
    "Event",
    "EventKind",
    "Round",
    "Seat",
    "Viewer",
]
