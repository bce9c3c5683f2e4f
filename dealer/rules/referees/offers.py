"""What a referee tells the page, which knows no game."""

from typing import NamedTuple

from dealer.rules.decks import Cards
from dealer.rules.places import DECK, TRICK, Place


class Button(NamedTuple):
    """One kind of action. Its words and the cards chosen for it make one action."""

    label: str
    words: str
    takes: int = 0
    """How many cards are chosen from the hand."""
    place: Place | None = None
    """A tap on this place means the same."""
    cards: Cards = ()
    """Once it is offered to a seat, those that it accepts."""


PLAY = Button("Play", "play", takes=1, place=TRICK)
DRAW = Button("Draw", "draw", place=DECK)
PASS = Button("Pass", "pass")


class Hint(NamedTuple):
    words: str
    offer: Button
    cards: Cards


class Fact(NamedTuple):
    """Something that everyone knows, and that stays in sight."""

    label: str
    value: str
    seat: int = 0
    """Whose it is, or 0 if it is the whole table's."""
