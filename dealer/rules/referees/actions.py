"""An action: as it is asked for, as history keeps it, and as much of it as someone may know."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple, Self

from dealer.rules.decks import BY_IDENTITY, Cards, sorted_by_suit
from dealer.rules.moves import Transfer
from dealer.rules.places import Place
from dealer.rules.state import TableState
from dealer.rules.visibility import SeenCards, Visibility


class Request(NamedTuple):
    """An action's text in its parts. ``play 8C H`` is a verb, a card and a detail."""

    verb: str
    cards: Cards = ()
    details: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """The cards are sorted, so that an action has one spelling."""
        verb, *rest = text.split() or [""]
        cards = [BY_IDENTITY[word] for word in takewhile(BY_IDENTITY.__contains__, rest)]
        return cls(verb, sorted_by_suit(cards), tuple(rest[len(cards) :]))

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.cards), *self.details])


class SeenTransfer(NamedTuple):
    cards: SeenCards
    source: Place
    destination: Place


@dataclass(frozen=True, slots=True)
class SeenAction:
    """An action with only the cards that the viewer saw."""

    seat: int
    verb: str
    details: tuple[str, ...]
    transfers: tuple[SeenTransfer, ...]
    by_referee: bool
    remarks: Mapping[str, Any]

    @property
    def cards(self) -> SeenCards:
        """Those that it moved first."""
        return self.transfers[0].cards if self.transfers else SeenCards()


@dataclass(frozen=True, slots=True)
class Action:
    """One step of a round. Its transfers alone give the next position, with no rules."""

    seat: int
    """Who asked for it, or whom the referee did it for. 0 if it was for the whole table."""
    text: str = field(repr=False)
    """It may name hidden cards."""
    transfers: tuple[Transfer, ...] = ()
    by_referee: bool = False
    remarks: Mapping[str, Any] = field(default_factory=dict)
    """What everyone learned by it that its text does not say, such as the size of a call."""

    def as_seen(self, visibility: Visibility, table: TableState) -> SeenAction:
        verb, _, details = Request.parse(self.text)
        transfers = tuple(
            SeenTransfer(visibility.cards_moved(each, table), each.source, each.destination)
            for each in self.transfers
        )
        return SeenAction(self.seat, verb, details, transfers, self.by_referee, self.remarks)

    def to_json(self) -> list[Any]:
        transfers = [transfer.to_json() for transfer in self.transfers]
        return [self.seat, self.text, transfers, self.by_referee, self.remarks]

    @classmethod
    def from_json(cls, stored: list[Any]) -> Self:
        seat, text, moved, by_referee, remarks = stored
        return cls(seat, text, tuple(map(Transfer.from_json, moved)), by_referee, remarks)
