"""A slow evaluator, written from the rules alone, to check the fast one against."""

from collections import Counter
from itertools import combinations

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "HCSD"]
BY_SHAPE = {
    (4, 1): (7, "Four of a kind"),
    (3, 2): (6, "Full house"),
    (3, 1, 1): (3, "Three of a kind"),
    (2, 2, 1): (2, "Two pair"),
    (2, 1, 1, 1): (1, "One pair"),
    (1, 1, 1, 1, 1): (0, "High card"),
}


def score(cards):
    """For five cards such as "AH": the name's level, the ranks that break a tie, and the name."""
    counts = Counter("23456789TJQKA".index(card[0]) + 2 for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    is_run = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    is_flush = len({card[1] for card in cards}) == 1
    if is_run and is_flush:
        return 8, ranks, "Royal Flush" if ranks[0] == 14 else "Straight flush"
    if is_flush:
        return 5, ranks, "Flush"
    if is_run:
        return 4, ranks, "Straight"
    level, name = BY_SHAPE[tuple(counts[rank] for rank in ranks)]
    return level, ranks, name


def best_score(cards):
    return max(map(score, combinations(cards, 5)))


def score_on_board(hand, board):
    """A hand of four is Omaha, and plays exactly two of them."""
    if len(hand) != 4:
        return best_score([*board, *hand])
    return max(
        score(two + three) for two in combinations(hand, 2) for three in combinations(board, 3)
    )
