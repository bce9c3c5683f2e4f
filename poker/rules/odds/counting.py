"""Exact odds: every deal, with every way to finish the board."""

from math import comb

import numpy as np

from poker.rules.codes import Codes
from poker.rules.evaluation import score
from poker.rules.odds.boards import choices, distinct_boards
from poker.rules.odds.deals import Deals, card_sets, deck_without
from poker.rules.odds.outcomes import Outcomes, count_outcomes
from poker.rules.odds.questions import Question

# What counts as quick. Before the flop: deals that differ by more than a swap of suits.
MAX_DISTINCT_DEALS = 8
# From the flop on: hands to score, which is enough for one against any two cards on the flop.
MAX_HANDS_SCORED = 2_500_000
BOARDS_AT_A_TIME = 32_768


def count_exactly(question: Question, deals: Deals) -> Outcomes | None:
    """How every deal and board ends, or None if counting them would not be quick."""
    if question.board:
        return _from_the_flop_on(question, deals)
    return _before_the_flop(question, deals)


def _before_the_flop(question: Question, deals: Deals) -> Outcomes | None:
    alike: dict[tuple[tuple[bytes, ...], ...], list[Codes]] = {}
    for hands in deals.in_seat_order():
        groups = [*(hand.tobytes() for hand in hands), question.dead]
        alike.setdefault(_without_suit_names(groups), []).append(hands)
        if len(alike) > MAX_DISTINCT_DEALS:
            return None
    outcomes: Outcomes = np.sum(
        [len(group) * _every_board(question, group[0]) for group in alike.values()], axis=0
    )
    return outcomes


def _without_suit_names(groups: list[bytes]) -> tuple[tuple[bytes, ...], ...]:
    """Who holds which ranks of each suit. Two deals that only swap suits give the same."""
    suits = (
        tuple(bytes(code // 4 for code in group if code % 4 == suit) for group in groups)
        for suit in range(4)
    )
    return tuple(sorted(suits))


def _every_board(question: Question, hands: Codes) -> Outcomes:
    deck = deck_without(hands.tobytes() + question.dead)
    boards, weights = distinct_boards(question.variant, deck, hands)
    return count_outcomes(score(question.variant, boards, hands[np.newaxis]), weights)


def _from_the_flop_on(question: Question, deals: Deals) -> Outcomes | None:
    deck, seats = deck_without(question.known_cards), len(deals.seats)
    if len(deals) * comb(len(deck), question.cards_to_come) * seats > MAX_HANDS_SCORED:
        return None
    endings = choices(deck, question.cards_to_come)
    so_far = np.tile(np.frombuffer(question.board, np.uint8), (len(endings), 1))
    boards, ending_cards = np.hstack([so_far, endings]).T, card_sets(endings)
    hands = deals.in_seat_order().T

    outcomes = np.zeros((seats, seats + 1), np.int64)
    step = BOARDS_AT_A_TIME // len(endings)
    for start in range(0, len(deals), step):
        deal, board = np.nonzero(deals.cards[start : start + step, np.newaxis] & ending_cards == 0)
        some_boards, some_hands = boards.take(board, axis=1), hands.take(start + deal, axis=2)
        outcomes += count_outcomes(score(question.variant, some_boards.T, some_hands.T))
    return outcomes
