"""The seats and the cards at one moment, as one viewer sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import TypeVar

from dealer.rules.decks import TableCard, count_in_words
from dealer.rules.places import (
    BOARD,
    DECK,
    DISCARDS,
    PILE,
    TRICK,
    Place,
    PlaceKind,
    hand_of,
    waiting_for,
)
from dealer.rules.showdown import WHOLE_BOARD
from dealer.rules.state import TableState
from dealer.rules.visibility import Visibility
from tabletop.core.cards import Face

PILE_CARDS_IN_VIEW = 3
CARDS_IN_A_ROW = 13  # As many as leave a strip that a thumb can hit, on the narrowest phone.
COMPASS_SEATS = 4  # With up to this many, each card of a trick lies in front of its player.

T = TypeVar("T")


def in_rows(cards: list[T]) -> list[list[T]]:
    """As few rows as will do, of even length."""
    if not cards:
        return []
    length = ceil(len(cards) / ceil(len(cards) / CARDS_IN_A_ROW))
    return [cards[start : start + length] for start in range(0, len(cards), length)]


@dataclass(frozen=True, slots=True)
class CardView:
    identity: str
    face: Face
    style: str


@dataclass(frozen=True, slots=True)
class PlaceView:
    place: Place
    cards: list[CardView]
    backs: int
    name: str = ""
    """Whose cards these are."""
    side: str = ""

    @property
    def count(self) -> int:
        return len(self.cards) + self.backs

    @property
    def size(self) -> str:
        return count_in_words(self.count) if self.count else "No cards"

    @property
    def backs_drawn(self) -> int:
        return min(self.backs, CARDS_IN_A_ROW)

    @property
    def rows(self) -> list[list[CardView]]:
        return in_rows(self.cards)

    @property
    def spelling(self) -> str:
        return " ".join(card.identity for card in self.cards)


@dataclass(frozen=True, slots=True)
class SeatView:
    number: int
    name: str
    hand: PlaceView
    notes: list[str]
    """How many cards it holds, and whatever else there is to say of it."""
    cards_aside: int
    """In its won tricks, and waiting for it."""
    is_empty: bool
    is_partner: bool
    has_button: bool
    has_turn: bool
    is_out: bool
    wins: bool

    @property
    def has_markers(self) -> bool:
        return self.has_turn or self.has_button or self.wins or self.is_partner

    @property
    def choice(self) -> str:
        """As a list of seats names it."""
        return f"{self.name} (empty)" if self.is_empty else self.name

    @property
    def style(self) -> str:
        flags = {"face-up": self.hand.cards, "has-turn": self.has_turn, "is-out": self.is_out}
        flags |= {"is-empty": self.is_empty, "wins": self.wins}
        return " ".join(name for name, applies in flags.items() if applies)


def around(others: list[T]) -> dict[str, list[T]]:
    """The seats that face the viewer, by the side of the table that each is on."""
    each_side = (len(others) + 1) // 3 if len(others) != 5 else 1
    after_top = len(others) - each_side
    return {
        "left": others[:each_side],
        "top": others[each_side:after_top],
        "right": others[after_top:],
    }


class TableView:
    """``bottom`` is the seat nearest the viewer. The others follow it clockwise."""

    def __init__(
        self,
        state: TableState,
        visibility: Visibility,
        sitters: Sequence[str],
        bottom: int = 1,
    ) -> None:
        self._state, self._visibility = state, visibility
        self._names = [name or f"Player {seat}" for seat, name in enumerate(sitters, start=1)]
        self._winning = {card for hand in state.showdown if hand.wins for card in hand.best_five}
        self._won = state.places_of(PlaceKind.WON)
        self.is_shuffled, self.has_cards_out = state.is_shuffled, state.has_cards_out
        self.is_all_face_up = visibility.sees_all

        self.seats = [self._seat(number) for number in state.seats]
        self.bottom = self.seats[bottom - 1]
        self.nearest = [self.bottom]
        self.others = [*self.seats[bottom:], *self.seats[: bottom - 1]]
        self.sides = around(self.others)

    @property
    def style(self) -> str:
        flags = {
            "all-face-up": self.is_all_face_up,
            "with-trick": self.trick is not None,
            "with-board": self.board is not None,
            "with-groups": self.has_room_for_groups,
            "played-out": self.groups and not self._state.players_hold_cards,
            "crowded": len(self.seats) > 6,
        }
        return " ".join(name for name, applies in flags.items() if applies)

    @cached_property
    def deck(self) -> PlaceView:
        """From the bottom up."""
        return self._place(DECK)

    @property
    def shows_deck(self) -> bool:
        return bool(self._state.deck) or PlaceKind.DECK in self._state.game.places

    @cached_property
    def pile(self) -> PlaceView | None:
        return self._if_on_the_table(PILE)

    @property
    def pile_caption(self) -> str:
        count = len(self._state.pile)
        return f"Pile of {count}" if count else "Pile"

    @property
    def uppermost(self) -> list[CardView]:
        return self.pile.cards[-PILE_CARDS_IN_VIEW:] if self.pile else []

    @property
    def buried(self) -> list[CardView]:
        return self.pile.cards[:-PILE_CARDS_IN_VIEW] if self.pile else []

    @property
    def pile_top(self) -> str:
        return self.uppermost[-1].identity if self.uppermost else ""

    @property
    def face_down_heaps(self) -> list[tuple[str, list[CardView]]]:
        """For a viewer who sees everything: what lies face down on the table, but for the deck."""
        if not self._visibility.sees_all:
            return []
        heaps = {"the discards": self._place(DISCARDS).cards}
        for place in self._state.places_of(PlaceKind.WAITING):
            heaps[f"the cards that wait for seat {place.seat}"] = self._place(place).cards
        earlier = self._won[:-1] if self.last_plays else []
        heaps["earlier tricks"] = [card for place in earlier for card in self._place(place).cards]
        return [(label, cards) for label, cards in heaps.items() if cards]

    @cached_property
    def discards(self) -> PlaceView | None:
        return self._if_on_the_table(DISCARDS)

    @cached_property
    def board(self) -> PlaceView | None:
        return self._if_on_the_table(BOARD)

    @property
    def board_gaps(self) -> range:
        return range(WHOLE_BOARD - len(self._state.at(BOARD)))

    @cached_property
    def trick(self) -> PlaceView | None:
        is_over = self.won and not self._state.at(TRICK)
        return self._if_on_the_table(TRICK) if self.has_cards_out and not is_over else None

    @property
    def is_compass(self) -> bool:
        return len(self.seats) <= COMPASS_SEATS

    @property
    def plays(self) -> list[PlaceView]:
        return self._by_player(TRICK)

    @cached_property
    def last_plays(self) -> list[PlaceView]:
        """The last trick, until all won tricks are face up."""
        return self._by_player(self._won[-1]) if self._won and not self.won else []

    @cached_property
    def won(self) -> list[PlaceView]:
        """Each seat's won tricks, spread out for the counting once no hand holds a card."""
        if not self._won or self._state.players_hold_cards:
            return []
        spread = []
        for seat in sorted({place.seat for place in self._won}):
            tricks = [self._place(place) for place in self._won if place.seat == seat]
            cards = [card for trick in tricks for card in trick.cards]
            spread.append(PlaceView(Place(PlaceKind.WON, seat), cards, 0, self._names[seat - 1]))
        return spread

    @cached_property
    def groups(self) -> list[PlaceView]:
        """Each seat's together, with the viewer's own nearest."""
        order = [seat.number for seat in [*self.others, self.bottom]]
        places = sorted(self._state.places_of(PlaceKind.GROUP), key=lambda p: order.index(p.seat))
        return [self._place(place) for place in places]

    @property
    def has_room_for_groups(self) -> bool:
        """Won tricks are spread out there too."""
        is_expected = self.has_cards_out and PlaceKind.GROUP in self._state.game.places
        return bool(is_expected or self.groups or self.won)

    @property
    def _partner(self) -> int | None:
        """The viewer's. A phone has the other seats in a row, so nobody is seen to sit opposite."""
        own, seats = self._visibility.seat, len(self._state.seats)
        return (own - 1 + seats // 2) % seats + 1 if own and self._state.game.has_partners else None

    def _if_on_the_table(self, place: Place) -> PlaceView | None:
        is_there = place.kind in self._state.game.places or self._state.at(place)
        return self._place(place) if is_there else None

    def _place(self, place: Place) -> PlaceView:
        seen = self._visibility.cards_at(place, self._state)
        name = self._names[place.seat - 1] if place.seat else ""
        return PlaceView(place, [self._card(card) for card in seen.faces], seen.backs, name)

    def _card(self, card: TableCard) -> CardView:
        style = ("marked" if card in self._winning else "beaten") if self._winning else ""
        return CardView(card.identity, card.face, style)

    def _by_player(self, place: Place) -> list[PlaceView]:
        """A trick's cards, in the order that their players first played."""
        seen = self._visibility.cards_at(place, self._state).faces
        side_of = {seat.number: side for side, seats in self.sides.items() for seat in seats}
        played: dict[int, list[TableCard]] = {}
        for card in self._state.at(place):
            played.setdefault(self._state.played_by[card], []).append(card)
        plays = []
        for seat, cards in played.items():
            faces = [self._card(card) for card in cards if card in seen]
            name, side = self._names[seat - 1], side_of.get(seat, "bottom")
            plays.append(PlaceView(place, faces, len(cards) - len(faces), name, side))
        return plays

    def _seat(self, number: int) -> SeatView:
        state, hand = self._state, self._place(hand_of(number))
        aside = [waiting_for(number), *(place for place in self._won if place.seat == number)]
        return SeatView(
            number=number,
            name=self._names[number - 1],
            hand=hand,
            notes=self._notes(number, hand),
            cards_aside=sum(len(state.at(place)) for place in aside),
            is_empty=number in state.empty,
            is_partner=number == self._partner,
            has_button=number == state.button,
            has_turn=number == state.turn and not state.showdown,
            is_out=number in state.folded,
            wins=any(named.seat == number and named.wins for named in state.showdown),
        )

    def _notes(self, seat: int, hand: PlaceView) -> list[str]:
        state = self._state
        if named := next((named for named in state.showdown if named.seat == seat), None):
            return [named.description.partition(",")[0]]
        notes = ["Empty seat"] * (seat in state.empty)
        if seat in state.folded:
            notes.append("Folded")
        elif hand.count:
            notes.append(hand.size)
        elif groups := sum(place.seat == seat for place in state.places_of(PlaceKind.GROUP)):
            notes.append(count_in_words(groups, "group"))
        if waiting := state.at(waiting_for(seat)):
            notes.append(f"{len(waiting)} waiting")
        if tricks := sum(place.seat == seat for place in self._won):
            notes.append(count_in_words(tricks, "trick"))
        if state.shown and not state.shown.isdisjoint(held := state.hand(seat)):
            notes.append("shown" if state.shown.issuperset(held) else "partly shown")
        return notes or [hand.size]
