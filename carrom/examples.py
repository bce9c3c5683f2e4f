"""Example games for ``tabletop demo``, played through the real rules."""

import random
from datetime import timedelta
from math import comb

from django.utils import timezone

from carrom import board, rules
from carrom.models import MAX_TURNS, Club, Game, Opponent, Shooting, TakeBack, start_game
from carrom.models.games import NOBODY
from carrom.models.imports import store_files
from carrom.rules.entries import Move, Resignation
from carrom.rules.gamefile import GameFile
from carrom.rules.scoring import MENU, PLAYERS
from carrom.rules.variants import AnyMatch
from tabletop.core.terminal import Progress

NAMES = ["Badger", "Crane", "Falcon", "Heron", "Ibex", "Lynx", "Marten", "Otter", "Robin", "Stoat"]
LIKELIHOODS = [30, 6, 6, 8, 3, 47]  # Of each outcome, in the menu's order.
BATCH = 200
CLUB_SIZE = 4
EVENING_GAMES = comb(CLUB_SIZE, 2) + 1  # One is played twice.
HISTORY = timedelta(days=365)


def create(rng: random.Random, games: int) -> int:
    has_an_evening = games > EVENING_GAMES
    kept_by_hand = max(games - 1 - EVENING_GAMES * has_an_evening, 0)
    now = timezone.now()
    with Progress("Games", games) as progress:
        for start in range(0, kept_by_hand, BATCH):
            batch = []
            for index in range(start, min(start + BATCH, kept_by_hand)):
                when = now - HISTORY * (1 - index / kept_by_hand)
                game = Game(is_example=True, created_at=when, updated_at=when)
                game.played_on = timezone.localdate(when)
                batch.append((game, _random_game(rng)))
            store_files(batch)
            progress.update(start)
    if games:
        _play_on_screen(rng)
        club = Club.objects.start(NOBODY, rng.sample(NAMES, CLUB_SIZE), "Riverside Carrom Club")
        with club.changing():
            club.is_example = True
        if has_an_evening:
            _play_an_evening(club, rng)
    return games


def _random_game(rng: random.Random) -> GameFile:
    """Most are played to the end; a few are resigned or left unfinished."""
    one, two = rng.sample(NAMES, 2)
    file, match = GameFile(names=(one, two)), rules.Match.start()
    while not match.is_over and rng.random() > 0.005:
        outcome = _random_outcome(match, rng)
        file.entries.append((1, Move(outcome)))
        match = match.play(outcome).after
    if not match.is_over and rng.random() < 0.5:
        file.entries.append((1, Resignation(match.to_play)))
    return file


def _play_on_screen(rng: random.Random) -> None:
    """One game with shots to replay, and a take-back."""
    game = start_game(
        NOBODY,
        rules.Setup(),
        names=rng.sample(NAMES, 2),
        opponent=Opponent.SAME_DEVICE,
        on_screen=True,
    )
    with game.changing():
        game.is_example = True
    for shots in range(40):
        if shots == 2:
            TakeBack(game).ask(NOBODY, game.version)
        if not game.is_over:
            shot = board.choose_shot(game.arrangement, game.match, board.Level.MEDIUM, rng)
            Shooting(game).shoot(NOBODY, game.version, shot)


def _play_an_evening(club: Club, rng: random.Random) -> None:
    """One evening with a walkover and a void game, and its last game still in play."""
    club.hold_evening(list(club.players.all()), rules.Setup())
    given_away, voided, *others, last = club.games.order_by("pk")
    given_away.fixture.record_walkover(winner=1)
    _keep_score(voided, rng, turns=3)
    voided.fixture.void()
    for game in [*others, club.games.latest("pk")]:
        _keep_score(game, rng, turns=MAX_TURNS)
    _keep_score(last, rng, turns=2)


def _keep_score(game: Game, rng: random.Random, turns: int) -> None:
    game.fixture.take_seats(NOBODY, PLAYERS)
    while not game.is_over and game.turn_count < turns:
        game.play(NOBODY, game.version, _random_outcome(game.match, rng))


def _random_outcome(match: AnyMatch, rng: random.Random) -> rules.Outcome:
    assert isinstance(match, rules.Match)
    weights = [
        0 if match.obstacle(o) else weight for o, weight in zip(MENU, LIKELIHOODS, strict=True)
    ]
    return rng.choices(MENU, weights)[0]
