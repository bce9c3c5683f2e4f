"""Check each referee against OpenSpiel, and measure how well the computer plays.

    python -m benchmarks.cards [rules | strength] [--game NAME] [--share 1] [--level hard]

It needs the ``benchmarks`` dependency group. Every deal and choice is seeded, and times are the
process's CPU time. It exits with 1 if a referee and OpenSpiel disagree.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random
from statistics import fmean, median, quantiles, stdev
from typing import NamedTuple

import pyspiel

from benchmarks.cards_twins import TWINS, Game, RulesPart, Twin
from dealer.rules.computer import Level, choose
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.referees import REFEREES
from dealer.rules.referees.results import Result
from dealer.rules.shuffling import LONG_SEED_BYTES, Seed

ROUNDS_COMPARED = 2_000
SIMULATIONS = 1_000
MOST_PLAYERS = {"crazy-eights": 5, "go-fish": 6}


def deal(name: str, number: int, players: int) -> Game:
    """The button, and the way that Hearts are passed, move on with the number."""
    game = REFEREES[name].new(players)
    if name != "go-fish":
        table = replace(game.table, button=number // 4 % players + 1)
        game = replace(game, table=table, round_number=number + 1, result=Result("", ()))
    return game.next_round(NextShuffle(Seed(Random(number).randbytes(LONG_SEED_BYTES))))


# The rules


def compare_round(name: str, number: int, tally: Counter[str]) -> None:
    rng, fewest = Random(number), REFEREES[name].game.min_seats
    twin = TWINS[name](deal(name, number, rng.randint(fewest, MOST_PLAYERS.get(name, fewest))))
    while not twin.game.round_is_over:
        game, seat = twin.game, twin.to_act
        if seat not in game.to_act or set(twin.moves()) != set(game.actions(seat)):
            raise AssertionError(f"the actions differ after {len(game.history)}")
        # Wholly random play almost never knocks, and draws until the deck is gone.
        is_sensible = name in ("gin-rummy", "crazy-eights") and rng.random() < 0.7
        choices = [choose(game.view(seat), Level.EASY)] if is_sensible else game.actions(seat)
        twin.play(rng.choice(choices))
        tally["actions"] += 1
    if not twin.ends_alike():
        raise AssertionError("the scores differ")


def compare(name: str, rounds: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    for number in range(rounds):
        try:
            compare_round(name, number, tally)
            tally["whole"] += 1
        except RulesPart:
            tally["cut short"] += 1
        except (AssertionError, pyspiel.SpielError) as difference:
            print(f"{name}, deal {number}: {difference}", file=sys.stderr)
            tally["differ"] += 1
    return tally


# Strength


def search_player(exploration: float) -> Callable[[Twin, int, int], pyspiel.Bot]:
    def bot(twin: Twin, seat: int, seed: int) -> pyspiel.Bot:
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        return pyspiel.ISMCTSBot(seed, evaluator, exploration, SIMULATIONS, -1, policy)

    return bot


def simple_player(twin: Twin, seat: int, seed: int) -> pyspiel.Bot:
    settings = twin.state.get_game().get_parameters()
    return pyspiel.make_simple_gin_rummy_bot(settings, twin.seats.index(seat))


class Contest(NamedTuple):
    against: str
    deals: int
    target: float
    bot: Callable[[Twin, int, int], pyspiel.Bot] | None = None
    """With one, the measure is points a round. Against random play it is the share of wins."""


CONTESTS = {
    "hearts": Contest("the search player", 150, 0.8, search_player(10)),
    "euchre": Contest("the search player", 300, 0.3, search_player(2)),
    "gin-rummy": Contest("the simple player", 300, 3, simple_player),
    "crazy-eights": Contest("a random playable card", 300, 0.6),
    "go-fish": Contest("random asks", 400, 0.66),
}


class Computer:
    """It keeps the time of each choice that it has."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.milliseconds: list[float] = []

    def choice(self, game: Game, seat: int) -> str:
        start, view = time.process_time(), game.view(seat)
        action = choose(view, self.level)
        if len(view.actions) > 1:
            self.milliseconds.append(1000 * (time.process_time() - start))
        return action


