"""The ways to give every player a hand of their range, with no card in two hands."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from poker.rules.codes import NO_CARD, Codes, codes_from

# A set of cards as one number, with a bit for each. Two sets clash if they share a bit.
CardSets = NDArray[np.uint64]

CARD_BITS = np.uint64(1) << np.arange(NO_CARD, dtype=np.uint64)


@dataclass(frozen=True)
class Deals:
    """A list of deals to some of the seats. ``hands`` has the shape (deals, seats, cards)."""

    seats: tuple[int, ...]
    hands: Codes
    cards: CardSets

    @classmethod
    def to_one_seat(cls, seat: int, hands: list[bytes]) -> Self:
        codes = codes_from(hands, len(hands[0]))
        return cls((seat,), codes[:, np.newaxis], card_sets(codes))

    def __len__(self) -> int:
        return len(self.hands)

    def join(self, other: Self) -> Self:
        """Each of these deals with each of the other's that does not clash with it."""
        ours, theirs = np.nonzero(self.cards[:, np.newaxis] & other.cards == 0)
        hands = np.hstack([self.hands[ours], other.hands[theirs]])
        return type(self)(self.seats + other.seats, hands, self.cards[ours] | other.cards[theirs])

    def in_seat_order(self) -> Codes:
        return self.hands[:, np.argsort(self.seats)]


def join_narrowest(parts: list[Deals], limit: int) -> list[Deals]:
    """The parts, of which the narrowest are joined in one while it has at most ``limit`` deals."""
    joined, *others = sorted(parts, key=len)
    while others and len(joined) * len(others[0]) <= limit:
        joined = joined.join(others.pop(0))
    return [joined, *others]


def card_sets(rows: Codes) -> CardSets:
    sets: CardSets = CARD_BITS.take(rows).sum(axis=1)
    return sets


def deck_without(cards: bytes) -> Codes:
    return np.array([code for code in range(NO_CARD) if code not in cards], np.uint8)
