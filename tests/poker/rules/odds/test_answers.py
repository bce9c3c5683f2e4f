import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from poker.rules import InvalidHand, calculate_odds
from poker.rules.odds import answers, sampling
from poker.rules.odds.deals import Deals, join_narrowest
from poker.rules.odds.drawing import draw_cards
from poker.rules.odds.ranges import read_range
from tests.poker.rules.odds import plain
from tests.poker.rules.plain import DECK, score_on_board


def figures(hands, board="", dead=""):
    found = calculate_odds(hands, board, dead)
    assert all(odds.exact and odds.margin == 0 for odds in found)
    return [(odds.wins, odds.ties, odds.boards, odds.equity) for odds in found]


@pytest.mark.parametrize(
    ("hands", "board", "dead", "boards", "wins", "ties", "equities"),
    [
        ("AhAd KsKc", "", "", 1_712_304, [1_388_072, 317_694], 6_538, [81.26, 18.74]),
        ("AhKh AdKd", "", "", 1_712_304, [122_556, 122_556], 1_467_192, [50, 50]),
        ("AhKh QsQc", "2h7hJc", "", 990, [539, 451], 0, [54.44, 45.56]),
        ("AhKh QsQc", "2h7hJc", "3h4h", 903, [452, 451], 0, [50.06, 49.94]),
        ("AsKd JhJc 8s7s", "Ts9d2s", "", 903, [163, 345, 395], 0, [18.05, 38.21, 43.74]),
        ("AsAhKsKh 9c8c7d6d", "", "", 1_086_008, [652_186, 433_822], 0, [60.05, 39.95]),
        ("2h2d AhAd 3c4c", "AsKsQsJsTs", "", 1, [0, 0, 0], 1, [33.33, 33.33, 33.33]),
    ],
)
def test_known_odds(hands, board, dead, boards, wins, ties, equities):
    found = figures(hands.split(), board, dead)
    assert [row[:3] for row in found] == [(won, ties, boards) for won in wins]
    assert [round(100 * row[3], 2) for row in found] == equities


@pytest.mark.parametrize("seed", range(24))
def test_counting_alike_boards_once_agrees_with_counting_every_board(seed):
    """Most of the deck is dead, so that brute force is quick."""
    rng = random.Random(seed)
    size, players = rng.choice([2, 4]), rng.randint(2, 5)
    deck = rng.sample(DECK, 52)
    if seed % 2:
        deck.sort(key=lambda card: card[1] in "HS", reverse=True)  # Many flushes.
    live, dead = deck[: size * players + 17], "".join(deck[size * players + 17 :])
    hands = ["".join(live[seat * size :][:size]) for seat in range(players)]
    assert figures(hands, dead=dead) == plain.count(hands, dead=dead)


@pytest.mark.parametrize(
    ("hands", "board", "dead"),
    [
        (["JsJh", "QQ+,AK"], "Ah7h2h", ""),
        (["AK", "AQs+,KK", "Ts9s"], "Ks8s2d7c", "Ad"),
        (["random", "AhKh"], "2h7hJc9s3d", ""),
        (["AKs", "QQ"], "", "".join(DECK[:32])),
        (["JsJh", "AKs"], "", "".join([*DECK[:27], "AH"])),
    ],
)
def test_every_way_to_deal_the_ranges_is_equally_likely(hands, board, dead):
    assert figures(hands, board, dead) == plain.count(hands, board, dead)


@pytest.mark.parametrize(
    ("hands", "equity"),
    [(["AsAh", "random"], 0.852), (["JsJh", "QQ+,AK"], 0.362), (["random"] * 10, 0.1)],
)
def test_what_is_slow_to_count_is_estimated(hands, equity):
    first, *others = calculate_odds(hands)
    assert not first.exact
    assert 0 < first.margin <= 0.002
    assert first.equity == pytest.approx(equity, abs=first.margin)
    assert first.equity + sum(odds.equity for odds in others) == pytest.approx(1)


