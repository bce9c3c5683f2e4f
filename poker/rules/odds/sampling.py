"""Estimated odds, from random deals. The same question always gets the same ones."""

import hashlib
from collections.abc import Iterator, Sequence
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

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
# Ranges that clash too often for this many tries to give the samples are dealt a seat at a time.
MAX_TRIES = 100 * SAMPLES
# So many tries show how often they clash.
FIRST_TRIES = 10 * DEALS_AT_A_TIME
# Deals that grew from fewer beginnings than this are too alike for the margin.
MIN_BEGINNINGS = SAMPLES // 15
TOO_TIGHT = (
    "These ranges need the same cards so often that they cannot be dealt together, or "
    "too seldom for an estimate. Take a hand away, or change a range."
)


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
            rest = _deal_seat_by_seat(generator, parts)[:, :, found:]
            yield from np.array_split(rest, SAMPLES // DEALS_AT_A_TIME, axis=2)
            return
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
    return _as_hands(parts, drawn)


def _deal_seat_by_seat(generator: np.random.Generator, parts: list[Deals]) -> Codes:
    """SAMPLES deals, by sequential Monte Carlo.

    Every deal so far tries equally many hands for the next seat, and the fits go on. So a deal
    that leaves more room goes on more often, just as it would survive more tries at a whole deal.
    """
    first, *others = parts
    drawn = [generator.integers(len(first), size=SAMPLES, dtype=np.int32)]
    cards, beginnings, tries = first.cards.take(drawn[0]), np.arange(SAMPLES), 0
    for part in others:
        parents: list[NDArray[np.intp]] = []
        hands = []
        while sum(map(len, parents)) < SAMPLES:
            if (tries := tries + SAMPLES) > MAX_TRIES:
                raise InvalidHand(TOO_TIGHT)
            new = generator.integers(len(part), size=SAMPLES, dtype=np.int32)
            parents.append(np.flatnonzero(cards & part.cards.take(new) == 0))
            hands.append(new.take(parents[-1]))
        kept = generator.permutation(sum(map(len, parents)))[:SAMPLES]
        parent = np.concatenate(parents).take(kept)
        drawn = [*(each.take(parent) for each in drawn), np.concatenate(hands).take(kept)]
        cards, beginnings = cards.take(parent) | part.cards.take(drawn[-1]), beginnings.take(parent)
    if SAMPLES**2 / np.square(np.bincount(beginnings)).sum() < MIN_BEGINNINGS:
        raise InvalidHand(TOO_TIGHT)
    return _as_hands(parts, drawn)


def _as_hands(parts: list[Deals], drawn: Sequence[NDArray[np.integer]]) -> Codes:
    hands = [part.hands.take(each, axis=0) for part, each in zip(parts, drawn, strict=True)]
    return np.ascontiguousarray(np.hstack(hands).T)


def _seed(question: Question) -> int:
    """A number that depends on what is asked, and not on how it was spelled."""
    hands = [question.possible_hands(seat) for seat in range(len(question.holdings))]
    asked = repr((hands, sorted(question.board), sorted(question.dead)))
    return int.from_bytes(hashlib.sha256(asked.encode()).digest())
