"""Odds by brute force: every deal and every board, each scored on its own."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np

from poker.rules.evaluation import score
from poker.rules.odds.questions import Question


def count(hands, board="", dead=""):
    """Wins, ties, boards and equity for each hand."""
    question = Question.parse(hands, board, dead)
    choices = [[held] if isinstance(held, bytes) else held.hands for held in question.holdings]
    shares = [[] for _ in hands]
    for deal in product(*choices):
        gone = b"".join([*deal, question.board, question.dead])
        if len(set(gone)) < len(gone):
            continue
        endings = combinations(set(range(52)) - set(gone), question.cards_to_come)
        boards = np.array([[*question.board, *ending] for ending in endings], np.uint8)
        seats = np.array([list(map(list, deal))], np.uint8)
        for strengths in score(question.variant, boards, seats).tolist():
            best = max(strengths)
            for seat, strength in zip(shares, strengths, strict=True):
                seat.append(strengths.count(best) if strength == best else 0)
    return [_summary(seat) for seat in shares]


def _summary(sharers):
    pots = sum(Fraction(sharers.count(n), n) for n in range(1, 11))
    ties = len(sharers) - sharers.count(0) - sharers.count(1)
    return sharers.count(1), ties, len(sharers), float(pots / len(sharers))
