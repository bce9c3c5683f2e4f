from random import Random

import pytest

from dealer.rules import CardGame, Refusal
from dealer.rules.referees.holdem.chips import Chips
from dealer.rules.referees.holdem.house_rules import MAX_CHIPS, HouseRules
from dealer.rules.referees.holdem.referee import Holdem
from tests.dealer.holdem.hands import hand, next_hand, random_hand, stacks
from tests.dealer.referees.games import after, shuffle


def with_the_second_seat_out(**choices):
    return after(hand(100, 50, 100, **choices), "fold", "raise 100", "call")


def test_the_button_and_the_blinds_pass_over_a_seat_that_is_out():
    game = next_hand(with_the_second_seat_out())
    assert (game.table.button, game.betting.blind_seats, game.hand(2)) == (1, (1, 3), ())


def test_the_last_with_chips_wins():
    game = after(hand(100, 100), "raise 100", "call")
    assert (game.winners, game.nets) == ((1,), {1: 100, 2: -100})
    with pytest.raises(Refusal, match="over"):
        game.next_round(shuffle())


def test_the_blinds_double_every_so_many_hands_up_to_a_limit():
    house = HouseRules.chosen(2, doubles_every=3)
    assert [house.blinds_in(number).big for number in (1, 3, 4, 7)] == [10, 10, 20, 40]
    assert MAX_CHIPS / 2 < house.blinds_in(10**6).big <= MAX_CHIPS
    assert next_hand(after(hand(100, 100, doubles_every=1), "fold")).betting.blinds == (10, 20)


def test_buying_in_again_needs_the_tables_leave_and_an_empty_stack():
    game = with_the_second_seat_out(buys_in_again=True).buy_in(2)
    assert (stacks(game), game.nets) == ([150, 50, 100], {1: 50, 2: -50, 3: 0})
    for refused in (game, with_the_second_seat_out()):
        with pytest.raises(Refusal, match="buy in again"):
            refused.buy_in(2)


def test_an_evening_with_buying_in_goes_on_until_it_is_ended():
    game = after(hand(100, 100, buys_in_again=True), "raise 100", "call")
    assert not game.winners
    with pytest.raises(Refusal, match="needs two players"):
        game.next_round(shuffle())
    assert game.buy_in(2).end_evening().winners == (1,)
    last_hand = next_hand(game.buy_in(2)).end_evening()
    assert (last_hand.winners, after(last_hand, "fold").winners) == ((), (1,))


def test_sitting_out_starts_with_the_next_hand():
    game = hand(100, 100, 100).sit_out(3)
    assert game.to_act == (3,)
    game = after(game, "fold", "fold")
    assert next_hand(game).table.dealt_in == {1, 2}
    assert next_hand(game.sit_out(3, is_out=False)).table.dealt_in == {1, 2, 3}


def test_a_seat_gets_its_chips_when_first_taken_and_keeps_them_when_left():
    game = after(next_hand(Holdem.new(4).seated(frozenset({1, 3}))), "fold")
    assert stacks(game) == [1005, 0, 995, 0]
    game = next_hand(game.seated(frozenset({1, 2})))
    assert (game.table.dealt_in, game.nets) == ({1, 2}, {1: 5, 2: 0, 3: -5})


def test_a_hand_that_is_called_off_lists_only_those_who_were_in_it():
    game = next_hand(Holdem.new(4).seated(frozenset({1, 3}))).abandon()
    assert [(score.seat, score.points) for score in game.result.scores] == [(1, 0), (3, 0)]


@pytest.mark.parametrize(
    "choices",
    [
        *({"stacks": stacks} for stacks in (0, 1.5, "10", [100], {1: 9, 2: 9}, MAX_CHIPS + 1)),
        *({"blinds": blinds} for blinds in (10, (10, 5), (0, 10), (1, 2, 4))),
        {"doubles_every": -1},
    ],
)
def test_wrong_stacks_and_blinds_are_refused(choices):
    with pytest.raises(Refusal, match=r"stack|blind"):
        CardGame.start("holdem", players=2, **choices)


def test_the_computer_plays_an_evening_to_its_end_from_python():
    game = CardGame.start("holdem", players=3, seed=1, stacks=[40, 60, 80], blinds=(10, 20))
    while not game.winners:
        if game.round_is_over:
            game = game.next_round()
        else:
            game = game.after(game.to_act[0], game.suggest(game.to_act[0]))
    assert game.scores[game.winners[0]] == 180


@pytest.mark.parametrize("players", [2, 3, 6, 10])
def test_every_hand_ends_with_no_chip_made_or_lost(players):
    rng = Random(players)
    for seed in range(15):
        chips = [rng.randint(1, rng.choice([12, 300])) for _ in range(players)]
        first = Holdem.new(players, stacks=chips).next_round(shuffle(seed))
        *in_play, end = random_hand(first, rng)
        for game in in_play:
            assert game.betting.total + sum(s.stack for s in game.betting.stakes) == sum(chips)
        assert (sum(end.totals), sum(end.nets.values())) == (sum(chips), 0)
        for seat, net in end.nets.items():
            most = sum(min(other, chips[seat - 1]) for other in chips)
            assert 0 <= chips[seat - 1] + net <= most


def test_the_history_alone_says_where_the_chips_lay():
    def chips(stakes):
        return [(s.seat, s.stack, s.bet, s.in_pot, s.has_folded) for s in stakes]

    for seed in range(5):
        first = Holdem.new(4, stacks=[30, 300, 90, 300]).next_round(shuffle(seed))
        for game in random_hand(first, Random(seed)):
            now = Chips.reached_by(game.view(1).history)
            assert chips(now.stakes.values()) == chips(game.betting.stakes)
