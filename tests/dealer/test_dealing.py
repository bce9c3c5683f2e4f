import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer.rules import Dealer, Deck, Refusal, RoundRecord
from tests.dealer import plain_checker
from tests.sites import CHECKOUT

MANUAL = CHECKOUT / "docs" / "shuffle.md"
deals = st.integers(1, 52).flatmap(lambda n: st.tuples(st.just(n), st.integers(1, 52 // n)))


@pytest.fixture
def dealt():
    dealer = Dealer()
    dealer.shuffle_deck()
    dealer.deal_cards()
    return dealer


def refusal_of(step, dealer):
    before = repr((dealer.deck, dealer.players))
    with pytest.raises(Refusal) as caught:
        step(dealer)
    assert repr((dealer.deck, dealer.players)) == before
    return str(caught.value)


def test_a_fresh_deck_is_in_sequence_from_the_bottom_up():
    assert [str(card) for card in Deck().cards] == plain_checker.FRESH
    assert Dealer().deck == Deck()


def test_four_players_get_seven_cards_and_24_stay(dealt):
    assert [len(player.hand) for player in dealt.players] == [7, 7, 7, 7]
    assert len(dealt.deck) == 24


@given(deals)
def test_cards_go_out_one_at_a_time_in_seat_order(deal):
    dealer = Dealer(*deal)
    dealer.shuffle_deck()
    deck = list(dealer.deck.cards)
    dealer.deal_cards()
    for turn in range(deal[1]):
        for player in dealer.players:
            assert player.hand[turn] == deck.pop()
    assert dealer.deck.cards == deck


def test_an_unshuffled_deck_is_not_dealt():
    message = "The deck is not shuffled. Shuffle before you deal."
    assert refusal_of(Dealer.deal_cards, Dealer()) == message


def test_there_is_no_second_deal_while_players_have_cards(dealt):
    message = "The players already have cards. Return them before you deal again."
    assert refusal_of(Dealer.deal_cards, dealt) == message


def test_there_is_no_shuffle_while_players_have_cards(dealt):
    message = "The players still have cards. Return them before you shuffle."
    assert refusal_of(Dealer.shuffle_deck, dealt) == message


def test_returned_cards_make_a_whole_deck_that_is_not_shuffled(dealt):
    dealt.return_cards()
    assert dealt.deck == Deck()
    assert not any(player.hand for player in dealt.players)
    assert "not shuffled" in refusal_of(Dealer.deal_cards, dealt)


def test_returning_and_shuffling_allows_a_new_deal(dealt):
    first_hand = dealt.players[0].hand
    dealt.return_cards_and_shuffle()
    dealt.deal_cards()
    assert len(dealt.players[0].hand) == 7
    assert dealt.players[0].hand != first_hand


@pytest.mark.parametrize(
    ("players", "cards", "reason"),
    [(4, 14, "at most 13 each"), (53, 1, "52 players"), (0, 7, "one player"), (-1, -1, "one card")],
)
def test_a_deal_must_fit_the_deck(players, cards, reason):
    with pytest.raises(Refusal, match=reason):
        Dealer(players, cards)


@pytest.mark.parametrize(
    ("choices", "size", "top"),
    [
        ({"lowest": 7}, 32, "KD"),
        ({"lowest": "9"}, 24, "KD"),
        ({"decks": 2, "jokers": 4}, 108, "JK"),
    ],
)
def test_another_deck_is_dealt_and_returned_whole(choices, size, top):
    dealer = Dealer(cards=5, **choices)
    fresh = list(dealer.deck.cards)
    assert (len(fresh), str(fresh[0]), str(fresh[-1])) == (size, "AH", top)
    dealer.shuffle_deck()
    dealer.deal_cards()
    assert len(dealer.deck) == size - 20
    dealer.return_cards()
    assert dealer.deck.cards == fresh


def test_the_rules_and_the_command_need_no_django():
    code = "import sys, dealer.rules, dealer.command; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=CHECKOUT).returncode == 0


def test_the_records_in_the_manual_hold_for_both_checkers():
    texts = re.findall(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    records = [RoundRecord.from_json(text) for text in texts]
    assert [record.method[-1] for record in records] == ["1", "2"]
    for text, record in zip(texts, records, strict=True):
        assert plain_checker.holds(json.loads(text))
        assert (record.fault(), record.to_json()) == (None, text)
