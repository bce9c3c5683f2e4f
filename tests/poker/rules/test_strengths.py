import random
from itertools import combinations_with_replacement

import numpy as np
import pytest

from poker.rules import Hand, HandName, InvalidHand, Kind, read
from poker.rules.chance import WAYS, name_chances, random_lines
from poker.rules.codes import CARDS
from poker.rules.evaluation import count_names, score
from poker.rules.samples import TEN_HANDS
from poker.rules.strengths import describe
from tabletop.core.cards import Card
from tests.poker.rules import plain
from tests.poker.rules.plain import DECK


def every_hand():
    hands = np.arange(52, dtype=np.uint8).reshape(-1, 1)
    for _ in range(4):
        longer = [np.insert(hands[hands[:, 0] > card], 0, card, axis=1) for card in range(52)]
        hands = np.concatenate(longer)
    return hands


def strengths_alone(hands):
    return score(Kind.BEST.variant, hands[:, :0], hands[:, np.newaxis]).ravel()


def one_hand_of_each_strength():
    for ranks in combinations_with_replacement("23456789TJQKA", 5):
        if len(set(ranks)) > 1:
            yield [rank + suit for rank, suit in zip(ranks, "HDSCH", strict=True)]
        if len(set(ranks)) == 5:
            yield [f"{rank}S" for rank in ranks]


def test_all_hands_give_the_known_counts():
    strengths = strengths_alone(every_hand())
    counts = (1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4)
    assert tuple(count_names(strengths)) == counts == WAYS[5]
    assert np.flatnonzero(np.bincount(strengths)).tolist() == list(range(1, 7463))


def test_the_plain_evaluator_agrees_on_the_order_and_name_of_every_strength():
    weakest_first = sorted(one_hand_of_each_strength(), key=plain.score)
    hands = [entry.hand for entry in read("\n".join(map(" ".join, weakest_first)))]
    assert [hand.strength for hand in hands] == list(range(1, 7463))
    assert [hand.name for hand in hands] == [plain.score(cards)[2] for cards in weakest_first]


@pytest.mark.parametrize("deck", [DECK, DECK[:16] + DECK[-4:], DECK[-24:]], ids=len)
def test_the_plain_evaluator_agrees_on_the_best_five(deck):
    rng = random.Random(len(deck))
    deals = [rng.sample(deck, rng.choice([5, 6, 7, 7])) for _ in range(400)]
    for cards, entry in zip(deals, read("\n".join(map(" ".join, deals)), Kind.BEST), strict=True):
        assert plain.score([str(card) for card in entry.hand.best_five]) == plain.best_score(cards)
        assert entry.hand.strength == Hand.of(entry.hand.best_five).strength


@pytest.mark.parametrize(
    ("cards", "description"),
    [
        ("TS JS QS KS AS", "Royal Flush, ten to ace"),
        ("Ah 2h 3h 4h 5h", "Straight flush, five high"),
        ("9H 9D 3S 9S 9C", "Four of a kind, nines, three kicker"),
        ("9C 6H 9S 9H 6S", "Full house, nines full of sixes"),
        ("AH 9H 7H 4H 2H", "Flush, ace, nine, seven, four and two"),
        ("AH 2D 3S 4S 5S", "Straight, five high"),
        ("2H 2D 2S KS QD", "Three of a kind, twos, king and queen kickers"),
        ("JH 2C JD 2H 4C", "Two pair, jacks and twos, four kicker"),
        ("2d 6s 6c 3d 10c", "One pair, sixes, ten, three and two kickers"),
        ("QH KD AS 2C 3H", "High card, ace, king, queen, three and two"),
        ("9h Ks 10s Jd Qc 6d 5c", "Straight, king high"),
        ("9c Th Jh Qh Kh 2h 3h", "Flush, king, queen, jack, ten and three"),
    ],
)
def test_a_hand_is_put_in_words(cards, description):
    assert Hand.parse(cards, best=True).description == description


def test_no_two_strengths_have_the_same_words():
    assert len({describe(strength) for strength in range(1, 7463)}) == 7462


def test_kickers_break_a_tie_and_suits_do_not():
    assert Hand.parse("JH JD 2C 2H 5C") > Hand.parse("JS JC 2D 2S 4C")
    assert Hand.parse("JH JD 2C 2H 4C") == Hand.parse("JS JC 2D 2S 4D")


def test_a_hand_made_of_cards_is_checked_too():
    with pytest.raises(InvalidHand, match="appears 5 times"):
        Hand.of([Card.parse("AH")] * 5)
    with pytest.raises(InvalidHand, match="6 cards"):
        Hand.of(CARDS[:6])


def test_the_samples_show_each_name_from_the_best_down():
    assert [sample.hand.name for sample in TEN_HANDS] == list(reversed(HandName))


def test_the_ways_to_deal_add_up():
    assert [sum(WAYS[size]) for size in (5, 6, 7)] == [2_598_960, 20_358_520, 133_784_560]


@pytest.mark.parametrize(("kind", "size"), [(Kind.FIVE, 5), (Kind.BEST, 6), (Kind.BEST, 7)])
def test_random_hands_come_as_often_as_chance_says(kind, size):
    count = 60_000
    words = b"".join(random_lines(count, kind, seed=1)).decode().split()
    code_of = {str(card): code for code, card in enumerate(CARDS)}
    codes = np.array([code_of[word] for word in words], np.uint8).reshape(count, -1)[:, :size]
    expected = count * np.array(list(name_chances(kind.variant, size, 1).values()))
    assert (abs(count_names(strengths_alone(codes)) - expected) < 4 * expected**0.5 + 1).all()


def test_a_showdown_is_won_by_a_high_card_only_if_both_hands_are_one():
    alone = name_chances(Kind.FIVE.variant, 5, 1)[HandName.HIGH_CARD]
    of_two = name_chances(Kind.SHOWDOWN.variant, 5, 2)[HandName.HIGH_CARD]
    assert of_two == pytest.approx(alone**2)


def test_no_chances_are_given_where_none_are_known():
    assert name_chances(Kind.HOLDEM.variant, 2, 1) == name_chances(Kind.BEST.variant, 7, 1)
    assert name_chances(Kind.HOLDEM.variant, 2, 2) is None
    assert name_chances(Kind.OMAHA.variant, 4, 1) is None


@pytest.mark.parametrize(("kind", "sizes"), [(Kind.HOLDEM, [5, 2, 2]), (Kind.OMAHA, [5, 4, 4])])
def test_a_random_line_has_a_board_and_two_hands_from_one_deck(kind, sizes):
    lines = b"".join(random_lines(50, kind, seed=1)).decode().splitlines()
    assert len(set(lines)) == 50
    for line in lines:
        assert [len(group.split()) for group in line.split(" | ")] == sizes
        assert len(set(line.split()) & set(DECK)) == sum(sizes)
