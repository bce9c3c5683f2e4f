"""Go Fish. Easy asks at random. Hard remembers every question and answer, and asks where it is
most likely to be given cards."""

from collections import Counter
from math import prod
from random import Random

from dealer.rules.referees.go_fish import BOOK, Notes
from dealer.rules.referees.seat_view import SeatView
from dealer.rules.referees.words import RANKS

ANY_RANK = frozenset(RANKS)

Hand = list[frozenset[str]]
"""For each card, the ranks that it may be."""


def easy(view: SeatView[Notes], rng: Random) -> str:
    return rng.choice(view.actions)


def hard(view: SeatView[Notes], rng: Random) -> str:
    hands, mine = _recall(view), Counter(card.rank.letter for card in view.hand)
    del hands[view.seat]
    placed = mine + Counter(min(c) for hand in hands.values() for c in hand if len(c) == 1)
    placed.update(book.details[0] for book in view.done("book") for _ in range(BOOK))
    loose = {rank: BOOK - placed[rank] for rank in RANKS}

    def chance(card: frozenset[str], rank: str) -> float:
        if len(card) == 1 or rank not in card:
            return rank in card
        return loose[rank] / max(sum(loose[other] for other in card), 1)

    def merit(action: str) -> tuple[bool, float, float]:
        """A sure ask keeps the turn, so it is free. After that, a book is worth a long shot."""
        _, seat, rank = action.split()
        is_held = 1 - prod(1 - chance(card, rank) for card in hands[int(seat)])
        return is_held == 1, is_held * 3 ** mine[rank], rng.random()

    return max(view.actions, key=merit)


def _recall(view: SeatView[Notes]) -> dict[int, Hand]:
    """What the whole table knows of each hand."""
    hands = {seat: [ANY_RANK] * view.history[0].transfers[seat].cards.count for seat in view.seats}
    rank = ""
    for action in view.done("ask", "catch", "draw", "book"):
        hand, count = hands[action.seat], action.cards.count
        match action.verb, action.details:
            case "ask", [other, rank]:
                hands[int(other)] = _without(hands[int(other)], rank, count)
                hand[_likeliest(hand, rank)[0]] = frozenset([rank])
                hand += [frozenset([rank])] * count
            case "catch", _:
                hand.append(frozenset([rank]))
            case "book", [laid_down]:
                hands[action.seat] = _without(hand, laid_down, BOOK)
            case _:
                hand.append(ANY_RANK)
    return hands


def _likeliest(hand: Hand, rank: str) -> list[int]:
    """The places in a hand, starting with those most likely to hold this rank."""
    return sorted(range(len(hand)), key=lambda at: (rank not in hand[at], len(hand[at])))


def _without(hand: Hand, rank: str, count: int) -> Hand:
    """After it has given up all that it had of a rank."""
    return [hand[at] - {rank} or ANY_RANK - {rank} for at in _likeliest(hand, rank)[count:]]
