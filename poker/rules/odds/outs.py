"""Outs: the next cards that would put a hand ahead."""

import numpy as np

from poker.rules.codes import codes_from
from poker.rules.evaluation import places, score
from poker.rules.odds.deals import deck_without
from poker.rules.odds.questions import Question


def find_outs(question: Question) -> list[tuple[bytes, bytes]]:
    """For each hand, the cards that put it ahead alone, and those that bring it level from behind.

    There are none for a hand that is ahead already, nor with a range, before the flop or on the
    river.
    """
    known = [holding for holding in question.holdings if isinstance(holding, bytes)]
    if question.has_ranges or not question.board or not question.cards_to_come:
        return [(b"", b"")] * len(question.holdings)
    hands = codes_from(known, question.variant.max_hand_size)[np.newaxis]
    deck = deck_without(question.known_cards)[::-1]
    board = codes_from([question.board], len(question.board))
    next_boards = np.column_stack([board.repeat(len(deck), axis=0), deck])

    [leads_now] = places(score(question.variant, board, hands)) == 1
    leads_next = places(score(question.variant, next_boards, hands)) == 1
    alone_now = leads_now & (leads_now.sum() == 1)
    alone_next = leads_next & (leads_next.sum(axis=1, keepdims=True) == 1)
    ahead, level = alone_next & ~alone_now, leads_next & ~alone_next & ~leads_now
    return [
        (deck[ahead[:, seat]].tobytes(), deck[level[:, seat]].tobytes())
        for seat in range(len(known))
    ]
