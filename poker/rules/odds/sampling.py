"""Estimated odds, from random deals. The same question always gets the same ones."""

import hashlib
from collections.abc import Iterator
from math import ceil, sqrt

import numpy as np

from poker.rules.codes import Codes
from poker.rules.evaluation import score
from poker.rules.kinds import InvalidHand
from poker.rules.odds.deals import Deals
from poker.rules.odds.drawing import draw_cards
from poker.rules.odds.outcomes import Outcomes, count_outcomes
from poker.rules.odds.questions import Question

SAMPLES = 250_000
# Nineteen estimates in twenty are this near the truth, even of a 50% chance, which varies most.
MARGIN = 1.96 * sqrt(0.5 * 0.5 / SAMPLES)
DEALS_AT_A_TIME = 25_000
# Ranges that clash too often for this many tries to give the samples are refused.
MAX_TRIES = 100 * SAMPLES
# So many tries show how often they clash, so that the refusal comes early.
FIRST_TRIES = 10 * DEALS_AT_A_TIME


def sample(question: Question, parts: list[Deals]) -> Outcomes:
    """How SAMPLES random deals end. A seat that is in none of the parts gets any two cards."""
    generator = np.random.default_rng(_seed(question))
    seats = [seat for part in parts for seat in part.seats]
    open_seats = [seat for seat in range(len(question.holdings)) if seat not in seats]
    hand_size = question.variant.max_hand_size
    board = sorted(question.board)

    outcomes = np.zeros((len(question.holdings), len(question.holdings) + 1), np.int64)
    for hands in _random_deals(generator, parts):
        lines = hands.shape[2]
        gone = [*board, *sorted(question.dead), *hands.reshape(-1, lines)]
        wanted = question.cards_to_come + hand_size * len(open_seats)
        fresh = draw_cards(generator, wanted, lines, gone)
        to_board, to_open_seats = np.split(fresh, [question.cards_to_come])
        boards = np.vstack([np.array(board, np.uint8)[:, np.newaxis].repeat(lines, 1), to_board])
        hands = np.hstack([hands, to_open_seats.reshape(hand_size, -1, lines)])
        outcomes[seats + open_seats] += count_outcomes(score(question.variant, boards.T, hands.T))
    return outcomes


def _random_deals(generator: np.random.Generator, parts: list[Deals]) -> Iterator[Codes]:
    """SAMPLES deals in all, in arrays by (card, seat, deal)."""
    found = tries = 0
    while found < SAMPLES:
        if tries >= FIRST_TRIES and found * MAX_TRIES < tries * SAMPLES:
            raise InvalidHand(
                "These ranges need the same cards so often that they cannot be dealt together, or "
                "too seldom for an estimate. Take a hand away, or change a range."
            )
        hands = _try_dealing(generator, parts)[:, :, : SAMPLES - found]
        found, tries = found + hands.shape[2], tries + DEALS_AT_A_TIME
        if hands.shape[2]:
            yield hands


def _try_dealing(generator: np.random.Generator, parts: list[Deals]) -> Codes:
    """Draws from each part, and drops the deals that clash.

    Drawing again only for the seat that clashed would make some deals likelier than others.
    """
    first, *others = parts
    # The first part's deals take turns, in a random order. That varies less than free draws do.
    turns = generator.choice(len(first), min(len(first), DEALS_AT_A_TIME), replace=False)
    drawn = [np.tile(turns, ceil(DEALS_AT_A_TIME / len(turns)))[:DEALS_AT_A_TIME]]
    cards = first.cards.take(drawn[0])
    for part in others:
        new = generator.integers(len(part), size=len(cards))
        fits = np.flatnonzero(cards & part.cards.take(new) == 0)
        drawn = [each.take(fits) for each in (*drawn, new)]
        cards = cards.take(fits) | part.cards.take(drawn[-1])
    hands = [part.hands.take(each, axis=0) for part, each in zip(parts, drawn, strict=True)]
    return np.ascontiguousarray(np.hstack(hands).T)


def _seed(question: Question) -> int:
    """A number that depends on what is asked, and not on how it was spelled."""
    hands = [question.possible_hands(seat) for seat in range(len(question.holdings))]
    asked = repr((hands, sorted(question.board), sorted(question.dead)))
    return int.from_bytes(hashlib.sha256(asked.encode()).digest())
