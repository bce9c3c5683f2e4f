"""A table, its history, and one class for each kind of thing that is done at it."""

from dealer.models.custody import Custody
from dealer.models.dealing import WORDS_LENGTH, Dealing
from dealer.models.events import Event, EventKind
from dealer.models.holdem import HoldemEvening
from dealer.models.moves import FreeMoves
from dealer.models.refereeing import Refereeing, turn_of
from dealer.models.rounds import Round, Step
from dealer.models.scoring import Scoring
from dealer.models.seats import Seat, Viewer
from dealer.models.sessions import DealingSession
from dealer.models.setup import Setup

__all__ = [
    "WORDS_LENGTH",
    "Custody",
    "Dealing",
    "DealingSession",
    "Event",
    "EventKind",
    "FreeMoves",
    "HoldemEvening",
    "Refereeing",
    "Round",
    "Scoring",
    "Seat",
    "Setup",
    "Step",
    "Viewer",
    "turn_of",
]
