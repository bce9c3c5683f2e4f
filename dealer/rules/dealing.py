"""A dealer to use from Python."""

from dataclasses import dataclass, field, replace

from dealer.rules.decks import USUAL_DECK, DeckKind, faces_of, lowest_rank
from dealer.rules.games import ANY_GAME, USUAL_HAND_SIZE, USUAL_PLAYERS
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.shuffling import Seed
from dealer.rules.state import TableState
from tabletop.core.cards import Face


@dataclass(slots=True)
class Deck:
    """``cards`` runs from the bottom to the top. A new deck is in perfect sequence."""

    cards: list[Face] = field(default_factory=lambda: faces_of(USUAL_DECK.cards))

    def __len__(self) -> int:
        return len(self.cards)


@dataclass(slots=True)
class Player:
    """``hand`` is in the order dealt."""

    name: str
    hand: list[Face] = field(default_factory=list)


class Dealer:
    """Shuffles and deals ``cards`` to each of ``players``. What is not allowed raises Refusal.

    The deck is ``decks`` packs without the ranks below ``lowest``, and ``jokers``.
    ``deck`` and ``players`` are there to be read: only the dealer's methods move cards.
    """

    def __init__(
        self,
        players: int = USUAL_PLAYERS,
        cards: int = USUAL_HAND_SIZE,
        *,
        decks: int = 1,
        jokers: int = 0,
        lowest: int | str = 2,
    ) -> None:
        kind = DeckKind(decks, jokers, lowest_rank(lowest))
        kind.refuse_unless_it_fits(players, cards)
        self.deck = Deck(faces_of(kind.cards))
        self.players = [Player(f"Player {seat}") for seat in range(1, players + 1)]
        self._hand_size = cards
        self._state = TableState.fresh(players, replace(ANY_GAME, deck=kind))

    def shuffle_deck(self) -> None:
        order = NextShuffle(Seed.random()).order_of(self._state.game.deck)
        self._lay_out(self._state.shuffle(order))

    def deal_cards(self) -> None:
        self._lay_out(self._state.deal(self._hand_size))

    def return_cards(self) -> None:
        self._lay_out(self._state.return_cards())

    def return_cards_and_shuffle(self) -> None:
        self.return_cards()
        self.shuffle_deck()

    def _lay_out(self, state: TableState) -> None:
        self._state = state
        self.deck.cards = faces_of(state.deck)
        for player, hand in zip(self.players, state.hands, strict=True):
            player.hand = faces_of(hand)
