"""Where a card can lie."""

from enum import StrEnum
from typing import NamedTuple, Self


class PlaceKind(StrEnum):
    DECK = "deck"
    HAND = "hand"
    SHOWN = "shown"
    """The face-up part of a hand. Its cards are still kept in the hand."""
    WAITING = "waiting"
    """Cards passed in Hearts to a player who has not passed yet."""
    PILE = "pile"
    TRICK = "trick"
    WON = "won"
    """One trick that a seat has taken."""
    BOARD = "board"
    GROUP = "group"
    DISCARDS = "discards"
    NOWHERE = ""
    """For a move that takes no card, or that gives cards to several places."""


class Place(NamedTuple):
    kind: PlaceKind
    seat: int = 0
    """Whose it is. Seats are numbered from 1, and a shared place has none."""
    number: int = 0
    """Groups and won tricks are numbered across the table, in the order that they were made."""

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, *numbers = text.split("-")
        return cls(PlaceKind(kind), *map(int, numbers))

    def __str__(self) -> str:
        return "-".join(str(part) for part in self if part)


DECK = Place(PlaceKind.DECK)
PILE = Place(PlaceKind.PILE)
TRICK = Place(PlaceKind.TRICK)
BOARD = Place(PlaceKind.BOARD)
DISCARDS = Place(PlaceKind.DISCARDS)
SHOWN = Place(PlaceKind.SHOWN)
NOWHERE = Place(PlaceKind.NOWHERE)


def hand_of(seat: int) -> Place:
    return Place(PlaceKind.HAND, seat)


def waiting_for(seat: int) -> Place:
    return Place(PlaceKind.WAITING, seat)
