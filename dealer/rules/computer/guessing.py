"""Deal the cards that a seat cannot see, in a way that fits what it has seen."""

from collections.abc import Mapping, Sequence
from random import Random

from dealer.rules.bits import each_of


def guess_hands(unseen: int, sizes: Sequence[int], lacks: Sequence[int], rng: Random) -> list[int]:
    """A hand of each size, with none of the cards that its holder is known to lack.

    Cards are bits, and the sizes add up to all that are unseen.
    """
    holders = {
        card: [at for at, size in enumerate(sizes) if size and not card & lacks[at]]
        for card in each_of(unseen)
    }
    while True:
        if hands := _try_to_deal(holders, sizes, rng):
            return hands


def _try_to_deal(
    holders: Mapping[int, list[int]], sizes: Sequence[int], rng: Random
) -> list[int] | None:
    """Cards that few can hold go first. Each goes to a free place, with all equally likely."""
    hands, room = [0] * len(sizes), list(sizes)
    for card in sorted(holders, key=lambda card: len(holders[card]) + rng.random()):
        places = [at for at in holders[card] for _ in range(room[at])]
        if not places:
            return None
        at = rng.choice(places)
        hands[at] |= card
        room[at] -= 1
    return hands
