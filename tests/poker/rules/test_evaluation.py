import random

import numpy as np
import pytest

from poker.rules import Hand, InvalidHand, Kind, Showdown
from poker.rules.codes import NO_CARD, cards_of, codes_from
from poker.rules.evaluation import PLAIN_BATCH, best_fives, places, score
from poker.rules.showdowns import showdown_from_codes
from poker.rules.strengths import STRONGEST
from poker.rules.verdicts import explain_result
from tabletop.core.cards import Card
from tests.poker.rules import plain
from tests.poker.rules.plain import DECK

SEATS = 3
# Narrow decks make common what is rare: flushes, straight flushes, full houses and fours.
DECKS = {"whole": range(52), "two suits": range(0, 52, 2), "low": [*range(20), 48, 49, 50, 51]}


def random_deals(variant, deck, lines):
    """Boards and hands, with some seats empty and hands of every size that the variant allows."""
    rng = random.Random(1)
    boards, hands = [], []
    for _ in range(lines):
        cards = iter(rng.sample(deck, len(deck)))
        sizes = [rng.choice([0, *list(variant.hand_sizes) * 5]) for _ in range(SEATS)]
        boards.append(bytes(next(cards) for _ in range(variant.board_size)))
        hands += [bytes(next(cards) for _ in range(size)) for size in sizes]
    seats = codes_from(hands, variant.max_hand_size).reshape(lines, SEATS, -1)
    return codes_from(boards, variant.board_size), seats


def spelled(codes):
    return [DECK[code] for code in codes if code != NO_CARD]


def cards(text):
    return [Card.parse(word) for word in text.split()]


