"""Example games for ``tabletop demo``, played through the real rules."""

import random
from datetime import timedelta

from django.utils import timezone

from carrom import board, rules
from carrom.examples.clubs import CLUB_GAMES, CLUB_SIZE, hold_evenings, start_club
from carrom.examples.outcomes import random_outcome
from carrom.models import Game, Opponent, Shooting, TakeBack, start_game
from carrom.models.games import NOBODY
from carrom.models.imports import store_files
from carrom.rules.entries import Move, Resignation
from carrom.rules.gamefile import GameFile
from carrom.rules.variants import AnySetup, ClassicSetup, WonBoard
from tabletop.core.terminal import Progress

NAMES = ["Badger", "Crane", "Falcon", "Heron", "Ibex", "Lynx", "Marten", "Otter", "Robin", "Stoat"]
BATCH = 200
ON_SCREEN: list[AnySetup] = [rules.Setup(), ClassicSetup(boards=1)]
SCORE_CARD_EVERY = 10
DAY = timedelta(days=1)
HISTORY = 365 * DAY
"""There is at least a game a day, so that a few games fill the admin's week."""


def create(rng: random.Random, games: int) -> int:
    has_evenings = games > CLUB_GAMES
    outside_club = games - CLUB_GAMES * has_evenings
    on_screen = ON_SCREEN[:outside_club]
    kept_by_hand = outside_club - len(on_screen)
    now = timezone.now()
    with Progress("Games", games) as progress:
        for start in range(0, kept_by_hand, BATCH):
            batch = []
            for index in range(start, min(start + BATCH, kept_by_hand)):
                when = now - min(DAY, HISTORY / kept_by_hand) * (kept_by_hand - index)
                game = Game(is_example=True, created_at=when, updated_at=when)
                game.played_on = timezone.localdate(when)
                is_classic = index % SCORE_CARD_EVERY == 1
                batch.append((game, _score_card(rng) if is_classic else _random_game(rng)))
            store_files(batch)
            progress.update(start)
    for setup in on_screen:
        _play_on_screen(setup, rng)
    if games:
        club = start_club(rng.sample(NAMES, CLUB_SIZE))
        if has_evenings:
            hold_evenings(club, rng)
    return games


def _random_game(rng: random.Random) -> GameFile:
    """Most are played to the end; a few are resigned or left unfinished."""
    one, two = rng.sample(NAMES, 2)
    file, match = GameFile(names=(one, two)), rules.Match.start()
    while not match.is_over and rng.random() > 0.005:
        outcome = random_outcome(match, rng)
        file.entries.append((1, Move(outcome)))
        match = match.play(outcome).after
    if not match.is_over and rng.random() < 0.5:
        file.entries.append((1, Resignation(match.to_play)))
    return file


def _score_card(rng: random.Random) -> GameFile:
    one, two = rng.sample(NAMES, 2)
    file, match = GameFile(names=(one, two), is_classic=True), rules.ClassicMatch.start()
    while not match.is_over:
        won = WonBoard(rng.randint(1, 2), coins=rng.randint(1, 6), queen=rng.randint(1, 2))
        file.entries.append((1, won))
        match = match.record_board(*won).after
    return file


def _play_on_screen(setup: AnySetup, rng: random.Random) -> None:
    """A game with shots to replay, and a take-back."""
    game = start_game(
        NOBODY,
        setup,
        names=rng.sample(NAMES, 2),
        opponent=Opponent.SAME_DEVICE,
        on_screen=True,
    )
    with game.changing():
        game.is_example = True
    for shots in range(60):
        if shots == 2:
            TakeBack(game).ask(NOBODY, game.version)
        if not game.is_over:
            shot = board.choose_shot(game.arrangement, game.match, board.Level.MEDIUM, rng)
            Shooting(game).shoot(NOBODY, game.version, shot)
