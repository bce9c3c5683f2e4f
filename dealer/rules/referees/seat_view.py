"""All that one seat knows. It is what the computer plays from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from dealer.rules.decks import Cards
from dealer.rules.places import Place, hand_of
from dealer.rules.referees.actions import SeenAction
from dealer.rules.visibility import SeenCards

NotesT = TypeVar("NotesT")


@dataclass(frozen=True)
class SeatView(Generic[NotesT]):
    """Its cards are all ``SeenCards``, in which a hidden card is only counted."""

    game: str
    seat: int
    seats: range
    button: int
    round_number: int
    scores: Mapping[int, int]
    notes: NotesT
    actions: tuple[str, ...]
    places: Mapping[Place, SeenCards]
    history: tuple[SeenAction, ...]

    def at(self, place: Place) -> SeenCards:
        return self.places.get(place, SeenCards())

    @property
    def hand(self) -> Cards:
        return self.at(hand_of(self.seat)).faces

    def done(self, *verbs: str) -> list[SeenAction]:
        """This round's actions of these kinds, oldest first."""
        return [action for action in self.history if action.verb in verbs]