def showdown(line, labels=()):
    board, *hands = map(cards, line.replace("-", "").split("|"))
    kind = Kind.OMAHA if len(hands[-1]) == 4 else Kind.HOLDEM
    return Showdown.of(
        [Hand.on_board(hand, board, kind) if hand else None for hand in hands], labels
    )


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("kind", [Kind.SHOWDOWN, Kind.HOLDEM, Kind.OMAHA])
def test_the_plain_evaluator_agrees_on_every_seat(kind, deck):
    boards, hands = random_deals(kind.variant, DECKS[deck], PLAIN_BATCH // SEATS + 1)
    strengths = score(kind.variant, boards, hands)
    fives = best_fives(kind.variant, boards, hands)
    for line, seat in np.ndindex(strengths.shape):
        own, five = spelled(hands[line, seat]), spelled(fives[line, seat])
        if not own:
            assert (strengths[line, seat], five) == (0, [])
            continue
        assert plain.score(five) == plain.score_on_board(own, spelled(boards[line]))
        assert set(five) <= {*own, *spelled(boards[line])}
        assert strengths[line, seat] == Hand.of(cards_of(fives[line, seat])).strength


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("kind", [Kind.SHOWDOWN, Kind.HOLDEM, Kind.OMAHA])
def test_many_lines_at_once_score_as_a_few_at_a_time_do(kind, deck):
    boards, hands = random_deals(kind.variant, DECKS[deck], 3000)
    parts = zip(np.split(boards, 30), np.split(hands, 30), strict=True)
    few_at_a_time = np.concatenate([score(kind.variant, *part) for part in parts])
    assert (score(kind.variant, boards, hands) == few_at_a_time).all()


def test_hands_of_six_score_as_they_do_when_padded_to_seven():
    boards, hands = random_deals(Kind.SHOWDOWN.variant, DECKS["two suits"], 1000)
    padded = hands.copy()
    padded[:, :, 6] = NO_CARD
    variant = Kind.SHOWDOWN.variant
    assert (score(variant, boards, hands[:, :, :6]) == score(variant, boards, padded)).all()


@pytest.mark.parametrize("kind", Kind)
def test_no_lines_give_no_results(kind):
    boards, hands = random_deals(kind.variant, range(52), 1)
    assert score(kind.variant, boards[:0], hands[:0]).shape == (0, SEATS)
    assert best_fives(kind.variant, boards[:0], hands[:0]).shape == (0, SEATS, 5)


def test_tied_hands_share_a_place_and_an_empty_seat_has_none():
    strengths = np.array([[900, 0, 900, 5], [1, 2, 3, 4]], np.uint16)
    assert places(strengths).tolist() == [[1, 0, 1, 3], [4, 3, 2, 1]]


@pytest.mark.parametrize(
    ("line", "result", "reason"),
    [
        (
            "AS KS QS JS TS | 2H 2D | AH AD",
            "Tie: Royal Flush",
            "The board plays: it shows a royal flush, and nobody can better it.",
        ),
        (
            "KH KD 7S 7C 4D | JH 2D | AC 3S",
            "Player 2 wins: Two pair",
            "Both have two pair; the ace kicker beats the jack.",
        ),
        (
            "AH 2D 3S 4C 9H | 5D KC | 5H 6S",
            "Player 2 wins: Straight",
            "Both have a straight; six high beats five high.",
        ),
        (
            "2H 7H 9H JH 3S | AH KC QD 4S | 2C 2D 5S 6C",
            "Player 2 wins: Three of a kind",
            "Three of a kind beats high card.",
        ),
        (
            "9H 9D 9S 9C 3S | AH KC QD 4S | 2C 2D 5S 6C",
            "Player 2 wins: Full house",
            "A full house beats three of a kind.",
        ),
        (
            "2C 7D 9H JS 3S | AH AD | KC KD | 6S 6D",
            "Player 1 wins: One pair",
            "All have one pair; aces beat kings.",
        ),
        (
            "AC 7D 9H JS 3S | AH 7S | - | KC QD | AS 9D",
            "Player 4 wins: Two pair",
            "Player 1 and Player 4 both have two pair; nines beat sevens as the second pair.",
        ),
        (
            "AH 9H 4H KS 3C | QH 2H | JH TH",
            "Player 1 wins: Flush",
            "Both have a flush; the queen beats the jack as the second card.",
        ),
        (
            "9H 9D 9S 4C 2D | 6H 6D | 5H 5D",
            "Player 1 wins: Full house",
            "Both have a full house; sixes beat fives as the pair.",
        ),
        (
            "AH 9D 7S 4C 2D | AD KH | AS KD",
            "Tie: One pair",
            "Both have one pair of the same ranks, and tie.",
        ),
        (
            "AH 9D 7S 4C 2D | AD KH | AC QC | AS KD",
            "Tie: One pair (Player 1, Player 3)",
            "Player 1 and Player 3 both have one pair of the same ranks, and tie. "
            "Player 2 has one pair too, but the king kicker beats the queen.",
        ),
        ("2C 7D 9H JS 3S | 8S TD", "Straight", ""),
    ],
)
def test_a_showdown_says_who_won_and_why(line, result, reason):
    assert (showdown(line).result, showdown(line).reason) == (result, reason)
    assert str(showdown(line)) == line


def test_each_strength_can_be_told_from_the_next_in_words():
    for strength in range(1, STRONGEST):
        reason = explain_result(["A", "B"], [strength, strength + 1], board_plays=False)
        assert " beat" in reason


def test_an_empty_seat_keeps_its_number_and_has_no_hand():
    three = showdown("2C 7D 9H JS 3S | - | AH AD | KC QC | - | 8S TD", ["Ann", "Bo"])
    assert three.players == ("Bo", "Player 3", "Player 5")
    assert (three.positions, three.places) == ((1, 2, 4), (2, 3, 1))


def test_an_omaha_hand_plays_two_of_its_own_cards():
    [hand] = showdown("AH KH QH JH 2S | TH 2C 2D 7S").hands
    assert hand.best_five == tuple(cards("AH KH 2S 2C 2D"))
    assert hand.unused == tuple(cards("TH 7S"))


def test_a_scored_row_gives_the_same_showdown_as_its_cards():
    expected = showdown("2C 7D 9H JS 3S | - | AH AD")
    board, hand = (bytes(map(DECK.index, text.split())) for text in ("2C 7D 9H JS 3S", "AH AD"))
    strengths = [0, expected.best.strength]
    built = showdown_from_codes(Kind.HOLDEM.variant, board, [b"", hand], strengths)
    assert (str(built), built.best.best_five) == (str(expected), expected.best.best_five)


@pytest.mark.parametrize(
    ("hand", "board", "message"),
    [
        ("AH AD", "AH 2C 3C", "ace of hearts"),
        ("AH", "2C 3C 4C", "not Hold'em"),
        ("AH AD", "", "not"),
    ],
)
def test_a_hand_on_a_board_is_checked(hand, board, message):
    with pytest.raises(InvalidHand, match=message):
        Hand.on_board(cards(hand), cards(board), Kind.HOLDEM)
