import random

import pytest

from carrom.board import MAX_COINS, Arrangement, Coin, Colour, measures
from carrom.board.spots import nearest_free_spot
from tabletop.core.refusals import Refusal
from tests.carrom.board.positions import FAR_POCKET, arrangement_of, least_gap

WIDTH = 2 * measures.COIN_RADIUS


@pytest.mark.parametrize(("black", "red"), [(9, 1), (1, 0), (0, 1), (6, 0), (5, 3), (36, 1)])
def test_the_pack_is_tight_round_the_centre_with_reds_innermost(black, red):
    coins = Arrangement.start(black, red).coins
    assert [coin.id for coin in coins] == list(range(1, black + red + 1))
    assert [coin.colour for coin in coins] == [Colour.RED] * red + [Colour.BLACK] * black
    assert coins[0].point == 0
    assert least_gap({coin.id: coin.point for coin in coins}) > 0
    for count, coin in enumerate(coins[1:], start=1):
        assert min(abs(coin.point - inner.point) for inner in coins[:count]) < WIDTH + 0.1


def test_the_usual_pack_favours_neither_player():
    points = {coin.point for coin in Arrangement.start(9, 1).coins}
    assert {point.conjugate() for point in points} == points


@pytest.mark.parametrize(("black", "red"), [(0, 0), (MAX_COINS, 1), (-1, 3)])
def test_a_pack_that_cannot_be_laid_is_refused(black, red):
    with pytest.raises(Refusal, match="1 to 37 coins"):
        Arrangement.start(black, red)


def test_an_arrangement_is_stored_as_short_lists():
    assert arrangement_of(0j, 40.25 - 3j, reds=[1]).to_json() == [[1, 1, 0, 0], [2, 0, 40.25, -3]]


@pytest.mark.parametrize("seed", range(5))
def test_no_spot_on_a_fine_grid_is_nearer_than_the_nearest_free_spot(seed):
    rng = random.Random(seed)
    taken = [complex(rng.gauss(0, 30), rng.gauss(0, 30)) for _ in range(8)]
    spot = nearest_free_spot(0j, taken)
    grid = (complex(x, y) for x in range(-60, 61) for y in range(-60, 61))
    nearer = [point for point in grid if abs(point) < abs(spot) - 0.2]
    assert all(abs(spot - coin) >= WIDTH for coin in taken)
    assert not any(all(abs(point - coin) > WIDTH + 0.05 for coin in taken) for point in nearer)


def test_rounding_does_not_push_a_coin_into_its_neighbour():
    touching = complex(22.484, 22.489)
    arrangement = arrangement_of(0j).place(Coin(2, Colour.BLACK, 0, 0), touching)
    assert abs(arrangement.coins[1].point) >= WIDTH
    assert abs(arrangement.coins[1].point - touching) < 0.05


def test_rounding_does_not_push_a_coin_over_a_pocket():
    on_the_edge = FAR_POCKET + complex(-15.734, 15.734)
    spot = nearest_free_spot(on_the_edge, [])
    assert abs(spot - FAR_POCKET) >= measures.POCKET_RADIUS
    assert abs(spot - on_the_edge) < 0.05