def random_choice(game: Game, seat: int, rng: Random) -> str:
    """A card whenever one can be played, with an eight as likely as any other."""
    cards = [card for card in game.hand(seat) if not game.why_not(seat, card)]
    playing = f"play {rng.choice(cards)}" if cards else ""
    actions = game.actions(seat)
    return rng.choice([action for action in actions if action.startswith(playing)] or actions)


def against_random(game: Game, ours: range, computer: Computer, seed: int) -> Game:
    rng = Random(seed)
    while not game.round_is_over:
        seat = game.to_act[0]
        action = computer.choice(game, seat) if seat in ours else random_choice(game, seat, rng)
        game = game.after(seat, action)
    return game


def against_bots(game: Game, ours: range, computer: Computer, seed: int) -> Game:
    twin, make = TWINS[game.game.key](game), CONTESTS[game.game.key].bot
    bots = {seat: make(twin, seat, seed) for seat in twin.seats if seat not in ours}
    while not twin.game.round_is_over:
        game, seat = twin.game, twin.to_act
        if seat in ours:
            twin.play(computer.choice(game, seat))
        elif game.game.key == "hearts" and game.notes.yet_to_pass:
            # The search player cannot pass, so it is lent Hard's way.
            twin.play(choose(game.view(seat), Level.HARD))
        else:
            twin.play(twin.choice_of(bots[seat]) or choose(game.view(seat), Level.EASY))
    return twin.game


def result(name: str, number: int, first_seat: int, computer: Computer) -> float:
    """With the computer in every other seat: its lead for each player, or 1 for a win."""
    game = deal(name, number, REFEREES[name].game.min_seats)
    ours, has_bots = range(first_seat, len(game.totals) + 1, 2), bool(CONTESTS[name].bot)
    end = (against_bots if has_bots else against_random)(game, ours, computer, number)
    lead = sum(p if seat in ours else -p for seat, p in end.scores.items()) / len(ours)
    if not has_bots:
        return lead > 0
    return -lead if name == "hearts" else lead


def strength_row(name: str, share: float, level: Level) -> str:
    """Each deal is played from both sides, and the standard error is that of the pairs."""
    contest, computer = CONTESTS[name], Computer(level)
    deals = range(max(round(contest.deals * share), 2))
    pairs = [fmean(result(name, number, seat, computer) for seat in (1, 2)) for number in deals]
    mean, error, times = fmean(pairs), stdev(pairs) / len(pairs) ** 0.5, computer.milliseconds
    style = ".2f" if contest.bot else ".1%"
    verdict = "" if mean + 2 * error >= contest.target else ", missed"
    return (
        f"{name} | {contest.against} | {2 * len(pairs):,} | {mean:{style}} ± {error:{style}} | "
        f"{contest.target:{style}}{verdict} | {median(times):.1f}, "
        f"{quantiles(times, n=100, method='inclusive')[-1]:.0f}, {max(times):.0f} ms"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", nargs="?", choices=["rules", "strength"])
    parser.add_argument("--game", choices=TWINS, action="append")
    parser.add_argument("--share", type=float, default=1, help="of the usual number of rounds")
    parser.add_argument("--level", type=Level, choices=Level, default=Level.HARD)
    options, differences = parser.parse_args(), 0
    if options.part != "strength":
        print("Game | Actions compared | Whole rounds | Cut short by a known difference | Differ")
        for name in options.game or TWINS:
            tally = compare(name, round(ROUNDS_COMPARED * options.share))
            counts = (f"{tally[key]:,}" for key in ("actions", "whole", "cut short", "differ"))
            print(name, *counts, sep=" | ", flush=True)
            differences += tally["differ"]
    if options.part != "rules":
        print("Game | Against | Rounds | Better by, or wins | Target | Median, 99th, slowest")
        for name in options.game or CONTESTS:
            print(strength_row(name, options.share, options.level), flush=True)
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
