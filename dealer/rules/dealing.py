"""A dealer to use from Python."""

from dataclasses import dataclass, field

from dealer.rules.decks import FRESH_DECK
from dealer.rules.shuffling import Seed, shuffled_deck
from dealer.rules.state import USUAL_HAND_SIZE, USUAL_PLAYERS, TableState, refuse_unless_it_fits
from tabletop.core.cards import Card


@dataclass(slots=True)
class Deck:
    """``cards`` runs from the bottom to the top. A new deck is in perfect sequence."""

    cards: list[Card] = field(default_factory=lambda: list(FRESH_DECK))

    def __len__(self) -> int:
        return len(self.cards)


@dataclass(slots=True)
class Player:
    """``hand`` is in the order dealt."""

    name: str
    hand: list[Card] = field(default_factory=list)


class Dealer:
    """Shuffles and deals ``cards`` to each of ``players``. What is not allowed raises Refusal.

    ``deck`` and ``players`` are there to be read: only the dealer's methods move cards.
    """

    def __init__(self, players: int = USUAL_PLAYERS, cards: int = USUAL_HAND_SIZE) -> None:
        refuse_unless_it_fits(players, cards)
        self.deck = Deck()
        self.players = [Player(f"Player {seat}") for seat in range(1, players + 1)]
        self._hand_size = cards
        self._layout = TableState.fresh(players)

    def shuffle_deck(self) -> None:
        self._lay_out(self._layout.shuffle(shuffled_deck(Seed.random())))

    def deal_cards(self) -> None:
        self._lay_out(self._layout.deal(self._hand_size))

    def return_cards(self) -> None:
        self._lay_out(self._layout.return_cards())

    def return_cards_and_shuffle(self) -> None:
        self.return_cards()
        self.shuffle_deck()

    def _lay_out(self, layout: TableState) -> None:
        self._layout = layout
        self.deck.cards = list(layout.deck)
        for player, hand in zip(self.players, layout.hands, strict=True):
            player.hand = list(hand)
