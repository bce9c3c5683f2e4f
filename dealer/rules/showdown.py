"""``Who won?``: names the poker hands that are shown, with the board."""

from collections.abc import Sequence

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


def name_hands(state: TableState) -> tuple[NamedHand, ...]:
    cards = contenders(state)
    hands = {
        seat: Hand.of((card.face for card in held if isinstance(card.face, Card)), best=True)
        for seat, held in cards.items()
    }
    best = max(hands.values())
    return tuple(
        NamedHand(
            seat=seat,
            description=hand.description,
            best_five=tuple(card for card in cards[seat] if card.face in hand.best_five),
            wins=hand == best,
        )
        for seat, hand in hands.items()
    )


def result_in_words(state: TableState, names: Sequence[str]) -> str:
    """Such as ``East wins: Flush, king high. North has: Pair of nines.``"""
    winners = [hand for hand in state.showdown if hand.wins]
    who = " and ".join(names[hand.seat - 1] for hand in winners)
    if 0 < len(state.at(BOARD)) < WHOLE_BOARD:
        verb = "are level" if len(winners) > 1 else "is ahead"
    else:
        verb = "tie" if len(winners) > 1 else "wins"
    beaten = [f"{names[h.seat - 1]}: {h.description}." for h in state.showdown if not h.wins]
    return " ".join([f"{who} {verb}: {winners[0].description}.", *beaten])
