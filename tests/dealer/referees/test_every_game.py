"""What holds for every referee, on rounds of random play."""

import json
from dataclasses import replace
from functools import cache, reduce
from random import Random

import pytest

from dealer.rules import RoundRecord
from dealer.rules.computer import Level, choose, replies
from dealer.rules.decks import faces_of
from dealer.rules.places import hand_of
from dealer.rules.referees import REFEREES, from_json, referee
from dealer.rules.referees.words import with_names
from dealer.rules.state import TableState
from dealer.rules.visibility import Visibility
from tests.dealer.positions import all_cards
from tests.dealer.referees.games import dealt, points, random_round, refusal, shuffle

TABLES = [
    (name, players)
    for name, rules in REFEREES.items()
    for players in sorted({rules.game.min_seats, rules.game.max_seats})
]
NAMES = [f"Player {seat}" for seat in range(1, 11)]
pytestmark = pytest.mark.parametrize(("name", "players"), TABLES)


@cache
def played(name, players, seed=0):
    return list(random_round(dealt(name, players, seed), Random(seed)))


def some_turns(name, players, count=8):
    in_play = played(name, players)[:-1]
    return in_play[:: len(in_play) // count + 1]


def with_unseen_cards_mixed(game, seat, rng):
    """The same round for this seat: each card that it has never seen is swapped for another."""
    view = game.view(seat)
    seen = [*view.places.values(), *(t.cards for a in view.history for t in a.transfers)]
    known = {card for cards in seen for card in cards.faces}
    unseen = [str(card) for card in game.game.deck.cards if card not in known]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def swapped(value):
        if isinstance(value, dict):
            return {swapped(key): swapped(each) for key, each in value.items()}
        if isinstance(value, list):
            return [swapped(each) for each in value]
        if isinstance(value, str):
            return " ".join(swap.get(word, word) for word in value.split(" "))
        return value

    return replace(from_json(swapped(game.to_json())), shuffle=shuffle(99))


def test_every_round_ends_with_no_card_made_or_lost(name, players):
    for seed in range(4):
        *in_play, end = played(name, players, seed)
        for game in [*in_play, end]:
            assert sorted(all_cards(game.table), key=str) == sorted(game.game.deck.cards, key=str)
        assert all(game.to_act and game.scores == in_play[0].scores for game in in_play)
        assert not end.to_act


def test_the_transfers_alone_give_the_table_of_each_moment(name, players):
    games = played(name, players)
    moments = [moment for game in games for moment in game.moments]
    table = TableState.fresh(players, games[0].game)
    for action, moment in zip(games[-1].history, moments, strict=True):
        table = reduce(TableState.after, action.transfers, table)
        assert (moment.table.places, moment.table.shown) == (table.places, table.shown)
        assert all(fact.value for fact in moment.facts())


def test_the_computer_replies_until_a_person_is_to_act(name, players):
    game = dealt(name, players)
    for seat, action in replies(game, dict.fromkeys(range(1, players), Level.EASY)):
        assert seat != players
        game = game.after(seat, action)
    assert game.to_act in [(players,), ()]


def test_a_stored_game_is_the_same_game(name, players):
    for game in [
        REFEREES[name].new(players),
        *some_turns(name, players),
        played(name, players)[-1],
    ]:
        assert from_json(json.loads(json.dumps(game.to_json()))) == game


def test_a_round_has_a_record_that_can_be_checked(name, players):
    end = played(name, players)[-1]
    deck, hands = end.game.deck, [transfer.cards for transfer in end.history[0].transfers[1:]]
    seed = end.shuffle.seed.for_deck(deck)
    record = RoundRecord.of(
        seed, [], end.deck_order, hands, deck, end.reshuffles, even=end.shuffles_evenly
    )
    assert record.fault() is None
    assert (record.players, record.cards) == (players, end.game.cards_each(players))


def test_the_page_offers_just_the_cards_that_may_be_chosen(name, players):
    for game in some_turns(name, players):
        for seat in game.table.seats:
            offered = {card for offer in game.offers(seat) for card in offer.cards}
            assert offered == {card for card in game.hand(seat) if not game.why_not(seat, card)}
            shown = [card for group in game.sorted_hand(seat) for card in group.cards]
            assert sorted(shown, key=str) == sorted(game.hand(seat), key=str)


def test_following_a_hint_makes_its_action(name, players):
    for game in some_turns(name, players):
        action = game.actions(seat := game.to_act[0])[-1]
        hint = game.hint(seat, action)
        assert game.spell(hint.offer.words, hint.cards) == action


def test_no_action_is_told_with_a_card_that_was_not_seen(name, players):
    end = played(name, players)[-1]
    for action in end.history:
        seen = action.as_seen(Visibility(), end.table)
        sentence = with_names(end.describe(seen), NAMES)
        named = {face for face in faces_of(end.game.deck.cards) if face.name in sentence.lower()}
        assert named <= {card.face for each in seen.transfers for card in each.cards.faces}


def test_unseen_cards_change_nothing_that_a_seat_is_told(name, players):
    for game in some_turns(name, players, 4):
        seat = game.to_act[0]
        other = with_unseen_cards_mixed(game, seat, Random(1))
        assert other.view(seat) == game.view(seat)
        assert (other.facts(), other.prompt(seat)) == (game.facts(), game.prompt(seat))
        elsewhere = set(game.game.deck.cards) - set(game.hand(seat))
        assert len({refusal(game, f"play {card}") for card in elsewhere}) == 1


@pytest.mark.parametrize("level", Level)
def test_unseen_cards_never_change_the_computers_choice(name, players, level):
    turns, changed = some_turns(name, players, 4), 0
    for game in turns:
        seat = game.to_act[0]
        other = with_unseen_cards_mixed(game, seat, Random(2))
        changed += other.table.at(hand_of(game.left_of(seat))) != game.hand(game.left_of(seat))
        action = choose(game.view(seat), level)
        assert choose(other.view(seat), level) == action
        game.after(seat, action)
    assert changed


@pytest.mark.parametrize("text", ["", "dance", "play", "play 1H", "pass pass", "ask {0} Q", "\0"])
def test_nonsense_is_refused(name, players, text):
    for game in some_turns(name, players, 3):
        assert "{" not in refusal(game, text)


def test_nobody_acts_out_of_turn_or_after_the_end(name, players):
    *_, last, end = played(name, players)
    action = last.actions(last.to_act[0])[0]
    assert refusal(last, action, seat=last.left_of(last.to_act[0])) == "It is not your turn."
    assert refusal(last, action, seat=players + 1) == "There is no such seat at this table."
    assert refusal(end, action, seat=1) == "The round is over."


def test_a_round_that_goes_on_too_long_ends_with_no_score(name, players, monkeypatch):
    monkeypatch.setattr(referee, "MAX_ACTIONS", 1)
    game = dealt(name, players)
    game = game.after(game.to_act[0], game.actions(game.to_act[0])[-1])
    assert game.round_is_over
    assert not any(points(game))
