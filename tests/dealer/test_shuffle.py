import math
import random
from collections import Counter
from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer.rules import shuffling
from dealer.rules.decks import USUAL_DECK, DeckKind
from dealer.rules.shuffling import Seed, reshuffled, shuffled_deck
from tests.dealer import plain_checker
from tests.dealer.positions import ALL_DECKS

seeds = st.binary(min_size=32, max_size=32).map(Seed)
words = st.lists(st.text(max_size=12), max_size=3)
PLACE = {card: place for place, card in enumerate(USUAL_DECK.cards)}

# Chi-squared values that chance passes once in a thousand times.
LIMIT_FOR_14_KINDS = 34.5
LIMIT_FOR_24_KINDS = 49.7
LIMIT_FOR_52_KINDS = 88.0


def is_allowed(places):
    return all(abs(one - other) != 1 for one, other in pairwise(places))


def chi_squared(counts, kinds):
    expected = counts.total() / len(kinds)
    return sum((counts[kind] - expected) ** 2 / expected for kind in kinds)


def real_shuffle(rng, size):
    return [PLACE[card] for card in shuffled_deck(Seed(rng.randbytes(32)))]


def shuffle_of_another_deck(rng, size):
    return [PLACE[card] for card in shuffled_deck(Seed(rng.randbytes(128)), deck=DeckKind(2))]


def mended_by_swapping(rng, size):
    places = rng.sample(range(size), size)
    while not is_allowed(places):
        bad = next(at for at in range(1, size) if abs(places[at] - places[at - 1]) == 1)
        other = rng.randrange(size)
        places[bad], places[other] = places[other], places[bad]
    return places


@given(seeds, words)
def test_a_checker_written_from_the_manual_gets_the_same_deck(seed, words):
    top_first = [str(card) for card in reversed(shuffled_deck(seed, words))]
    assert top_first == plain_checker.deck_from(seed.secret, words)


@given(seeds, words)
def test_a_checker_written_from_the_manual_gets_the_same_even_shuffle(seed, words):
    top_first = [str(card) for card in reversed(shuffled_deck(seed, words, even=True))]
    assert top_first == plain_checker.even_deck_from(seed.secret, words)


def test_the_even_shuffle_of_the_manuals_example_never_changes():
    deck = shuffled_deck(Seed(bytes(range(32))), ["good luck"], even=True)
    assert [str(card) for card in deck[:-6:-1]] == ["4S", "QS", "5H", "6S", "8D"]


def test_the_even_shuffle_gives_every_order_as_often_with_neighbours_or_without(monkeypatch):
    monkeypatch.setattr(DeckKind, "cards", USUAL_DECK.cards[:4])
    rng = random.Random(3)
    orders = Counter(shuffled_deck(Seed(rng.randbytes(32)), even=True) for _ in range(5000))
    assert chi_squared(orders, list(permutations(USUAL_DECK.cards))) < LIMIT_FOR_24_KINDS


def test_every_deck_is_shuffled_whole_with_no_two_in_sequence_as_the_manual_says():
    rng = random.Random(0)
    for kind in ALL_DECKS:
        fresh = plain_checker.fresh_deck(kind.packs, kind.jokers, kind.lowest.letter)
        assert [str(card.face) for card in kind.cards] == fresh
        seed = Seed(rng.randbytes(128)).for_deck(kind)
        deck = shuffled_deck(seed, ["café"], kind)
        places = [kind.cards.index(card) for card in deck]
        assert (sorted(places), is_allowed(places)) == (list(range(len(fresh))), True)
        top_first = [str(card.face) for card in reversed(deck)]
        assert top_first == plain_checker.deck_from(seed.secret, ["café"], fresh)


def test_every_deck_has_far_more_seeds_than_orders():
    for kind in ALL_DECKS:
        seeds = 256 ** len(Seed.random().for_deck(kind).secret)
        assert seeds > 2**30 * math.factorial(len(kind))


def test_every_byte_of_a_long_seed_counts_and_not_only_its_hash():
    two_packs, secret = DeckKind(packs=2), bytes(128)
    secrets = [secret[:at] + b"1" + secret[at + 1 :] for at in range(128)]
    secrets += [secret, Seed(secret).short.secret]
    assert len({shuffled_deck(Seed(each), deck=two_packs) for each in secrets}) == 130


@pytest.mark.parametrize(
    ("shuffle", "fair"),
    [(real_shuffle, True), (shuffle_of_another_deck, True), (mended_by_swapping, False)],
)
def test_every_allowed_order_is_equally_likely_unless_pairs_are_mended(monkeypatch, shuffle, fair):
    # Five cards have only 14 allowed orders, so each can be counted.
    monkeypatch.setattr(DeckKind, "cards", USUAL_DECK.cards[:5])
    allowed = list(filter(is_allowed, permutations(range(5))))
    rng = random.Random(1)
    counts = Counter(tuple(shuffle(rng, 5)) for _ in range(5000))
    assert set(counts) == set(allowed)
    assert (chi_squared(counts, allowed) < LIMIT_FOR_14_KINDS) == fair


def test_every_order_of_a_reshuffle_is_equally_likely():
    orders = Counter(reshuffled(Seed(bytes(32)), [], number, "abcd") for number in range(1, 5000))
    assert chi_squared(orders, list(permutations("abcd"))) < LIMIT_FOR_24_KINDS


def test_any_card_can_end_up_anywhere_in_a_whole_deck():
    rng = random.Random(2)
    decks = [real_shuffle(rng, 52) for _ in range(1000)]
    for depth in (0, 1, 25, 51):
        counts = Counter(deck[depth] for deck in decks)
        assert chi_squared(counts, range(52)) < LIMIT_FOR_52_KINDS
    assert any(abs(one - other) == 51 for deck in decks for one, other in pairwise(deck))


@pytest.mark.parametrize("bound", [2, 3, 51, 52, 86, 107, 108])
def test_the_256_bytes_favour_no_choice(bound):
    stream, counts = iter([*range(255, -1, -1)]), Counter()
    for _ in range(256 // bound * bound):
        counts[shuffling._choose_below(bound, stream)] += 1
    assert counts == dict.fromkeys(range(bound), 256 // bound)


def test_words_count_by_their_order_and_by_where_they_are_cut():
    lists = [[], [""], ["ab"], ["a", "b"], ["b", "a"], ["a\nb"]]
    assert len({shuffled_deck(Seed(bytes(32)), words) for words in lists}) == len(lists)


def test_a_seed_is_secret_and_owes_nothing_to_random():
    drawn = []
    for _ in range(2):
        random.seed(0)
        drawn.append(Seed.random())
    assert drawn[0] != drawn[1]
    assert repr(drawn[0]) == "Seed()"
