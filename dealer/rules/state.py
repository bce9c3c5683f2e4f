"""Where every card is. A state is immutable: a shuffle, a deal or a move gives a new one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from dealer.rules.decks import BY_IDENTITY, Cards, TableCard, read, spell
from dealer.rules.games import ANY_GAME, Game
from dealer.rules.moves import Transfer
from dealer.rules.places import DECK, PILE, SHOWN, TRICK, Place, PlaceKind, hand_of, waiting_for
from tabletop.core.refusals import Refusal

Seats = frozenset[int]


def dealt_hands(deck: Cards, players: int, hand_size: int) -> list[Cards]:
    """One card at a time to each player, from the top."""
    from_the_top = deck[::-1][: players * hand_size]
    return [from_the_top[player::players] for player in range(players)]


@dataclass(frozen=True, slots=True)
class NamedHand:
    """One seat's part of the answer to ``Who won?``."""

    seat: int
    description: str
    best_five: Cards
    wins: bool


@dataclass(frozen=True, slots=True, repr=False)
class TableState:
    game: Game
    seat_count: int
    places: Mapping[Place, Cards]
    """Only those that hold cards. The last card of the deck or the pile is its top."""
    is_open: bool = False
    is_shuffled: bool = False
    shown: frozenset[TableCard] = frozenset()
    """The cards in hands that their holders have turned face up."""
    played_by: Mapping[TableCard, int] = field(default_factory=dict)
    """The seat that played each card of the trick, and of the last trick."""
    empty: Seats = frozenset()
    dealt_in: Seats = frozenset()
    """The seats that have been given a card in this round."""
    folded: Seats = frozenset()
    passed: Seats = frozenset()
    button: int = 0
    turn: int = 0
    """The seat with the turn marker, or 0 before the deal."""
    showdown: tuple[NamedHand, ...] = ()

    @classmethod
    def fresh(
        cls,
        seat_count: int,
        game: Game = ANY_GAME,
        *,
        is_open: bool = False,
        empty: Iterable[int] = (),
    ) -> Self:
        return cls(game, seat_count, {DECK: game.deck.cards}, is_open, empty=frozenset(empty))

    def to_json(self) -> dict[str, Any]:
        """All but the game and the seating, which a table keeps anyway."""
        return {
            "places": {str(place): spell(cards) for place, cards in self.places.items()},
            "is_shuffled": self.is_shuffled,
            "shown": spell(sorted(self.shown, key=str)),
            "played_by": {str(card): seat for card, seat in self.played_by.items()},
            "dealt_in": sorted(self.dealt_in),
            "folded": sorted(self.folded),
            "passed": sorted(self.passed),
            "button": self.button,
            "turn": self.turn,
            "showdown": [
                [hand.seat, hand.description, spell(hand.best_five), hand.wins]
                for hand in self.showdown
            ],
        }

    def restored(self, stored: Mapping[str, Any]) -> Self:
        """This game and seating, with all that ``to_json`` kept."""
        return replace(
            self,
            places={Place.parse(place): read(cards) for place, cards in stored["places"].items()},
            is_shuffled=stored["is_shuffled"],
            shown=frozenset(read(stored["shown"])),
            played_by={BY_IDENTITY[card]: seat for card, seat in stored["played_by"].items()},
            dealt_in=frozenset(stored["dealt_in"]),
            folded=frozenset(stored["folded"]),
            passed=frozenset(stored["passed"]),
            button=stored["button"],
            turn=stored["turn"],
            showdown=tuple(
                NamedHand(seat, description, read(five), wins)
                for seat, description, five, wins in stored["showdown"]
            ),
        )

    @property
    def seats(self) -> range:
        return range(1, self.seat_count + 1)

    def at(self, place: Place) -> Cards:
        return self.places.get(place, ())

    @property
    def deck(self) -> Cards:
        return self.at(DECK)

    @property
    def pile(self) -> Cards:
        return self.at(PILE)

    def hand(self, seat: int) -> Cards:
        self.refuse_unless_seat(seat)
        return self.at(hand_of(seat))

    def held_by(self, seat: int) -> Cards:
        """A seat's hand, with any cards that wait for it."""
        return self.hand(seat) + self.at(waiting_for(seat))

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(map(self.hand, self.seats))

    def places_of(self, kind: PlaceKind) -> list[Place]:
        """Oldest first."""
        found = [place for place in self.places if place.kind is kind]
        return sorted(found, key=lambda place: place.number)

    @property
    def last_trick(self) -> Place | None:
        return next(reversed(self.places_of(PlaceKind.WON)), None)

    @property
    def has_cards_out(self) -> bool:
        return any(place != DECK for place in self.places)

    @property
    def players_hold_cards(self) -> bool:
        return any(place.kind in (PlaceKind.HAND, PlaceKind.WAITING) for place in self.places)

    @property
    def seats_to_deal(self) -> list[int]:
        skipped = frozenset() if self.game.deals_to_empty_seats else self.empty
        return [seat for seat in self.seats if seat not in skipped]

    def refuse_unless_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise Refusal("There is no such seat at this table.")

    def with_cards(self, place: Place, cards: Cards) -> Self:
        places = {**self.places, place: cards}
        if not cards:
            del places[place]
        return replace(self, places=places)

    def after(self, transfer: Transfer) -> Self:
        """The one way that cards change place. They go on top, or to the right of a hand.

        Cards that go to ``SHOWN`` turn face up where they are, until they next move.
        """
        cards, source, destination = transfer.cards, transfer.source, transfer.destination
        moved = frozenset(cards)
        if destination == SHOWN:
            return replace(self, shown=self.shown | moved, showdown=())
        state = self.with_cards(source, tuple(c for c in self.at(source) if c not in moved))
        state = state.with_cards(destination, state.at(destination) + cards)
        given = {destination.seat} if destination.kind is PlaceKind.HAND else set()
        played = dict.fromkeys(cards, source.seat) if destination == TRICK else {}
        return replace(
            state,
            played_by={**self.played_by, **played},
            shown=self.shown - moved,
            dealt_in=self.dealt_in | given,
            folded=self.folded - given,
            showdown=(),
        )

    def with_turn_after(self, seat: int) -> Self:
        """The turn marker goes to the next seat that is still in the round."""
        playing = self.dealt_in - self.folded - self.empty
        return replace(self, turn=next_of(sorted(playing), seat))

    def with_seat_freed(self, seat: int) -> Self:
        state = replace(self, empty=self.empty | {seat})
        return state.with_turn_after(seat) if self.turn == seat else state

    def next_button(self, last_button: int) -> int:
        """At first the last seat has the button, so that the first seat starts."""
        seats = [seat for seat in self.seats if seat not in self.empty] or list(self.seats)
        return next_of(seats, last_button) if last_button else seats[-1]

    def shuffle(self, order: Cards) -> Self:
        if self.players_hold_cards:
            raise Refusal("The players still have cards. Return them before you shuffle.")
        if self.has_cards_out:
            raise Refusal("There are still cards on the table. Return them before you shuffle.")
        return replace(self.return_cards(), places={DECK: order}, is_shuffled=True)

    def deal(self, hand_size: int, button: int = 0) -> Self:
        if self.players_hold_cards:
            raise Refusal("The players already have cards. Return them before you deal again.")
        if self.has_cards_out:
            raise Refusal("There are cards on the table. Return them before you deal again.")
        if not self.is_shuffled:
            raise Refusal("The deck is not shuffled. Shuffle before you deal.")
        if not (seats := self.seats_to_deal):
            raise Refusal("Nobody has joined yet. This game is dealt only to seats that are taken.")
        self.game.deck.refuse_unless_it_fits(len(seats), hand_size)
        state = replace(self, button=button)
        for seat, hand in zip(seats, dealt_hands(self.deck, len(seats), hand_size), strict=True):
            state = state.after(Transfer(hand, DECK, hand_of(seat)))
        if self.game.turns_up:
            state = state.after(Transfer(state.deck[-1:], DECK, PILE))
        return state.with_turn_after(button)

    def return_cards(self) -> Self:
        """The deck goes back to its fresh order, which tells nothing of any hand."""
        return self.fresh(self.seat_count, self.game, is_open=self.is_open, empty=self.empty)


def next_of(seats: Sequence[int], seat: int) -> int:
    """The first of these seats to the left of this one, or 0 if there is none."""
    return next((other for other in seats if other > seat), seats[0] if seats else 0)
