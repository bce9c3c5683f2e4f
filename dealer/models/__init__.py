from dealer.models.events import WORDS_LENGTH, Event, EventKind
from dealer.models.rounds import Round, Step
from dealer.models.seats import Seat, Viewer
from dealer.models.sessions import CardsInPlay, DealingSession

__all__ = [
    "WORDS_LENGTH",
    "CardsInPlay",
    "DealingSession",
    "Event",
    "EventKind",
    "Round",
    "Seat",
    "Step",
    "Viewer",
]
