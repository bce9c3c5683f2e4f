"""Play the carrom computer's levels against themselves and each other.

    python -m benchmarks.computer [--only clean-strike|classic] [--games 200] [--boards 60]

The two sides take turns to start. Times are the process's CPU time, and every game is seeded.
"""

import argparse
import platform
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median, quantiles
from typing import Any, NamedTuple

from carrom.board import MAX_COINS, Arrangement, Level, Shot, choose_shot, opening, shoot
from carrom.board.baseline import Baseline
from carrom.rules import ClassicMatch, Match, Setup
from carrom.rules.classic import Finish

Player = Level | None
"""None shoots at random."""
# Who plays whom, with how many coins, and in what share of the games that were asked for.
SERIES = [
    (Level.HARD, Level.MEDIUM, 10, 0.5),
    (Level.HARD, Level.MEDIUM, MAX_COINS, 0.1),
    (Level.MEDIUM, Level.EASY, 10, 1),
    (Level.EASY, None, 10, 1),
]


class Reply(NamedTuple):
    turn: Any
    milliseconds: float


def random_shot(arrangement: Arrangement, player: int, rng: random.Random) -> Shot:
    while not Baseline(arrangement, player).is_free(position := rng.uniform(-1, 1)):
        pass
    return Shot(position, rng.uniform(-80, 80), rng.uniform(0, 100))


def shot_of(
    player: Player, coins: Arrangement, match: Match | ClassicMatch, rng: random.Random
) -> Shot:
    if player is None:
        return random_shot(coins, match.to_play, rng)
    return choose_shot(coins, match, player, rng)


def play(match: Match | ClassicMatch, players: Sequence[Player], seed: int) -> list[Reply]:
    """Every turn of a game."""
    rng, coins, replies = random.Random(seed), opening(match), []
    while not match.is_over:
        start = time.process_time()
        shot = shot_of(players[match.to_play - 1], coins, match, rng)
        result = shoot(coins, match, shot)
        replies.append(Reply(result.turn, 1000 * (time.process_time() - start)))
        match, coins = result.turn.after, result.next_arrangement
    return replies


def timings(replies: list[Reply]) -> str:
    times = [reply.milliseconds for reply in replies]
    figures = median(times), quantiles(times, n=100, method="inclusive")[-1], max(times)
    return " | ".join(f"{figure:.0f} ms" for figure in figures)


def clean_strike_rows(count: int, seed: int) -> Iterator[str]:
    yield "Match | Coins | Won-lost-drawn | Won, of decided | Pockets | Reply | 99th | Slowest"
    for one, other, coins, share in SERIES:
        players = [one, other]
        games = [
            play(Match.start(Setup(coins - 1, 1, first=1 + game % 2)), players, seed + game)
            for game in range(max(round(count * share), 2))
        ]
        winners = Counter(game[-1].turn.after.winner for game in games)
        won, lost, drawn = winners[1], winners[2], winners[None]
        replies = [reply for game in games for reply in game if reply.turn.player == 1]
        pockets = sum(reply.turn.outcome.pockets_a_coin for reply in replies) / len(replies)
        yield (
            f"{one.label} v {other.label if other else 'random shots'} | {coins} | "
            f"{won}-{lost}-{drawn} | {won / max(won + lost, 1):.0%} | "
            f"{pockets:.0%} | {timings(replies)}"
        )


def classic_rows(count: int, seed: int) -> Iterator[str]:
    yield (
        "Classic boards | Won-lost | Strokes | Most | Within two visits | Given away | "
        "Stroke | 99th | Slowest"
    )
    for other, one in [*zip(Level, Level, strict=True), *pairwise(Level)]:
        boards = [
            play(ClassicMatch.start(boards=1, first=1 + board % 2), (one, other), seed + board)
            for board in range(count)
        ]
        results = [board[-1].turn.result for board in boards]
        won = sum(result.winner == 1 for result in results)
        given_away = sum(result.finish is not Finish.OWN_LAST for result in results)
        visits = [len(list(groupby(reply.turn.player for reply in board))) for board in boards]
        yield (
            f"{one.label} v {other.label} | {won}-{count - won} | {median(map(len, boards)):g} | "
            f"{max(map(len, boards))} | {sum(visit <= 2 for visit in visits) / count:.0%} | "
            f"{given_away / count:.0%} | {timings([reply for board in boards for reply in board])}"
        )


def print_table(rows: Iterator[str]) -> None:
    heading = next(rows)
    print(f"\n| {heading} |\n{'|---' * (heading.count('|') + 1)}|")
    for row in rows:
        print(f"| {row} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the carrom computer's play and speed.")
    parser.add_argument("--games", type=int, default=200, help="of the longest Clean Strike series")
    parser.add_argument("--boards", type=int, default=60, help="of each classic series")
    parser.add_argument("--only", choices=["clean-strike", "classic"])
    parser.add_argument("--seed", type=int, default=0, help="of each series' first game")
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, seed {options.seed}")
    if options.only != "classic":
        print_table(clean_strike_rows(options.games, options.seed))
    if options.only != "clean-strike":
        print_table(classic_rows(options.boards, options.seed))


if __name__ == "__main__":
    main()
