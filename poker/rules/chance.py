"""Random hands, and how often chance gives each name."""

from collections.abc import Iterator

import numpy as np

from poker.rules.codes import CARDS, repeats_a_card
from poker.rules.formats import write_cards
from poker.rules.kinds import HAND_SIZE, Kind
from poker.rules.strengths import NAMES, HandName

HANDS_AT_A_TIME = 20_000
# Of all the ways to deal five, six or seven cards, how many make each name, weakest first.
WAYS = {
    5: (1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4),
    6: (6_612_900, 9_730_740, 2_532_816, 732_160, 361_620, 205_792, 165_984, 14_664, 1_656, 188),
    7: (23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848,
        37_260, 4_324),
}  # fmt: skip


def chances(cards: int, kind: Kind) -> dict[HandName, float]:
    """The chance of each name on a line of this many cards.

    A showdown's hands are taken as independent, which one deck makes nearly true.
    """
    players = cards // HAND_SIZE if kind is Kind.SHOWDOWN else 1
    ways = np.array(WAYS[cards // players])
    none_better = (ways.cumsum() / ways.sum()) ** players
    return dict(zip(NAMES, np.diff(none_better, prepend=0).tolist(), strict=True))


def random_lines(count: int, kind: Kind, seed: int | None = None) -> Iterator[bytes]:
    """A hand file of random lines: five cards each, or seven, or a showdown of two hands."""
    width = {Kind.FIVE: HAND_SIZE, Kind.BEST: kind.most_cards, Kind.SHOWDOWN: 2 * HAND_SIZE}[kind]
    generator = np.random.default_rng(seed)
    while count > 0:
        # Dropping every deal that repeats a card leaves all the others equally likely.
        deals = generator.integers(len(CARDS), size=(HANDS_AT_A_TIME, width), dtype=np.uint8)
        deals = deals[~repeats_a_card(deals)][:count]
        count -= len(deals)
        yield write_cards(deals)
