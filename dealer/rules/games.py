"""The games to choose from. A game sets the deck, the deal, the places and the buttons in view.

It enforces no rules: every move can still be made in every game.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dealer.rules.decks import USUAL_DECK, DeckKind
from dealer.rules.moves import MoveKind
from dealer.rules.places import PlaceKind
from tabletop.core.cards import Rank
from tabletop.core.refusals import Refusal

USUAL_PLAYERS = 4
USUAL_HAND_SIZE = 7
MIN_SEATS, MAX_SEATS = 2, 13


@dataclass(frozen=True, slots=True)
class Game:
    key: str
    name: str
    min_seats: int
    max_seats: int
    hand_size: int
    places: tuple[PlaceKind, ...]
    """On the table from the start. Any other place appears once it holds a card."""
    buttons: tuple[MoveKind, ...]
    deck: DeckKind = USUAL_DECK
    hand_size_for: Mapping[int, int] = field(default_factory=dict)
    """By the number of players, where few get more."""
    turns_up: bool = False
    """The deal ends with a card turned onto the pile."""
    passes_wait: bool = False
    keeps_score: bool = False
    hides_hands: bool = False
    deals_to_empty_seats: bool = False
    has_partners: bool = False
    """Seats that face each other play together."""

    @property
    def has_trick(self) -> bool:
        return PlaceKind.TRICK in self.places

    @property
    def seat_counts(self) -> str:
        return " to ".join(map(str, sorted({self.min_seats, self.max_seats})))

    def cards_each(self, players: int) -> int:
        return self.hand_size_for.get(players, self.hand_size)

    def seats_near(self, wanted: int) -> int:
        return min(max(wanted, self.min_seats), self.max_seats)

    def refuse_unless_it_seats(self, players: int, hand_size: int | None = None) -> None:
        """With so many cards each, which by default is the game's own number."""
        if players != self.seats_near(players):
            raise Refusal(f"A table for {self.name} has {self.seat_counts} players.")
        self.deck.refuse_unless_it_fits(players, hand_size or self.cards_each(players))


def _places(names: str) -> tuple[PlaceKind, ...]:
    return tuple(map(PlaceKind, names.split()))


def _buttons(names: str) -> tuple[MoveKind, ...]:
    return tuple(map(MoveKind, names.split()))


ANY_GAME = Game(
    key="any",
    name="Any game",
    min_seats=MIN_SEATS,
    max_seats=MAX_SEATS,
    hand_size=USUAL_HAND_SIZE,
    places=_places("deck pile"),
    buttons=_buttons("draw take turn-up play pass sort-by-suit"),
    deals_to_empty_seats=True,
)
ANY_GAME_WITH_TRICKS = replace(
    ANY_GAME,
    places=_places("deck trick"),
    buttons=_buttons("draw play pass take-trick sort-by-suit"),
)
_NAMED_GAMES = [
    Game(
        key="crazy-eights",
        name="Crazy Eights",
        min_seats=2,
        max_seats=7,
        hand_size=5,
        hand_size_for={2: 7},
        places=_places("deck pile"),
        buttons=_buttons("draw play sort-by-suit"),
        turns_up=True,
    ),
    Game(
        key="go-fish",
        name="Go Fish",
        min_seats=2,
        max_seats=6,
        hand_size=5,
        hand_size_for={2: 7, 3: 7},
        places=_places("deck group"),
        buttons=_buttons("draw pass lay-down sort-by-rank"),
    ),
    Game(
        key="gin-rummy",
        name="Gin Rummy",
        min_seats=2,
        max_seats=2,
        hand_size=10,
        places=_places("deck pile group"),
        buttons=_buttons("draw take play lay-down add-to sort-by-suit"),
        turns_up=True,
        keeps_score=True,
    ),
    Game(
        key="rummy",
        name="Rummy with jokers",
        min_seats=2,
        max_seats=6,
        hand_size=13,
        deck=DeckKind(packs=2, jokers=4),
        places=_places("deck pile group"),
        buttons=_buttons("draw take play lay-down add-to sort-by-suit"),
        turns_up=True,
        keeps_score=True,
    ),
    Game(
        key="hearts",
        name="Hearts",
        min_seats=4,
        max_seats=4,
        hand_size=13,
        places=_places("trick"),
        buttons=_buttons("play pass take-trick sort-by-suit"),
        passes_wait=True,
        keeps_score=True,
    ),
    Game(
        key="euchre",
        name="Euchre",
        min_seats=4,
        max_seats=4,
        hand_size=5,
        deck=DeckKind(lowest=Rank.NINE),
        places=_places("trick pile discards"),
        buttons=_buttons("take play discard take-trick sort-by-suit"),
        turns_up=True,
        keeps_score=True,
        has_partners=True,
    ),
    Game(
        key="holdem",
        name="Texas hold'em",
        min_seats=2,
        max_seats=10,
        hand_size=2,
        places=_places("deck board discards"),
        buttons=_buttons("burn to-board fold show who-won"),
        hides_hands=True,
    ),
]
GAMES = {game.key: game for game in [ANY_GAME, *_NAMED_GAMES]}
