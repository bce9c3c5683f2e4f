"""What a referee tells the page, which knows no game."""

from typing import NamedTuple

from dealer.rules.decks import Cards
from dealer.rules.places import DECK, TRICK, Place


class Button(NamedTuple):
    """One kind of action, less the cards that are chosen for it."""

    label: str
    words: str
    takes: int = 0
    """How many cards are chosen from the hand."""
    place: Place | None = None
    """A tap on this place means the same."""


PLAY = Button("Play", "play", takes=1, place=TRICK)
DRAW = Button("Draw", "draw", place=DECK)
PASS = Button("Pass", "pass")


class Offer(NamedTuple):
    """A button that may be pressed now, with the cards that it accepts."""

    label: str
    words: str
    takes: int
    cards: Cards
    place: Place | None


class Hint(NamedTuple):
    words: str
    offer: Offer
    cards: Cards


class Fact(NamedTuple):
    """Something that everyone knows, and that stays in sight."""

    label: str
    value: str
    seat: int = 0
    """Whose it is, or 0 if it is the whole table's."""
