"""The CPU time of a club's pages, small and large. It is run in a site's own shell."""

import json
import random
import statistics
import time

from django.db import transaction
from django.db.models import F
from django.test import Client

from carrom.models import Appearance, Club, Game, Player, State
from carrom.rules import Setup
from tabletop.core import tokens
from tabletop.web.visitors import TOKEN_COOKIE

TOKEN = tokens.new_token()
RUNS = 21


@transaction.atomic
def club_with_history(members: int, evenings: int, came: int) -> Club:
    """Its first player came to every round robin, with others chosen by chance.

    Playing the games out would take many minutes, so their results are made up in bulk.
    """
    names = [f"Member of the club {number}" for number in range(members)]
    club, rng = Club.objects.start(tokens.digest(TOKEN), names), random.Random(1)
    first, *others = club.players.values_list("pk", flat=True)
    for _ in range(evenings):
        club.hold_evening([first, *rng.sample(others, came - 1)], Setup())
    Game.objects.filter(club=club).update(state=State.FINISHED, result="1")
    sides, points = Appearance.objects.filter(game__club=club), F("game_id") * 7 % 11 % 3
    sides.filter(seat_number=1).update(points=points, score_for=points * 3, score_against=3)
    sides.filter(seat_number=2).update(points=2 - points, score_for=3, score_against=points * 3)
    Player.objects.filter(club=club).recount()
    return club


def compare(pages: dict[str, str]) -> dict[str, str]:
    """Each as the organiser sees it, fetched by turns, and as a multiple of the first."""
    client = Client(headers={"Host": "127.0.0.1"})
    client.cookies[TOKEN_COOKIE] = TOKEN

    def milliseconds(page: str) -> float:
        start = time.process_time()
        if (status := client.get(page).status_code) != 200:
            raise RuntimeError(f"{page} answered {status}")
        return (time.process_time() - start) * 1000

    runs = [[milliseconds(page) for page in pages.values()] for _ in range(RUNS)]
    medians = [statistics.median(times) for times in zip(*runs, strict=True)]
    return {
        name: f"{median:.1f} ms of CPU ({median / medians[0]:.1f}×)"
        for name, median in zip(pages, medians, strict=True)
    }


def report() -> None:
    small, large = club_with_history(8, 2, came=8), club_with_history(500, 50, came=32)
    few, many = (club.players.earliest("pk").get_absolute_url() for club in (small, large))
    clubs = {
        "a club's page, 8 players and 2 evenings": small.get_absolute_url(),
        "500 players and 50 evenings, 24,800 games": large.get_absolute_url(),
        "the middle of its standings": f"{large.get_absolute_url()}?places=6",
    }
    players = {
        "a player's page, 14 games": few,
        "1,550 games": many,
        "its last page of results": f"{many}?page=155",
    }
    print(json.dumps(compare(clubs) | compare(players)))
