"""The page of a game that is played on screen."""

import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from carrom.board import Arrangement, Coin, Colour
from carrom.models import Game, Opponent
from tests.carrom.factories import GameFactory, reloaded, shoot

LEGAL_SHOT = {"position": 1, "angle": 0, "power": 50}


@pytest.fixture
def otter(new_client):
    return new_client()


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"power": 101}, "The power must be a number from 0 to 100, not 101"),
        ({"position": -1.5}, "The position must be a number from -1 to 1, not -1.5"),
        ({"angle": "nan"}, "Angle: Enter a number"),
        ({"angle": "left"}, "Angle: Enter a number"),
        ({"position": 0}, "The striker would touch a coin at position 0."),
    ],
)
def test_an_impossible_shot_says_why_and_the_turn_can_still_be_played(otter, wrong, message):
    game = GameFactory(creator=otter.visitor, on_screen=True)
    Game.objects.update(coins=Arrangement((Coin(1, Colour.BLACK, 0, 250),)).to_json())
    url, shot = f"{game.get_absolute_url()}shoot/", LEGAL_SHOT | {"version": game.version}

    assertContains(otter.post(url, shot | wrong, follow=True), message)
    assert (reloaded(game).match, game.turns.count()) == (game.match, 0)

    otter.post(url, shot)
    assert [turn.player for turn in game.turns.all()] == [1]


def test_each_player_has_their_own_baseline_at_the_bottom(otter, new_client):
    heron = new_client()
    game = GameFactory(creator=otter.visitor, guest=heron.visitor, on_screen=True)
    Game.objects.update(coins=Arrangement((Coin(1, Colour.BLACK, 200, 300),)).to_json())
    assertContains(otter.get(game.get_absolute_url()), "1 black near right")
    assertContains(heron.get(game.get_absolute_url()), "1 black far left")


def test_a_players_own_shot_is_still_told_after_the_computers_reply(otter):
    game = GameFactory(creator=otter.visitor, opponent=Opponent.COMPUTER)
    assertNotContains(otter.get(game.get_absolute_url()), "Your shot")
    shoot(game, power=0)
    assertContains(otter.get(game.get_absolute_url()), "Your shot: Nothing pocketed")


def test_the_controls_stay_in_place_but_disabled_during_the_others_turn(otter, client):
    game = GameFactory(creator=otter.visitor, on_screen=True)
    shoot(game)
    assert re.search(r"<fieldset disabled>.*Shoot", otter.get(game.get_absolute_url()).text, re.S)
    assertNotContains(client.get(game.get_absolute_url()), 'id="shoot"')
