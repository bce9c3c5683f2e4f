"""Who sees what. Every card on a page or in a log line has passed through here."""

from dataclasses import dataclass, replace
from typing import Self

from dealer.rules.decks import Cards, TableCard
from dealer.rules.moves import Transfer
from dealer.rules.places import Place, PlaceKind
from dealer.rules.state import TableState


@dataclass(frozen=True, slots=True)
class SeenCards:
    """Hidden cards are only counted: their places among the others would hint at them."""

    faces: Cards = ()
    backs: int = 0

    @property
    def count(self) -> int:
        return len(self.faces) + self.backs


@dataclass(frozen=True, slots=True)
class Visibility:
    """By default a watcher's, who sees only what lies face up."""

    seat: int | None = None
    sees_all: bool = False
    out_of_sight: frozenset[TableCard] = frozenset()
    """Cards that were once face up, but that the log and the replay must not show again."""

    def may_see(self, place: Place, state: TableState) -> bool:
        if self.sees_all:
            return True
        match place.kind:
            case PlaceKind.HAND:
                return place.seat == self.seat
            case PlaceKind.WON:
                return place == state.last_trick or not state.players_hold_cards
            case PlaceKind.DECK | PlaceKind.WAITING | PlaceKind.DISCARDS | PlaceKind.NOWHERE:
                return False
            case (
                PlaceKind.SHOWN
                | PlaceKind.PILE
                | PlaceKind.TRICK
                | PlaceKind.BOARD
                | PlaceKind.GROUP
            ):
                return True

    def cards_at(self, place: Place, state: TableState) -> SeenCards:
        cards = state.at(place)
        if not self.may_see(place, state):
            return self._keeping(state.shown, cards)
        is_own_hand = place.kind is PlaceKind.HAND
        return SeenCards(cards) if is_own_hand else self._keeping(frozenset(cards), cards)

    def cards_moved(self, transfer: Transfer, state: TableState) -> SeenCards:
        was_seen = self.may_see(transfer.source, state) or self.may_see(transfer.destination, state)
        return self._keeping(frozenset(transfer.cards if was_seen else ()), transfer.cards)

    def without(self, cards: Cards) -> Self:
        if self.sees_all or not cards:
            return self
        return replace(self, out_of_sight=self.out_of_sight.union(cards))

    def earlier_tricks(self, now: TableState) -> Cards:
        """Nobody may look back through won tricks, so the history of a round hides them too."""
        won = [place for place in now.places_of(PlaceKind.WON) if not self.may_see(place, now)]
        return tuple(card for place in won for card in now.at(place))

    def _keeping(self, known: frozenset[TableCard], cards: Cards) -> SeenCards:
        known -= self.out_of_sight
        faces = tuple(card for card in cards if card in known) if known else ()
        return SeenCards(faces, len(cards) - len(faces))
