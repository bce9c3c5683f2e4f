from dealer.models.events import WORDS_LENGTH, Event, Happening
from dealer.models.rounds import Round
from dealer.models.seats import Seat, Viewer
from dealer.models.sessions import FEWEST_SEATS, MOST_SEATS, CardsInPlay, DealingSession

__all__ = [
    "FEWEST_SEATS",
    "MOST_SEATS",
    "WORDS_LENGTH",
    "CardsInPlay",
    "DealingSession",
    "Event",
    "Happening",
    "Round",
    "Seat",
    "Viewer",
]
