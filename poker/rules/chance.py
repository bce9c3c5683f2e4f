"""Random hands, and how often chance gives each name."""

from collections.abc import Iterator

import numpy as np

from poker.rules.codes import CARDS, repeats_a_card
from poker.rules.kinds import Kind
from poker.rules.strengths import NAMES, HandName
from poker.rules.variants import HAND_SIZE, Variant

LINES_AT_A_TIME = 20_000
SPELLINGS = np.array([str(card) for card in CARDS], "S2")
# Of all the ways to deal five, six or seven cards, how many make each name, weakest first.
WAYS = {
    5: (1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4),
    6: (6_612_900, 9_730_740, 2_532_816, 732_160, 361_620, 205_792, 165_984, 14_664, 1_656, 188),
    7: (23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848,
        37_260, 4_324),
}  # fmt: skip


def name_chances(variant: Variant, hand_size: int, players: int) -> dict[HandName, float] | None:
    """The chance that the best of so many hands has each name, or None if it is not known.

    Hands without a board are taken as independent, which one deck makes nearly true. Hands that
    share a board are far from it, and WAYS does not hold where some cards must be used.
    """
    if variant.must_use or (variant.has_board and players > 1):
        return None
    ways = np.array(WAYS[variant.board_size + hand_size])
    none_better = (ways.cumsum() / ways.sum()) ** players
    return dict(zip(NAMES, np.diff(none_better, prepend=0).tolist(), strict=True))


def random_lines(count: int, kind: Kind, seed: int | None = None) -> Iterator[bytes]:
    """A hand file of random lines, with two hands on each if the kind compares hands."""
    blank = np.frombuffer(_blank_line(kind.variant).encode(), np.uint8)
    is_card = blank == ord("?")
    shape = (LINES_AT_A_TIME, np.count_nonzero(is_card) // 2)
    generator = np.random.default_rng(seed)
    while count > 0:
        # Dropping every deal that repeats a card leaves all the others equally likely.
        deals = generator.integers(len(CARDS), size=shape, dtype=np.uint8)
        deals = deals[~repeats_a_card(deals)][:count]
        count -= len(deals)
        lines = np.tile(blank, (len(deals), 1))
        lines[:, is_card] = SPELLINGS.take(deals).view(np.uint8)
        yield lines.tobytes()


def _blank_line(variant: Variant) -> str:
    """A line with ``??`` for each card. Only a board needs the hands to be marked off."""
    if variant.has_board:
        groups = [variant.board_size, variant.max_hand_size, variant.max_hand_size]
    else:
        groups = [2 * HAND_SIZE if variant.has_players else variant.max_hand_size]
    return " | ".join(" ".join(["??"] * size) for size in groups) + "\n"
