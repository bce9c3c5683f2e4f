from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from dealer.rules import Refusal
from dealer.rules.decks import USUAL_DECK, read, spell
from dealer.rules.games import ANY_GAME
from dealer.rules.moves import Move, MoveKind
from dealer.rules.places import DECK, PILE, hand_of
from dealer.rules.playing import make_move
from dealer.rules.shuffling import Seed, shuffled_deck
from dealer.rules.state import TableState
from dealer.rules.visibility import SeenCards, Visibility

KINDS = [kind for kind in MoveKind if kind is not MoveKind.UNDO]


def layout(deck="2C 3C", one="KH 2S AH", two="9D", pile="5D 6D", shuffled=True):
    places = {DECK: deck, hand_of(1): one, hand_of(2): two, PILE: pile}
    places = {place: read(cards) for place, cards in places.items() if cards}
    return TableState(ANY_GAME, 2, places, is_shuffled=shuffled)


def after(start, kind, cards="", target=0):
    return make_move(start, Move(MoveKind(kind), 1, read(cards), target))[0]


@pytest.mark.parametrize(
    ("move", "changes"),
    [
        (["draw"], {"deck": "2C", "one": "KH 2S AH 3C"}),
        (["turn-up"], {"deck": "2C", "pile": "5D 6D 3C"}),
        (["play", "KH AH"], {"one": "2S", "pile": "5D 6D KH AH"}),
        (["pass", "2S", 2], {"one": "KH AH", "two": "9D 2S"}),
        (["take", "6D"], {"one": "KH 2S AH 6D", "pile": "5D"}),
        (["gather", "6D"], {"one": "KH 2S AH 5D 6D", "pile": ""}),
    ],
)
def test_each_move_puts_cards_where_it_says(move, changes):
    assert after(layout(), *move).places == layout(**changes).places


def test_a_hand_sorts_by_suit_or_by_rank():
    start = layout(one="AS 2D KH 2S 4C")
    assert spell(after(start, "sort-by-suit").hand(1)) == "2S AS KH 4C 2D"
    assert spell(after(start, "sort-by-rank").hand(1)) == "2S 2D 4C KH AS"


@pytest.mark.parametrize(
    ("start", "move", "message"),
    [
        (layout(deck=""), ["draw"], "The deck is empty"),
        (layout(deck=""), ["turn-up"], "The deck is empty"),
        (layout(shuffled=False), ["draw"], "Shuffle before you draw"),
        (layout(), ["play"], "Choose the cards to play"),
        (layout(), ["play", "KH 9D"], "only play cards that are in your hand"),
        (layout(), ["play", "KH KH"], "only once"),
        (layout(), ["pass", "KH", 1], "another seat"),
        (layout(), ["pass", "KH", 3], "no such seat"),
        (layout(), ["pass", "KH", -1], "no such seat"),
        (layout(pile=""), ["take"], "The pile is empty"),
        (layout(), ["take", "5D"], "The pile has changed"),
        (layout(), ["gather"], "The pile has changed"),
        (layout(one=""), ["show"], "no cards in your hand"),
    ],
)
def test_an_impossible_move_is_refused_with_its_cause(start, move, message):
    with pytest.raises(Refusal, match=message):
        after(start, *move)


def test_the_refusal_says_so_when_all_cards_that_are_out_lie_on_the_table():
    start = layout(one="", two="")
    with pytest.raises(Refusal, match=r"^There are cards on the table\. Return them before you d"):
        start.deal(1)
    with pytest.raises(Refusal, match=r"^There are still cards on the table\. Return them before"):
        start.shuffle(USUAL_DECK.cards)


def test_the_players_cards_are_the_first_reason_against_a_deal():
    with pytest.raises(Refusal, match="The players already have cards"):
        layout(shuffled=False).deal(1)


def test_a_card_drawn_after_showing_stays_hidden_even_in_its_place():
    start = after(after(after(layout(), "show"), "draw"), "sort-by-rank")
    assert Visibility(2).cards_at(hand_of(1), start) == SeenCards(read("2S KH AH"), backs=1)


@pytest.mark.parametrize("move", [["pass", "KH", 2], ["hide"]])
def test_passing_or_hiding_turns_a_shown_hand_face_down(move):
    end = after(after(layout(), "show"), *move)
    assert [Visibility().cards_at(hand_of(seat), end).faces for seat in (1, 2)] == [(), ()]


class AnyPlay(RuleBasedStateMachine):
    @initialize(players=st.integers(2, 13))
    def sit_down(self, players):
        self.layout = TableState.fresh(players).shuffle(shuffled_deck(Seed(bytes(32)))).deal(3)

    @rule(number=st.integers(0, 255), size=st.integers(0, 27), steps=st.integers(1, 7))
    def return_shuffle_or_deal(self, number, size, steps):
        with suppress(Refusal):
            if steps & 1:
                self.layout = self.layout.return_cards()
            if steps & 2:
                self.layout = self.layout.shuffle(shuffled_deck(Seed(bytes([number]) * 32)))
            if steps & 4:
                self.layout = self.layout.deal(size)

    @rule(rng=st.randoms(use_true_random=True))
    def make_every_kind_of_move(self, rng):
        seats = len(self.layout.hands)
        for kind in rng.sample(KINDS, len(KINDS)):
            seat = rng.randint(1, seats)
            likely = self.layout.pile[-1:] if kind in ("take", "gather") else self.layout.hand(seat)
            source = likely if likely and rng.random() < 0.8 else USUAL_DECK.cards
            cards = tuple(rng.choices(source, k=rng.randint(1, 3)))
            with suppress(Refusal):
                move = Move(kind, seat, cards, rng.randint(-1, seats + 1))
                self.layout, _ = make_move(self.layout, move)
            self.each_card_is_in_exactly_one_place()

    @invariant()
    def each_card_is_in_exactly_one_place(self):
        held = [card for hand in self.layout.hands for card in hand]
        cards = self.layout.all_cards
        assert len(cards) == 52
        assert set(cards) == set(USUAL_DECK.cards)
        assert self.layout.shown <= set(held)


TestAnyPlay = AnyPlay.TestCase
TestAnyPlay.settings = settings(max_examples=30, stateful_step_count=25)
