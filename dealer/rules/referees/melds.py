"""The melds of Gin Rummy, and the best way to arrange a hand in them. Cards are bits here."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from dealer.rules.bits import CARD, SUIT, each_of
from dealer.rules.decks import ace_low, pips
from tabletop.core.cards import Rank

PIPS = {bit: pips(card) for bit, card in CARD.items()}
_SUITS = [sorted(each_of(suit), key=lambda bit: ace_low(CARD[bit])) for suit in SUIT.values()]
_RANKS = [[bit for bit, card in CARD.items() if card.rank is rank] for rank in Rank]
RUNS = [sum(suit[low:end]) for suit in _SUITS for low in range(11) for end in range(low + 3, 14)]
SETS = [sum(cards) for rank in _RANKS for size in (3, 4) for cards in combinations(rank, size)]
MELDS = RUNS + SETS


class Arrangement(NamedTuple):
    deadwood: int
    """What the loose cards count."""
    loose: int
    melds: tuple[int, ...] = ()


def count(cards: int) -> int:
    return sum(PIPS[card] for card in each_of(cards))


def melds_in(cards: int, melds: Sequence[int] = MELDS) -> list[int]:
    return [meld for meld in melds if meld & cards == meld]


def arrangements(hand: int, melds: Sequence[int] = MELDS) -> list[Arrangement]:
    """Every way to make some of these melds, with no card in two."""
    found = [Arrangement(count(hand), hand)]
    for meld in melds_in(hand, melds):
        found += [
            Arrangement(deadwood - count(meld), loose - meld, (*made, meld))
            for deadwood, loose, made in found
            if meld & loose == meld
        ]
    return found


def best_arrangement(hand: int, melds: Sequence[int] = MELDS) -> Arrangement:
    """The least deadwood, in the fewest melds."""
    return min(arrangements(hand, melds), key=lambda each: (each.deadwood, len(each.melds)))


def lay_offs(melds: Sequence[int]) -> Iterator[int]:
    """Each group of cards that would make one of these melds into a longer one."""
    return (longer - meld for meld in melds for longer in MELDS if longer & meld == meld != longer)


def show_down(knocker: int, defender: int) -> tuple[Arrangement, Arrangement]:
    """The knocker has the least deadwood, and among equals what leaves the defender the most."""
    least = best_arrangement(knocker).deadwood
    replies = {
        own: best_arrangement(defender, [*MELDS, *lay_offs(own.melds if least else ())])
        for own in arrangements(knocker)
        if own.deadwood == least
    }
    own = max(replies, key=lambda own: (replies[own].deadwood, -len(own.melds)))
    return own, replies[own]
