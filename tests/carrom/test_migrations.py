import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from carrom.models import Game, Opponent
from tabletop.core.refusals import Refusal
from tests.carrom.factories import HERON, OTTER, GameFactory, play, shoot


def migrate_to(name=None):
    executor = MigrationExecutor(connection)
    targets = [("carrom", name)] if name else executor.loader.graph.leaf_nodes()
    return executor.migrate(targets).apps


def test_a_game_that_the_first_release_left_in_play_goes_on(transactional_db):
    GameFactory(played="3 6")
    GameFactory(guest=None)
    GameFactory(opponent=Opponent.COMPUTER)
    migrate_to("0001_initial")
    migrate_to()

    in_play, waiting, on_screen = Game.objects.order_by("pk")
    in_play.ask_take_back(HERON, in_play.version)
    in_play.answer_take_back(OTTER, in_play.version, accept=True)
    play(in_play, "4 2")
    waiting.join(HERON, "Heron")
    shoot(on_screen)
    summaries = [game.summary for game in Game.objects.order_by("pk")[:2]]
    assert summaries == ["5 : -1, Otter has won", "0 : 0, in play"]
    assert on_screen.turns.count() == 2


def test_the_first_releases_offers_and_names_are_carried_over(transactional_db):
    offers = ["take-back", "take-back declined", "rematch"]
    games = [GameFactory(names=("Élodie", ""), played="3 6 2") for _ in offers]
    old_games = migrate_to("0001_initial").get_model("carrom", "Game").objects
    for game, offer in zip(games, offers, strict=True):
        old_games.filter(pk=game.pk).update(offer=offer, offered_by=1)
    migrate_to()

    asked, declined, offered = Game.objects.order_by("pk")
    assert asked.is_asked_for_take_back(HERON)
    with pytest.raises(Refusal, match="was declined"):
        declined.ask_take_back(OTTER, declined.version)
    assert [game.rematch_offered_by for game in (asked, declined, offered)] == [None, None, 1]
    assert offered.is_offered_rematch(HERON)
    assert [seat.search_name for seat in asked.seating] == ["elodie", "player 2"]
