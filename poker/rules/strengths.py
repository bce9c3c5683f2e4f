"""The ten names and the 7,462 strengths, from 1 for 7-5-4-3-2 to the royal flush."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import StrEnum
from itertools import accumulate, combinations

from tabletop.core.cards import Rank

Ranks = tuple[Rank, ...]


class HandName(StrEnum):
    """The ten names, weakest first. To compare hands, compare the hands and not their names."""

    HIGH_CARD = "High card"
    ONE_PAIR = "One pair"
    TWO_PAIR = "Two pair"
    THREE_OF_A_KIND = "Three of a kind"
    STRAIGHT = "Straight"
    FLUSH = "Flush"
    FULL_HOUSE = "Full house"
    FOUR_OF_A_KIND = "Four of a kind"
    STRAIGHT_FLUSH = "Straight flush"
    ROYAL_FLUSH = "Royal Flush"


RANKS_FROM_ACE = tuple(reversed(Rank))
# The ten straights, best first. In the last, the ace is low.
RUNS = [(*RANKS_FROM_ACE, Rank.ACE)[top : top + 5] for top in range(10)]
# Five different ranks that make no straight.
UNCONNECTED: list[Ranks] = [
    ranks
    for ranks in combinations(RANKS_FROM_ACE, 5)
    if ranks[0] - ranks[4] != 4 and ranks[:2] != (Rank.ACE, Rank.FIVE)
]


def _with_kickers(*matched: Rank) -> Iterator[Ranks]:
    """The matched ranks, made up to five with each choice of other ranks, best first."""
    others = [rank for rank in RANKS_FROM_ACE if rank not in matched]
    return (matched + kickers for kickers in combinations(others, 5 - len(matched)))


def _of_a_kind(count: int) -> list[Ranks]:
    return [ranks for rank in RANKS_FROM_ACE for ranks in _with_kickers(*[rank] * count)]


# The ranks that make each name, strongest first, each in the order that breaks a tie.
RANKS_BY_NAME: dict[HandName, list[Ranks]] = {
    HandName.HIGH_CARD: UNCONNECTED,
    HandName.ONE_PAIR: _of_a_kind(2),
    HandName.TWO_PAIR: [
        ranks for a, b in combinations(RANKS_FROM_ACE, 2) for ranks in _with_kickers(a, a, b, b)
    ],
    HandName.THREE_OF_A_KIND: _of_a_kind(3),
    HandName.STRAIGHT: RUNS,
    HandName.FLUSH: UNCONNECTED,
    HandName.FULL_HOUSE: [
        (a, a, a, b, b) for a in RANKS_FROM_ACE for b in RANKS_FROM_ACE if a != b
    ],
    HandName.FOUR_OF_A_KIND: _of_a_kind(4),
    HandName.STRAIGHT_FLUSH: RUNS[1:],
    HandName.ROYAL_FLUSH: RUNS[:1],
}
FLUSH_NAMES = {HandName.FLUSH, HandName.STRAIGHT_FLUSH, HandName.ROYAL_FLUSH}

NAMES = tuple(HandName)
# The ranks of strength 1, of strength 2, and so on.
RANKS_BY_STRENGTH = [ranks for name in NAMES for ranks in reversed(RANKS_BY_NAME[name])]
# The greatest strength of each name.
TOP_STRENGTHS = list(accumulate(len(RANKS_BY_NAME[name]) for name in NAMES))
STRONGEST = TOP_STRENGTHS[-1]

# {0} to {4} are the five ranks in the order that breaks a tie, and {many} holds their plurals.
DESCRIPTIONS = {
    HandName.HIGH_CARD: "{0}, {1}, {2}, {3} and {4}",
    HandName.ONE_PAIR: "{many[0]}, {2}, {3} and {4} kickers",
    HandName.TWO_PAIR: "{many[0]} and {many[2]}, {4} kicker",
    HandName.THREE_OF_A_KIND: "{many[0]}, {3} and {4} kickers",
    HandName.STRAIGHT: "{0} high",
    HandName.FLUSH: "{0}, {1}, {2}, {3} and {4}",
    HandName.FULL_HOUSE: "{many[0]} full of {many[3]}",
    HandName.FOUR_OF_A_KIND: "{many[0]}, {4} kicker",
    HandName.STRAIGHT_FLUSH: "{0} high",
    HandName.ROYAL_FLUSH: "ten to ace",
}


def name_of(strength: int) -> HandName:
    return NAMES[bisect_left(TOP_STRENGTHS, strength)]


def describe(strength: int) -> str:
    """A strength in words. No two strengths have the same."""
    name = name_of(strength)
    ranks = RANKS_BY_STRENGTH[strength - 1]
    words, plurals = [rank.word for rank in ranks], [plural(rank) for rank in ranks]
    return f"{name}, {DESCRIPTIONS[name].format(*words, many=plurals)}"


def plural(rank: Rank) -> str:
    return "sixes" if rank is Rank.SIX else f"{rank.word}s"
