"""Games that earlier releases left in every state, as the rows that they stored."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from carrom.models import Game, Rematch, TakeBack
from carrom.rules import Match, Standing
from tabletop.core.refusals import Refusal
from tests.carrom.factories import HERON, OTTER, play

# After "3 4": Otter has the red, and Heron has pocketed the striker.
TWO_TURNS_IN = {
    **{
        "black_at_start": 9,
        "red_at_start": 1,
        "first": 1,
        "house_rule": True,
        "black": 9,
        "red": 0,
    },
    **{"score_1": 3, "misses_1": 0, "fouls_1": 0, "score_2": -1, "misses_2": 1, "fouls_2": 1},
    **{"to_play": 1, "state": "playing", "turn_count": 2, "foul_count": 1, "version": 5},
}


def migrate_to(name=None):
    executor = MigrationExecutor(connection)
    targets = [("carrom", name)] if name else executor.loader.graph.leaf_nodes()
    return executor.migrate(targets).apps


def stored(apps, link, **columns):
    game = apps.get_model("carrom", "Game").objects.create(link=link, **TWO_TURNS_IN | columns)
    game.seats.create(number=1, name="Élodie", holder=OTTER)
    game.seats.create(number=2, holder=HERON)
    for number, outcome, points, score_2 in (1, 3, 3, 0), (2, 4, -1, -1):
        game.turns.create(
            **{"version": number, "number": number, "player": number, "outcome": outcome},
            **{"points": points, "score_1": 3, "score_2": score_2, "foul": points < 0},
            **{"red": False, "miss_penalty": False, "foul_penalty": False},
            **{"black_left": 9, "red_left": 0, "played_at": game.created_at},
        )


def test_games_of_both_releases_keep_their_history_and_play_on(transactional_db):
    first_release = migrate_to("0001_initial")
    stored(first_release, "asked", offer="take-back", offered_by=2)
    stored(first_release, "declined", offer="take-back declined", offered_by=2)
    resigned = {"resigned": 2, "state": "finished", "result": "1"}
    stored(first_release, "resigned", offer="rematch", offered_by=1, **resigned)
    second_release = migrate_to("0002_clubs")
    stored(second_release, "walkover", is_walkover=True, **resigned)
    stored(second_release, "void", is_walkover=True, resigned=1, state="void")
    migrate_to()
    games = Game.objects.in_bulk(field_name="link")

    asked = games["asked"]
    assert asked.match == Match(9, 0, 1, True, (Standing(3, 0, 0), Standing(-1, 1, 1)))
    assert [seat.search_name for seat in asked.seating] == ["elodie", "player 2"]
    TakeBack(asked).answer(OTTER, asked.version, accept=True)
    play(asked, "6 2")
    assert asked.summary == "5 : 0, Élodie has won"

    with pytest.raises(Refusal, match="was declined"):
        TakeBack(games["declined"]).ask(HERON, 5)
    assert games["declined"].take_back_offer == "declined"
    assert Rematch(games["resigned"]).is_offered_to(HERON)
    assert {
        link: (games[link].ending, *map(str, games[link].decisions.all()))
        for link in ("resigned", "walkover", "void")
    } == {
        "resigned": ("by resignation", "Player 2 resigned"),
        "walkover": ("by walkover", "Player 2 gave a walkover"),
        "void": ("", "Élodie gave a walkover", "The organiser voided the game"),
    }
