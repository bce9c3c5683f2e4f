"""Play the computer's levels against each other, and Hard against the Hard of release 1.0.0.

    python -m benchmarks.computer [--games 400] [--seed 0]

The two sides take turns to start. Times are the process's CPU time, and every game is seeded.
"""

import argparse
import platform
import random
import time
from collections import Counter
from collections.abc import Iterator
from statistics import median, quantiles
from typing import NamedTuple

from carrom.board import MAX_COINS, Arrangement, Level, Shot, shoot
from carrom.board.baseline import is_free
from carrom.board.computer import SKILLS, Heat, Skill, search
from carrom.rules import Match, Setup

PLAYERS: dict[str, Skill | None] = {level.label: SKILLS[level] for level in Level} | {
    # With the same seed, this chooses the very shots that release 1.0.0 chose.
    "Hard of 1.0.0": Skill(aim_error=0.4, candidates=48, heats=(Heat(6, 5),)),
    "random shots": None,
}
# Who plays whom, with how many coins, and in what share of the games that were asked for.
SERIES = [
    ("Hard", "Hard of 1.0.0", 10, 1),
    ("Hard", "Medium", 10, 0.25),
    ("Medium", "Easy", 10, 0.5),
    ("Easy", "random shots", 10, 0.5),
    ("Hard", "Hard of 1.0.0", MAX_COINS, 0.05),
]


class Reply(NamedTuple):
    milliseconds: float
    pocketed: bool


def random_shot(arrangement: Arrangement, player: int, rng: random.Random) -> Shot:
    while not is_free(arrangement, player, position := rng.uniform(-1, 1)):
        pass
    return Shot(position, rng.uniform(-80, 80), rng.uniform(0, 100))


def play(setup: Setup, names: tuple[str, str], seed: int) -> tuple[int | None, list[Reply]]:
    """The winner, and player 1's replies."""
    rng, replies = random.Random(seed), []
    match, coins = Match.start(setup), Arrangement.start(setup.black, setup.red)
    while not match.is_over:
        player, start = match.to_play, time.process_time()
        skill = PLAYERS[names[player - 1]]
        shot = search(coins, match, skill, rng) if skill else random_shot(coins, player, rng)
        result = shoot(coins, player, shot)
        if player == 1:
            taken = 1000 * (time.process_time() - start)
            replies.append(Reply(taken, result.outcome.pockets_a_coin))
        match, coins = match.play(result.outcome, red=result.red).after, result.arrangement
    return match.winner, replies


def series_rows(games: int, seed: int) -> Iterator[str]:
    yield "Match | Coins | Won-lost-drawn | Won, of decided | Pockets | Reply | 99th | Slowest"
    for one, other, coins, share in SERIES:
        results = [
            play(Setup(coins - 1, 1, first=1 + game % 2), (one, other), seed + game)
            for game in range(max(round(games * share), 2))
        ]
        winners = Counter(winner for winner, _ in results)
        won, lost, drawn = winners[1], winners[2], winners[None]
        times, pocketed = zip(*(reply for _, replies in results for reply in replies), strict=True)
        yield (
            f"{one} v {other} | {coins} | {won}-{lost}-{drawn} | {won / max(won + lost, 1):.0%} | "
            f"{sum(pocketed) / len(pocketed):.0%} | {median(times):.0f} ms | "
            f"{quantiles(times, n=100, method='inclusive')[-1]:.0f} ms | {max(times):.0f} ms"
        )


def print_table(rows: Iterator[str]) -> None:
    heading = next(rows)
    print(f"\n| {heading} |\n{'|---' * (heading.count('|') + 1)}|")
    for row in rows:
        print(f"| {row} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the carrom computer's play and speed.")
    parser.add_argument("--games", type=int, default=400, help="of Hard against 1.0.0's Hard")
    parser.add_argument("--seed", type=int, default=0, help="of each series' first game")
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, seed {options.seed}")
    print_table(series_rows(options.games, options.seed))


if __name__ == "__main__":
    main()
