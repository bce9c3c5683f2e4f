"""The shuffle that anyone can check. docs/dealer.md gives it step by step.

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
"""Names the record of any other round. It begins with the same shuffle, of any deck."""
SEED_BYTES = 32

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Seed:
    """The secret behind one shuffle."""

    secret: bytes = field(repr=False)

    @classmethod
    def random(cls) -> Self:
        return cls(secrets.token_bytes(SEED_BYTES))

    @classmethod
    def from_hex(cls, digits: str) -> Self:
        return cls(bytes.fromhex(digits))

    @property
    def hex(self) -> str:
        return self.secret.hex()

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.secret).hexdigest()


def shuffled_deck(seed: Seed, words: Sequence[str] = (), deck: DeckKind = USUAL_DECK) -> Cards:
    """The order that this seed and these words give.

    An order with two cards in sequence is thrown away whole: mending it would favour some orders.
    """
    stream, fresh = _keyed_stream(seed, [METHOD, *words]), deck.cards
    while True:
        places = _fisher_yates(len(fresh), stream)
        if all(abs(one - other) != 1 for one, other in pairwise(places)):
            return tuple(fresh[place] for place in places)


def reshuffled(seed: Seed, words: Sequence[str], number: int, cards: Sequence[T]) -> tuple[T, ...]:
    """A round's reshuffle of this number, counted from 1.

    Any order may come up, since two or three cards cannot be kept apart.
    """
    stream = _keyed_stream(seed, [SECOND_METHOD, str(number), *words])
    return tuple(cards[place] for place in _fisher_yates(len(cards), stream))


def _keyed_stream(seed: Seed, texts: Sequence[str]) -> Iterator[int]:
    """Endless bytes, from HMAC-SHA-256 in counter mode."""
    # With each length before it, no two lists of texts make the same message.
    parts = [text.encode() for text in texts]
    message = b"".join(len(part).to_bytes(4, "big") + part for part in parts)
    for counter in count():
        yield from hmac.digest(seed.secret, message + counter.to_bytes(4, "big"), "sha256")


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
