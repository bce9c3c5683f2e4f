"""The shuffle that anyone can check. docs/dealer.md gives it step by step.

Old records must keep verifying, so any change to the order that a seed gives needs a new METHOD.
"""

import hashlib
import hmac
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Self

from dealer.rules.decks import FRESH_DECK, Cards

METHOD = "tabletop-shuffle-1"
SEED_BYTES = 32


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


def shuffled_deck(seed: Seed, words: Sequence[str] = ()) -> Cards:
    """The order that this seed and these words give.

    An order with two cards in sequence is thrown away whole: mending it would favour some orders.
    """
    stream = _keyed_stream(seed, words)
    while True:
        places = _fisher_yates(stream)
        if all(abs(one - other) != 1 for one, other in pairwise(places)):
            return tuple(FRESH_DECK[place] for place in places)


def _keyed_stream(seed: Seed, words: Sequence[str]) -> Iterator[int]:
    """Endless bytes, from HMAC-SHA-256 in counter mode."""
    # With each length before it, no two lists of words make the same message.
    parts = [text.encode() for text in (METHOD, *words)]
    message = b"".join(len(part).to_bytes(4, "big") + part for part in parts)
    for counter in count():
        yield from hmac.digest(seed.secret, message + counter.to_bytes(4, "big"), "sha256")


def _fisher_yates(stream: Iterator[int]) -> list[int]:
    """The places of a fresh deck, in an order of which all are equally likely."""
    places = list(range(len(FRESH_DECK)))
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
