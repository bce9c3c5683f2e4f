"""What two cards are worth, by poker's own evaluator and odds."""

from collections.abc import Mapping

from dealer.rules.decks import Cards, spell
from poker.rules import Hand, Kind, calculate_odds
from tabletop.core.cards import Card


def faces(cards: Cards) -> list[Card]:
    return [Card(card.rank, card.suit) for card in cards]


def best_hand(own: Cards, board: Cards) -> Hand:
    return Hand.on_board(faces(own), faces(board), Kind.HOLDEM)


def best_five(own: Cards, board: Cards) -> Cards:
    five = best_hand(own, board).best_five
    return tuple(card for card in own + board if card.face in five)


def in_words(own: Cards, board: Cards) -> str:
    """The best hand so far, even before the flop."""
    if board:
        return best_hand(own, board).description
    low, high = sorted(card.rank for card in own)
    if low == high:
        return f"One pair, {high.plural}"
    return f"High card, {high.word} and {low.word}"


def equities(hands: Mapping[int, Cards], board: Cards) -> dict[int, float]:
    """Each seat's share, from 0 to 1. Folded and burnt cards count as unseen, which they are."""
    odds = calculate_odds([spell(hand) for hand in hands.values()], spell(board))
    return {seat: each.equity for seat, each in zip(hands, odds, strict=True)}
