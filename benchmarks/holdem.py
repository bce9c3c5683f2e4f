"""Play hold'em's computer heads-up against plain rules, and time it at a full table.

    python -m benchmarks.holdem [--deals 2000] [--seed 0] [--only NAME]

Stacks are 100 big blinds, reset for each deal, and each deal is played from both seats. The
computer remembers nothing from one deal to the next. Times are the process's CPU time.
"""

import argparse
import time
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, median, stdev

from dealer.rules.computer import Level, choose
from dealer.rules.computer.holdem import equity_against_any
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.referees.holdem.house_rules import USUAL_BLINDS
from dealer.rules.referees.holdem.referee import Holdem
from dealer.rules.shuffling import LONG_SEED_BYTES, Seed

Player = Callable[[Holdem], str]
REPLIES = 8


def hard(game: Holdem) -> str:
    return choose(game.view(game.betting.turn), Level.HARD)


def easy(game: Holdem) -> str:
    return choose(game.view(game.betting.turn), Level.EASY)


def calls(game: Holdem) -> str:
    return "call" if game.betting.to_call else "check"


def raises_the_least(game: Holdem) -> str:
    return f"raise {game.betting.raises[0]}" if game.betting.raises else calls(game)


def goes_all_in(game: Holdem) -> str:
    return f"raise {game.betting.raises[-1]}" if game.betting.raises else calls(game)


def follows_the_odds(game: Holdem) -> str:
    """Bets the pot above 65% against any two cards, and calls when that beats the pot odds."""
    betting = game.betting
    equity = equity_against_any(game.view(betting.turn), 1_000, Random(len(game.history)))
    if equity > 0.65 and betting.raises:
        return f"raise {betting.raise_of(1)}"
    return calls(game) if equity >= betting.to_call / (betting.total + betting.to_call) else "fold"


# Each opponent, and the big blinds a hand that Hard must win from it.
OPPONENTS: dict[str, tuple[Player, int]] = {
    "calls": (calls, 5),
    "least-raise": (raises_the_least, 10),
    "all-in": (goes_all_in, 2),
    "odds": (follows_the_odds, 0),
    "easy": (easy, 0),
}


def dealt(players: int, rng: Random) -> Holdem:
    return Holdem.new(players).next_round(NextShuffle(Seed(rng.randbytes(LONG_SEED_BYTES))))


def winnings(game: Holdem, opponent: Player, seat: int) -> float:
    """Hard's, in big blinds."""
    while not game.round_is_over:
        turn = game.betting.turn
        game = game.after(turn, hard(game) if turn == seat else opponent(game))
    return game.nets[seat] / USUAL_BLINDS.big


def play(name: str, deals: int, seed: int) -> None:
    (opponent, target), rng = OPPONENTS[name], Random(seed)
    games = (dealt(2, rng) for _ in range(deals))
    won = [fmean(winnings(game, opponent, seat) for seat in (1, 2)) for game in games]
    error = stdev(won) / sqrt(deals)
    print(f"Hard v {name}: {fmean(won):+.2f} ± {error:.2f} big blinds a hand (target {target})")


def time_a_full_table(hands: int, seed: int) -> None:
    rng, times = Random(seed), []
    for game in (dealt(REPLIES + 1, rng) for _ in range(hands)):
        while not game.round_is_over:
            started = time.process_time()
            game = game.after(game.betting.turn, hard(game))
            times.append(1000 * (time.process_time() - started))
    runs = [sum(times[start : start + REPLIES]) for start in range(len(times) - REPLIES)]
    print(f"{REPLIES} replies in a row: median {median(runs):.0f} ms, slowest {max(runs):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=OPPONENTS)
    options = parser.parse_args()
    time_a_full_table(options.deals // 20, options.seed)
    for name in [options.only] if options.only else OPPONENTS:
        play(name, options.deals, options.seed)


if __name__ == "__main__":
    main()
