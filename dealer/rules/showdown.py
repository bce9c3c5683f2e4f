"""``Who won?``: names the poker hands that are shown, with the board."""

from dealer.rules.decks import Cards
from dealer.rules.places import BOARD
from dealer.rules.state import NamedHand, TableState
from poker.rules import Hand
from tabletop.core.cards import Card
from tabletop.core.refusals import Refusal

HAND_SIZES = range(5, 8)
WHOLE_BOARD = 5


def contenders(state: TableState) -> dict[int, Cards]:
    """Each shown hand with the board, by seat. Refuses unless poker can name them all."""
    hands = {
        seat: hand + state.at(BOARD)
        for seat in state.seats
        if (hand := state.hand(seat)) and (state.is_open or state.shown.issuperset(hand))
    }
    if not hands:
        raise Refusal("No hand is shown yet. Those who are still in must press Show hand.")
    for cards in hands.values():
        if len(cards) not in HAND_SIZES:
            raise Refusal("A shown hand and the board must make five to seven cards together.")
        if len({card.face for card in cards if isinstance(card.face, Card)}) < len(cards):
            raise Refusal("A poker hand cannot hold a joker, or the same card twice.")
    return hands


def unshown(state: TableState) -> list[int]:
    """The players who are still in, but whose hands are not all face up."""
    hands = {seat: state.hand(seat) for seat in state.seats if seat not in state.empty}
    return [seat for seat, hand in hands.items() if not state.is_open and set(hand) - state.shown]


def name_hands(state: TableState) -> tuple[NamedHand, ...]:
    cards = contenders(state)
    hands = {
        seat: Hand.of((card.face for card in held if isinstance(card.face, Card)), best=True)
        for seat, held in cards.items()
    }
    best = None if unshown(state) else max(hands.values())
    return tuple(
        NamedHand(
            seat=seat,
            description=hand.description,
            best_five=tuple(card for card in cards[seat] if card.face in hand.best_five),
            wins=hand == best,
        )
        for seat, hand in hands.items()
    )
