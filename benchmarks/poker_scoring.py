"""Check the scoring at full size: every seven-card hand, and random deals against phevaluator.

pip install phevaluator
python -m benchmarks.poker_scoring
"""

import argparse
import time
from collections.abc import Callable
from itertools import starmap

import numpy as np

from poker.rules import Kind
from poker.rules.chance import WAYS
from poker.rules.evaluation import NAME_INDEXES, score
from poker.rules.odds.boards import choices
from poker.rules.odds.drawing import draw_cards
from poker.rules.strengths import NAMES, STRONGEST

# Of the 7,462 strengths, only so many can be the best five of seven cards.
STRENGTHS_OF_SEVEN_CARDS = 4824
LINES_AT_A_TIME = 16_384


def check_every_seven_cards() -> str:
    """Each seven are scored once: their two highest cards as a hand, and the rest as its board."""
    start = time.process_time()
    boards = choices(np.arange(50, dtype=np.uint8), 5)
    counts = np.zeros(STRONGEST + 1, np.int64)
    for low in range(5, 51):
        hands = np.array([[[low, high] for high in range(low + 1, 52)]], np.uint8)
        below = boards[boards[:, -1] < low]
        for first in range(0, len(below), LINES_AT_A_TIME):
            strengths = score(Kind.HOLDEM.variant, below[first : first + LINES_AT_A_TIME], hands)
            counts += np.bincount(strengths.ravel("K"), minlength=len(counts))
    by_name = tuple(int(counts[index == NAME_INDEXES].sum()) for index in range(len(NAMES)))
    assert by_name == WAYS[7], f"The counts differ from the published ones: {by_name}"
    assert np.count_nonzero(counts) == STRENGTHS_OF_SEVEN_CARDS
    seconds = time.process_time() - start
    return f"all {counts.sum():,} seven-card hands have the published counts ({seconds:.1f} s)"


def check_against(evaluate: Callable[..., int], kind: Kind, hand_size: int, deals: int) -> str:
    """phevaluator numbers cards as we do but for the order of suits, and strengths in reverse."""
    board_size = kind.variant.board_size
    generator = np.random.default_rng(1)
    for first in range(0, deals, LINES_AT_A_TIME):
        lines = min(LINES_AT_A_TIME, deals - first)
        cards = draw_cards(generator, board_size + hand_size, lines).T
        ours = score(kind.variant, cards[:, :board_size], cards[:, np.newaxis, board_size:])
        theirs = np.fromiter(starmap(evaluate, cards.tolist()), np.uint16)
        assert (ours.ravel() == STRONGEST + 1 - theirs).all(), f"{kind.label}: a strength differs."
    return f"{kind.label}, {hand_size} cards: phevaluator agrees on {deals:,} random deals"


def main() -> None:
    from phevaluator import _pheval as peer

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=2_000_000)
    deals = parser.parse_args().deals
    print(check_against(peer.evaluate_6cards, Kind.BEST, 6, deals))
    print(check_against(peer.evaluate_7cards, Kind.BEST, 7, deals))
    print(check_against(peer.evaluate_7cards, Kind.HOLDEM, 2, deals))
    print(check_against(peer.evaluate_omaha_cards, Kind.OMAHA, 4, deals))
    print(check_every_seven_cards())


if __name__ == "__main__":
    main()
