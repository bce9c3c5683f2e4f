"""The ways that cards move between the deck, the hands and the pile. No game's rules apply.

A refusal never names a card, so that it cannot tell anyone where one is.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from dealer.rules.decks import Cards
from dealer.rules.state import TableState
from tabletop.core.cards import Suit
from tabletop.core.refusals import Refusal

# Red and black take turns, so that two suits never run together in a sorted hand.
SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


class MoveKind(StrEnum):
    DRAW = "draw"
    PLAY = "play"
    TAKE = "take"
    GATHER = "gather"
    PASS = "pass"
    SHOW = "show"
    HIDE = "hide"
    SORT_BY_SUIT = "sort-by-suit"
    SORT_BY_RANK = "sort-by-rank"
    TURN_UP = "turn-up"


@dataclass(frozen=True, slots=True)
class Move:
    kind: MoveKind
    seat: int = 0
    """Who moves. Turning up is the dealer's move, and has no seat."""
    cards: Cards = field(default=(), repr=False)
    """Those to play or pass. To take or gather, the last is the top card that the player saw."""
    target: int = 0
    """The seat to pass to."""


Outcome = tuple[TableState, Cards]


def make_move(layout: TableState, move: Move) -> Outcome:
    """The layout after the move, and the cards that it moved or showed."""
    return _MAKERS[move.kind](layout, move)


def _draw(layout: TableState, move: Move) -> Outcome:
    layout, top = _lift_from_deck(layout, "draw")
    return _add_to_hand(layout, move.seat, top), top


def _turn_up(layout: TableState, move: Move) -> Outcome:
    layout, top = _lift_from_deck(layout, "turn up a card")
    return replace(layout, pile=layout.pile + top), top


def _play(layout: TableState, move: Move) -> Outcome:
    layout = _lift_from_hand(layout, move)
    return replace(layout, pile=layout.pile + move.cards), move.cards


def _pass(layout: TableState, move: Move) -> Outcome:
    if move.target in (0, move.seat):
        raise Refusal("Choose another seat to pass to.")
    layout = _lift_from_hand(layout, move)
    # The gaps in a hand that stayed face up would tell everyone what was passed.
    layout = replace(layout, shown=layout.shown - set(layout.hand(move.seat)))
    return _add_to_hand(layout, move.target, move.cards), move.cards


def _take_from_pile(layout: TableState, move: Move) -> Outcome:
    if not layout.pile:
        raise Refusal("The pile is empty.")
    if move.cards[-1:] != layout.pile[-1:]:
        raise Refusal("The pile has changed, so nothing was taken. Look at it again.")
    left = 0 if move.kind is MoveKind.GATHER else len(layout.pile) - 1
    taken = layout.pile[left:]
    return _add_to_hand(replace(layout, pile=layout.pile[:left]), move.seat, taken), taken


def _show(layout: TableState, move: Move) -> Outcome:
    hand = _hand_with_cards(layout, move.seat)
    return replace(layout, shown=layout.shown | set(hand)), hand


def _hide(layout: TableState, move: Move) -> Outcome:
    hand = _hand_with_cards(layout, move.seat)
    return replace(layout, shown=layout.shown - set(hand)), ()


def _sort(layout: TableState, move: Move) -> Outcome:
    hand = _hand_with_cards(layout, move.seat)
    cards = sorted(hand, key=lambda card: (SUIT_ORDER.index(card.suit), card.rank))
    if move.kind is MoveKind.SORT_BY_RANK:
        cards.sort(key=lambda card: card.rank)
    return layout.with_hand(move.seat, tuple(cards)), ()


def _lift_from_deck(layout: TableState, purpose: str) -> Outcome:
    if not layout.is_shuffled:
        raise Refusal(f"The deck is not shuffled. Shuffle before you {purpose}.")
    if not layout.deck:
        raise Refusal("The deck is empty.")
    return replace(layout, deck=layout.deck[:-1]), layout.deck[-1:]


def _lift_from_hand(layout: TableState, move: Move) -> TableState:
    hand, chosen = layout.hand(move.seat), set(move.cards)
    if not chosen:
        raise Refusal(f"Choose the cards to {move.kind} first.")
    if len(chosen) < len(move.cards):
        raise Refusal("A card can be chosen only once.")
    if not chosen.issubset(hand):
        raise Refusal(f"You can only {move.kind} cards that are in your hand.")
    kept = tuple(card for card in hand if card not in chosen)
    return replace(layout.with_hand(move.seat, kept), shown=layout.shown - chosen)


def _add_to_hand(layout: TableState, seat: int, cards: Cards) -> TableState:
    return layout.with_hand(seat, layout.hand(seat) + cards)


def _hand_with_cards(layout: TableState, seat: int) -> Cards:
    if not (hand := layout.hand(seat)):
        raise Refusal("There are no cards in your hand.")
    return hand


_MAKERS: dict[MoveKind, Callable[[TableState, Move], Outcome]] = {
    MoveKind.DRAW: _draw,
    MoveKind.PLAY: _play,
    MoveKind.TAKE: _take_from_pile,
    MoveKind.GATHER: _take_from_pile,
    MoveKind.PASS: _pass,
    MoveKind.SHOW: _show,
    MoveKind.HIDE: _hide,
    MoveKind.SORT_BY_SUIT: _sort,
    MoveKind.SORT_BY_RANK: _sort,
    MoveKind.TURN_UP: _turn_up,
}
