"""An example club, with an evening of each format."""

import random

from carrom import rules
from carrom.examples.outcomes import random_outcome
from carrom.models import MAX_TURNS, Club, Evening, FormatName, Game
from carrom.models.games import NOBODY
from carrom.rules.scoring import PLAYERS
from carrom.rules.variants import ClassicSetup

CLUB_SIZE = 5
CLUB_GAMES = 11
"""Four in the round robin, of which one is void, four in the Swiss and three in the knockout."""


def start_club(names: list[str]) -> Club:
    club = Club.objects.start(NOBODY, names, "Riverside Carrom Club")
    with club.changing():
        club.is_example = True
    return club


def hold_evenings(club: Club, rng: random.Random) -> None:
    players = list(club.players.values_list("pk", flat=True))
    _play_a_round_robin(club.hold_evening(players[:3], rules.Setup()), rng)
    swiss = club.hold_evening(players, ClassicSetup(), FormatName.SWISS, rounds=2, rng=rng)
    _enter_results(swiss, rng, games=4)
    swiss.fixtures.latest("pk").correct_result((25, 24), version=1)
    knockout = club.hold_evening(players[:4], rules.Setup(), FormatName.KNOCKOUT, rng=rng)
    _enter_results(knockout, rng, games=2)
    _keep_score(_next_game(knockout), rng, turns=2)


def _play_a_round_robin(evening: Evening, rng: random.Random) -> None:
    _next_game(evening).fixture.record_walkover(winner=1)
    _keep_score(_next_game(evening), rng, turns=3).fixture.void()
    for _ in range(2):
        _keep_score(_next_game(evening), rng, turns=MAX_TURNS)


def _enter_results(evening: Evening, rng: random.Random, games: int) -> None:
    highest = 25 if evening.max_boards else 7
    for _ in range(games):
        one, two = rng.sample([highest, rng.randrange(highest - 2)], 2)
        _next_game(evening).fixture.enter_result((one, two))


def _keep_score(game: Game, rng: random.Random, turns: int) -> Game:
    game.fixture.take_seats(NOBODY, PLAYERS)
    while not game.is_over and game.turn_count < turns:
        game.play(NOBODY, game.version, random_outcome(game.match, rng))
    return game


def _next_game(evening: Evening) -> Game:
    return evening.fixtures.exclude(board=None).earliest("board").game
