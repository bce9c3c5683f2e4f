"""A long history for one club's player. Benchmarks import this in a site's own shell."""

import random

from django.db import transaction

from carrom.models import Appearance, Club, Game, Player, State
from carrom.models.games import NOBODY
from carrom.rules import Setup
from carrom.rules.league import DRAW, LOSS, WIN
from carrom.rules.schedule import MAX_PLAYERS, Pairing


@transaction.atomic
def veteran(games: int) -> Player:
    """A player with this many games against 31 others.

    Playing them out would take minutes, so each side's result is made up and stored in bulk.
    """
    club = Club.objects.start(NOBODY, [f"Member {number}" for number in range(MAX_PLAYERS)])
    player, *others = members = list(club.players.all())
    evening = club.hold_evening(members, Setup())
    club.games.all().delete()
    evening.add_games([Pairing((player.pk, others[n % len(others)].pk), n) for n in range(games)])
    Game.objects.filter(club=club).update(state=State.FINISHED)

    rng = random.Random(1)
    sides = list(Appearance.objects.filter(game__club=club))
    Appearance.objects.filter(game__club=club).delete()
    for side in sides:
        side.points = rng.choice([WIN, DRAW, LOSS])
        side.score_for, side.score_against, side.fouls, side.best_run = rng.choices(range(8), k=4)
    Appearance.objects.bulk_create(sides)
    return player
