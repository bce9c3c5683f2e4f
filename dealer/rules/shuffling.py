"""The shuffle that anyone can check. docs/shuffle.md gives it step by step.

Old records must keep verifying, so any change to the order that a seed gives needs a new method.
"""

import hashlib
import hmac
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Self, TypeVar

from dealer.rules.decks import USUAL_DECK, Cards, DeckKind

METHOD = "tabletop-shuffle-1"
"""Names the record of a round with the usual 52 cards and no reshuffle."""
SECOND_METHOD = "tabletop-shuffle-2"
"""Names the record of a round with another deck, or with a reshuffle."""
EVEN_METHOD = "tabletop-even-shuffle-1"
"""Names the record of a hand of hold'em, in which any order of the usual 52 cards may come up."""
SHORT_SEED_BYTES = 32
LONG_SEED_BYTES = 128
"""Two packs and four jokers have about 2**575 allowed orders, far more than short seeds reach."""
SHAKE_BLOCK_BYTES = 128

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Seed:
    """The secret behind one shuffle.

    The usual deck takes a short seed, which is the hash of a long one. Both have the same
    commitment, so a table can show it before its deck is chosen.
    """

    secret: bytes = field(repr=False)

    @classmethod
    def random(cls) -> Self:
        return cls(secrets.token_bytes(LONG_SEED_BYTES))

    @classmethod
    def from_hex(cls, digits: str) -> Self:
        return cls(bytes.fromhex(digits))

    @property
    def hex(self) -> str:
        return self.secret.hex()

    @property
    def is_long(self) -> bool:
        return len(self.secret) == LONG_SEED_BYTES

    @property
    def short(self) -> Self:
        return type(self)(hashlib.sha256(self.secret).digest()) if self.is_long else self

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.short.secret).hexdigest()

    def for_deck(self, deck: DeckKind) -> Self:
        return self.short if deck == USUAL_DECK else self


def shuffled_deck(
    seed: Seed, words: Sequence[str] = (), deck: DeckKind = USUAL_DECK, *, even: bool = False
) -> Cards:
    """The order that this seed and these words give.

    Unless the shuffle is ``even``, an order with two cards in sequence is thrown away whole:
    mending it would favour some orders.
    """
    if deck == USUAL_DECK:
        stream = _first_stream(seed, words, EVEN_METHOD if even else METHOD)
    elif even:
        raise ValueError("The even shuffle is only for the usual deck.")
    else:
        stream = _second_stream(seed, words, 0)
    fresh = deck.cards
    while True:
        places = _fisher_yates(len(fresh), stream)
        if even or all(abs(one - other) != 1 for one, other in pairwise(places)):
            return tuple(fresh[place] for place in places)


def reshuffled(seed: Seed, words: Sequence[str], number: int, cards: Sequence[T]) -> tuple[T, ...]:
    """A round's reshuffle of this number, counted from 1.

    Any order may come up, since two or three cards cannot be kept apart.
    """
    stream = _second_stream(seed, words, number)
    return tuple(cards[place] for place in _fisher_yates(len(cards), stream))


def _first_stream(seed: Seed, words: Sequence[str], method: str) -> Iterator[int]:
    """Endless bytes, from HMAC-SHA-256 in counter mode."""
    message = _joined([method, *words])
    for counter in count():
        yield from hmac.digest(seed.secret, message + counter.to_bytes(4, "big"), "sha256")


def _second_stream(seed: Seed, words: Sequence[str], number: int) -> Iterator[int]:
    """Endless bytes, from SHAKE-256. HMAC would first hash a long seed down to a short one."""
    start = seed.secret + _joined([SECOND_METHOD, str(number), *words])
    for counter in count():
        yield from hashlib.shake_256(start + counter.to_bytes(4, "big")).digest(SHAKE_BLOCK_BYTES)


def _joined(texts: Sequence[str]) -> bytes:
    """With each length before it, no two lists of texts make the same message."""
    parts = [text.encode() for text in texts]
    return b"".join(len(part).to_bytes(4, "big") + part for part in parts)


def _fisher_yates(size: int, stream: Iterator[int]) -> list[int]:
    """The numbers below ``size``, in an order of which all are equally likely."""
    places = list(range(size))
    for last in range(len(places) - 1, 0, -1):
        chosen = _choose_below(last + 1, stream)
        places[last], places[chosen] = places[chosen], places[last]
    return places


def _choose_below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of the bound would favour the low numbers.
    limit = 256 - 256 % bound
    while (byte := next(stream)) >= limit:
        pass
    return byte % bound
