"""``dealer.rules.CardGame``, as a program uses it."""

import pytest

from dealer.rules import Card, CardGame, Refusal


def to_the_end_of_the_round(game):
    while game.to_act:
        game = game.after(game.to_act[0], game.actions(game.to_act[0])[0])
    return game


def test_one_seed_always_gives_the_same_cards():
    hands = [CardGame.start("euchre", seed=seed).hand(1) for seed in (0, 0, 1, None, None)]
    assert (hands[0] == hands[1], len(set(hands))) == (True, 4)
    assert " ".join(map(str, hands[0])) == "TH QD AD 9D KH"
    assert all(isinstance(card, Card) for card in hands[0])


def test_an_action_leaves_the_game_as_it_was():
    game = CardGame.start("gin-rummy", seed=1)
    taken = game.after(1, "take")
    assert (len(game.hand(1)), taken.hand(1)[-1:], taken.face_up) == (10, game.face_up, ())


def test_the_next_round_has_new_cards_and_moves_the_button():
    first = CardGame.start("euchre", seed=1)
    with pytest.raises(Refusal, match="still in play"):
        first.next_round()
    end = to_the_end_of_the_round(first)
    assert (end.round_is_over, len(end.face_up), any(end.scores.values())) == (True, 4, True)
    second = end.next_round()
    assert (first.to_act, second.to_act, second.scores) == ((1,), (2,), end.scores)
    assert second.hand(1) != first.hand(1)


def test_a_game_of_go_fish_is_one_round():
    game = CardGame.start("go-fish", seed=1)
    while game.to_act:
        game = game.after(game.to_act[0], game.suggest(game.to_act[0]))
    assert (sum(game.scores.values()), len(game.winners)) == (13, 1)
    with pytest.raises(Refusal, match="The game is over"):
        game.next_round()


@pytest.mark.parametrize(
    ("name", "players", "why"), [("snap", 2, "no such game"), ("hearts", 3, "has 4 players")]
)
def test_a_game_that_cannot_be_played_is_refused(name, players, why):
    with pytest.raises(Refusal, match=why):
        CardGame.start(name, players)


def test_a_seat_that_is_not_to_act_has_no_actions_and_gets_no_suggestion():
    game = CardGame.start("euchre", seed=1)
    assert game.actions(2) == ()
    with pytest.raises(Refusal, match="not your turn"):
        game.suggest(2)