@pytest.mark.parametrize(
    "hands", [["AA,KK,72s", "AhKd", "AK,KK"], ["random", "AA,KK", "AsKs"], ["QQ+", "AA,A2s", "AK"]]
)
def test_an_estimate_is_near_the_exact_odds_even_where_ranges_clash(hands, monkeypatch):
    exact = calculate_odds(hands, "Kc7d2s3h", "9c")
    monkeypatch.setattr(answers, "MAX_LISTED_DEALS", 0)
    for truth, estimate in zip(exact, calculate_odds(hands, "Kc7d2s3h", "9c"), strict=True):
        assert (truth.exact, estimate.exact) == (True, False)
        assert estimate.equity == pytest.approx(truth.equity, abs=1.5 * estimate.margin)


def test_an_estimate_depends_on_the_question_and_not_on_its_spelling():
    first, _ = calculate_odds(["JsJh", "QQ+,AK"], dead="2c 3c")
    again, _ = calculate_odds(["J♥ J♠", "aks, ako, qq-aa"], dead="3C2C")
    assert (first.wins, first.ties) == (again.wins, again.ties)


def test_drawn_cards_are_uniform_over_what_each_deal_has_left():
    lines = 48_000
    own = np.resize(np.array([3, 40], np.uint8), lines)
    left = {3, 10, 20, 40, 51}
    gone = random.Random(1).sample(sorted(set(range(52)) - left), 47)
    drawn = draw_cards(np.random.default_rng(1), 3, lines, [*gone, own])
    counts = Counter(zip(own.tolist(), *drawn.tolist(), strict=True))
    assert set(counts) == {deal for deal in permutations(left, 4) if deal[0] in (3, 40)}
    assert 880 < min(counts.values()) <= max(counts.values()) < 1120


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (["AH KH", "QS QC"], "2H 7H JC"),
        (["AS KD", "JH JC", "8S 7S"], "TS 9D 2S 3C"),
        (["AH 2D", "AS 4D"], "AC 9D 3S"),
        (["AH KH", "AD KD"], "2H 7H JC"),
        (["AH KH QD 4S", "2C 2D 5S 6C"], "2H 7H 9S"),
    ],
)
def test_outs_are_the_next_cards_that_put_a_hand_ahead_or_level(hands, board):
    def leaders(*more):
        scores = [score_on_board(hand.split(), [*board.split(), *more]) for hand in hands]
        return {seat for seat, score in enumerate(scores) if score == max(scores)}

    deck = set(DECK) - set(" ".join([*hands, board, "3H"]).split())
    for seat, odds in enumerate(calculate_odds(hands, board, dead="3H")):
        ahead = {card for card in deck if leaders(card) == {seat} != leaders()}
        level = {card for card in deck if seat in leaders(card) - leaders()} - ahead
        assert (set(map(str, odds.outs)), set(map(str, odds.outs_to_tie))) == (ahead, level)


def test_a_flush_draw_with_two_overcards_has_fifteen_outs():
    assert [len(odds.outs) for odds in calculate_odds(["AhKh", "QsQc"], "2h7hJc")] == [15, 0]


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        (["AA", "2c2d", "AA", "AA"], "Hands 1, 3 and 4 cannot be dealt together"),
        (["JJ+"] * 10, "cannot be dealt together, or too seldom for an estimate"),
    ],
)
def test_ranges_that_cannot_all_be_dealt_are_refused(hands, message):
    with pytest.raises(InvalidHand, match=message):
        calculate_odds(hands)


def test_ten_ordinary_ranges_share_the_pot_equally():
    answers = calculate_odds(["66+,A4s+,K8s+,Q9s+,J9s+,T9s,A9o+,KTo+,QTo+,JTo"] * 10)
    assert all(abs(odds.equity - 0.1) < 2 * odds.margin for odds in answers)
    assert answers[0].boards == sampling.SAMPLES


def test_dealing_a_seat_at_a_time_makes_every_deal_equally_likely():
    ranges = [read_range(text).hands for text in ("AA,KK", "AKs,QQ", "AQs,KK")]
    parts = [Deals.to_one_seat(seat, sorted(hands)) for seat, hands in enumerate(ranges)]
    [every_deal] = join_narrowest(parts, 10_000)
    drawn = sampling._deal_seat_by_seat(np.random.default_rng(1), parts).T
    _, counts = np.unique(drawn.reshape(len(drawn), -1).copy().view("V6"), return_counts=True)
    assert len(counts) == len(every_deal)
    assert 0.7 < counts.min() / counts.mean() < counts.max() / counts.mean() < 1.3
