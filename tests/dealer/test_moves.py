"""What each move does to the cards, the turn marker and what can be seen."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealer.rules import Refusal
from dealer.rules.decks import USUAL_DECK, read, spell
from dealer.rules.games import GAMES
from dealer.rules.moves import UNDOABLE, MoveKind
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.places import DISCARDS, TRICK, Place, PlaceKind, hand_of, waiting_for
from dealer.rules.playing import is_possible, make_move
from dealer.rules.shuffling import Seed
from dealer.rules.state import TableState
from dealer.rules.undoing import let_someone_see, undone
from dealer.rules.visibility import SeenCards, Visibility
from tests.dealer.positions import after, all_cards, drawn, games, position, random_move

START = {
    "deck": "4C 3C 2C",
    "hand_1": "KH 2S AH",
    "hand_2": "9D",
    "pile": "5D 6D",
    "group_2_1": "7S 8S 9S",
}


@pytest.mark.parametrize(
    ("kind", "how", "changes"),
    [
        ("draw", {}, {"deck": "4C 3C", "hand_1": "KH 2S AH 2C"}),
        ("turn-up", {}, {"deck": "4C 3C", "pile": "5D 6D 2C"}),
        ("burn", {}, {"deck": "4C 3C", "discards": "2C"}),
        ("to-board", {"number": 1}, {"deck": "4C 3C", "board": "2C"}),
        ("to-board", {"number": 3}, {"deck": "", "board": "2C 3C 4C"}),
        ("deal-more", {"target": 3}, {"deck": "4C 3C", "hand_3": "2C"}),
        ("deal-more", {}, {"deck": "4C", "hand_1": "KH 2S AH 2C", "hand_2": "9D 3C"}),
        ("play", {"cards": "KH AH"}, {"hand_1": "2S", "pile": "5D 6D KH AH"}),
        ("pass", {"cards": "2S", "target": 2}, {"hand_1": "KH AH", "hand_2": "9D 2S"}),
        ("take", {"cards": "6D"}, {"hand_1": "KH 2S AH 6D", "pile": "5D"}),
        ("gather", {"cards": "6D"}, {"hand_1": "KH 2S AH 5D 6D", "pile": ""}),
        ("lay-down", {"cards": "KH AH"}, {"hand_1": "2S", "group_1_2": "KH AH"}),
        ("add-to", {"cards": "2S", "number": 1}, {"hand_1": "KH AH", "group_2_1": "7S 8S 9S 2S"}),
        ("pick-up", {"cards": "8S"}, {"hand_1": "KH 2S AH 8S", "group_2_1": "7S 9S"}),
        ("discard", {"cards": "2S"}, {"hand_1": "KH AH", "discards": "2S"}),
        ("fold", {}, {"hand_1": "", "discards": "KH 2S AH"}),
        ("reshuffle", {"cards": "5D"}, {"deck": "5D 4C 3C 2C", "pile": "6D"}),
        ("move-left", {"cards": "KH AH"}, {"hand_1": "KH AH 2S"}),
        ("move-right", {"cards": "KH"}, {"hand_1": "2S KH AH"}),
        ("arrange", {"cards": "AH KH"}, {"hand_1": "AH KH 2S"}),
    ],
)
def test_each_move_puts_cards_where_it_says(kind, how, changes):
    assert drawn(after(position(**START), kind, **how)) == drawn(position(**START | changes))


def test_a_hand_sorts_by_suit_or_by_rank_with_jokers_last():
    start = position(hand_1="JK AS 2D KH 2S 4C")
    assert spell(after(start, "sort-by-suit").hand(1)) == "2S AS KH 4C 2D JK"
    assert spell(after(start, "sort-by-rank").hand(1)) == "2S 2D 4C KH AS JK"


@pytest.mark.parametrize(
    ("changes", "kind", "how", "message"),
    [
        ({"deck": ""}, "draw", {}, "The deck is empty"),
        ({"deck": ""}, "turn-up", {}, "The deck is empty"),
        ({"deck": "2C"}, "to-board", {"number": 3}, "needs 3 cards, and the deck has 1"),
        ({"deck": "2C"}, "deal-more", {}, "needs 2 cards, and the deck has 1"),
        ({}, "to-board", {"number": 2}, "One card or three"),
        ({}, "play", {}, "Choose the cards to play"),
        ({}, "play", {"cards": "KH 9D"}, "only play cards that are in your hand"),
        ({}, "play", {"cards": "KH2"}, "only play cards that are in your hand"),
        ({}, "play", {"cards": "KH KH"}, "only once"),
        ({}, "pass", {"cards": "KH", "target": 1}, "another seat"),
        ({}, "pass", {"cards": "KH", "target": 4}, "no such seat"),
        ({}, "pass", {"cards": "KH", "target": -1}, "no such seat"),
        ({"pile": ""}, "take", {}, "The pile is empty"),
        ({}, "take", {"cards": "5D"}, "The pile has changed"),
        ({"pile": "6D 6D2"}, "take", {"cards": "6D"}, "The pile has changed"),
        ({}, "gather", {}, "The pile has changed"),
        ({}, "take-trick", {}, "no trick to take"),
        ({"trick": "2H 3H"}, "take-trick", {"cards": "2H"}, "The trick has changed"),
        ({}, "add-to", {"cards": "KH", "number": 2}, "not on the table"),
        ({}, "pick-up", {"cards": "9D"}, "That group has changed"),
        ({"group_1_2": "TS"}, "pick-up", {"cards": "9S TS"}, "one group at a time"),
        ({"pile": "5D"}, "reshuffle", {}, "no cards under the top"),
        ({"hand_1": ""}, "show", {}, "no cards in your hand"),
        ({"hand_1": ""}, "fold", {}, "no cards in your hand"),
        ({}, "give-turn", {"target": 1}, "already has the turn"),
        ({}, "who-won", {}, "No hand is shown"),
    ],
)
def test_an_impossible_move_is_refused_with_its_cause(changes, kind, how, message):
    with pytest.raises(Refusal, match=message):
        after(position(**START | changes), kind, **how)


def test_nothing_is_drawn_from_a_deck_that_is_not_shuffled():
    with pytest.raises(Refusal, match="Shuffle before you draw"):
        after(TableState.fresh(2), "draw")


def test_the_refusal_says_so_when_all_cards_that_are_out_lie_on_the_table():
    start = position(deck="2C", board="5D")
    with pytest.raises(Refusal, match=r"^There are cards on the table\. Return them before you d"):
        start.deal(1)
    with pytest.raises(Refusal, match=r"^There are still cards on the table\. Return them before"):
        start.shuffle(USUAL_DECK.cards)


def test_the_players_cards_are_the_first_reason_against_a_deal():
    with pytest.raises(Refusal, match="The players already have cards"):
        replace(position(**START), is_shuffled=False).deal(1)


# Who sees what


def test_a_card_drawn_after_showing_stays_hidden_even_in_its_place():
    state = after(after(after(position(**START), "show"), "draw"), "sort-by-rank")
    assert Visibility(2).cards_at(hand_of(1), state) == SeenCards(read("2S KH AH"), backs=1)


@pytest.mark.parametrize("kind", ["pass", "discard", "hide"])
def test_a_shown_hand_turns_face_down_when_a_card_leaves_it_face_down(kind):
    state = after(after(position(**START), "show"), kind, "KH", target=2)
    places = [hand_of(1), hand_of(2), DISCARDS]
    assert [Visibility().cards_at(place, state).faces for place in places] == [(), (), ()]


def test_in_hearts_passed_cards_wait_unseen_until_their_receiver_has_passed():
    state = position("hearts", hand_1="AH 2H", hand_2="KS 2S", hand_3="QD 2D")
    state = after(state, "pass", "AH", target=2)
    assert Visibility(2).cards_at(waiting_for(2), state) == SeenCards(backs=1)
    state = after(after(state, "pass", "KS", seat=2, target=3), "pass", "QD", seat=3, target=1)
    assert drawn(state) == {"hand_1": "2H QD", "hand_2": "2S AH", "hand_3": "2D KS"}


def test_only_the_last_trick_is_seen_until_no_hand_holds_a_card():
    state = position("hearts", won_1_1="2H 3H", won_2_2="4H 5H", hand_1="6H")

    def seen(state):
        tricks = state.places_of(PlaceKind.WON)
        return [spell(Visibility(1).cards_at(place, state).faces) for place in tricks]

    assert seen(state) == ["", "4H 5H"]
    assert seen(after(state, "play", "6H")) == ["2H 3H", "4H 5H"]


# The turn marker


def test_a_trick_knows_who_played_each_card_and_its_taker_gets_the_turn():
    state = position("hearts", hand_1="AH 2H", hand_2="KH", hand_3="QH")
    state = after(after(state, "play", "AH"), "play", "KH", seat=2)
    assert ([state.played_by[card] for card in state.at(TRICK)], state.turn) == ([1, 2], 3)
    state = after(state, "take-trick", "AH KH")
    assert (state.at(Place(PlaceKind.WON, 1, 1)), state.turn) == (read("AH KH"), 1)


def test_the_turn_passes_over_empty_and_folded_seats_and_refuses_nothing():
    state = position(seats=4, hand_1="AH 2H", hand_3="KH", hand_4="QH").with_seat_freed(2)
    state = after(after(state, "fold", seat=3), "play", "AH")
    assert state.turn == 4
    assert after(state, "fold", seat=4).turn == 1
    assert after(state, "play", "2H").pile == read("AH 2H")
    assert after(state, "give-turn", target=3).turn == 3


# Who won?


def showdown(board, *hands):
    state = position("holdem", board=board, **{f"hand_{n}": h for n, h in enumerate(hands, 1)})
    return after(after(after(state, "show"), "show", seat=2), "who-won")


def test_who_won_waits_for_every_hand_that_is_still_in_and_marks_the_winning_five():
    state = showdown("2H 7H 9H KC KD", "9S 3C", "AH 4H", "KH KS")
    assert [(hand.seat, hand.wins) for hand in state.showdown] == [(1, False), (2, False)]
    state = after(after(state, "fold", seat=3), "who-won")
    assert [(hand.seat, hand.wins) for hand in state.showdown] == [(1, False), (2, True)]
    assert set(state.showdown[1].best_five) == set(read("2H 7H 9H AH 4H"))


@pytest.mark.parametrize(
    ("board", "reason"), [("", "five to seven"), ("JK 5S 6S", "joker"), ("2C2 5S 6S", "twice")]
)
def test_who_won_refuses_what_is_no_poker_hand(board, reason):
    with pytest.raises(Refusal, match=reason):
        showdown(board, "2C 3D", "4C 4D")


# Any play


def test_undo_keeps_the_sorting_done_since():
    before = position(hand_1="KH 2S AH 3S")
    now = after(after(before, "play", "KH"), "sort-by-suit")
    assert drawn(undone(now, before)) == {"hand_1": "KH 2S 3S AH"}


@pytest.mark.parametrize(
    ("kind", "cards", "is_seen"),
    [("draw", "", True), ("play", "KH", True), ("take", "6D", False), ("burn", "", False)],
)
def test_it_is_known_whether_a_move_let_someone_see_a_card(kind, cards, is_seen):
    before = position(**START)
    assert let_someone_see(before, after(before, kind, cards)) == is_seen


@pytest.mark.parametrize(
    ("game", "players", "each", "left", "turned_up"),
    [
        ("crazy-eights", 2, 7, 37, 1),
        ("crazy-eights", 7, 5, 16, 1),
        ("go-fish", 3, 7, 31, 0),
        ("go-fish", 4, 5, 32, 0),
        ("gin-rummy", 2, 10, 31, 1),
        ("rummy", 6, 13, 29, 1),
        ("hearts", 4, 13, 0, 0),
        ("euchre", 4, 5, 3, 1),
        ("holdem", 10, 2, 32, 0),
    ],
)
def test_each_game_is_dealt_as_its_players_expect(game, players, each, left, turned_up):
    game = GAMES[game]
    game.refuse_unless_it_seats(players)
    state = TableState.fresh(players, game).shuffle(game.deck.cards).deal(game.cards_each(players))
    assert [len(hand) for hand in state.hands] == [each] * players
    assert (len(state.deck), len(state.pile)) == (left, turned_up)


@settings(max_examples=60)
@given(games, st.integers(2, 6), st.integers(0, 2**32))
def test_each_card_is_in_exactly_one_place_after_any_moves_and_undos(game, players, seed):
    rng = random.Random(seed)
    order = NextShuffle(Seed(rng.randbytes(128))).order_of(game.deck)
    state = TableState.fresh(players, game).shuffle(order)
    state, standing = state.deal(min(6, len(order) // (players + 1))), []
    for _ in range(150):
        move, before = random_move(rng, state), state
        if move.kind is not MoveKind.UNDO:
            with suppress(Refusal):
                state, _ = make_move(state, move)
            assert is_possible(before, move) == (state is not before)
        elif standing:
            state = undone(state, then := standing.pop())
            assert [set(hand) for hand in state.hands] == [set(hand) for hand in then.hands]
        if state is not before and move.kind in UNDOABLE:
            standing.append(before)
        assert Counter(all_cards(state)) == Counter(set(game.deck.cards))
        assert state.shown <= {card for hand in state.hands for card in hand}
