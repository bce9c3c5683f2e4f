"""Time the odds beside their peers, in one process. ``benchmarks.poker`` prints these rows too.

    pip install phevaluator pkrbot eval7
    python -m benchmarks.poker_odds

Times are the median CPU time of a question from its text, after one run that builds the tables.
Programs take turns, and their answers are compared. A peer's loop is a ``map``, so it runs in C.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, repeat, starmap
from operator import add, sub
from statistics import median
from typing import Any

from poker.rules import calculate_odds

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
EVAL7_ANY_TWO = "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32"
# An estimate is quick, so it takes more runs for a steady median.
RUNS_OF_AN_ESTIMATE = 10

Row = tuple[str, str, str, str]
# The first hand's wins, the second's, and the ties.
Counts = tuple[int, int, int]


def ours_exact(hands: list[str]) -> Counts:
    first, second = calculate_odds(hands)
    assert first.exact
    return first.wins, second.wins, first.ties


def phevaluator_exact(hands: list[str]) -> Counts:
    from phevaluator._pheval import evaluate_7cards, evaluate_omaha_cards

    held = [tuple(map(CARDS.index, cards_in(hand))) for hand in hands]
    deck = [card for card in range(52) if card not in held[0] + held[1]]
    evaluate = evaluate_7cards if len(held[0]) == 2 else evaluate_omaha_cards
    first, second = (starmap(evaluate, every_board_with(hand, deck)) for hand in held)
    return tally(map(sub, second, first))  # Its best hand has the lowest number.


def pkrbot_exact(hands: list[str]) -> Counts:
    from pkrbot import Card, evaluate

    held = [tuple(map(Card, cards_in(hand))) for hand in hands]
    deck = [Card(card) for card in CARDS if card not in cards_in("".join(hands))]
    first, second = (map(evaluate, map(list, every_board_with(hand, deck))) for hand in held)
    return tally(map(sub, first, second))


def eval7_estimate(hand: str, against: str, deals: int) -> float:
    from eval7 import Card, HandRange, py_hand_vs_range_monte_carlo

    others = HandRange(EVAL7_ANY_TWO if against == "random" else against)
    return float(py_hand_vs_range_monte_carlo(list(map(Card, cards_in(hand))), others, [], deals))


def cards_in(text: str) -> list[str]:
    return [text[start : start + 2] for start in range(0, len(text), 2)]


def every_board_with(hand: tuple[Any, ...], deck: list[Any]) -> Iterator[tuple[Any, ...]]:
    return map(add, combinations(deck, 5), repeat(hand))


def tally(leads: Iterable[int]) -> Counts:
    counts = Counter(leads)
    wins = sum(count for lead, count in counts.items() if lead > 0)
    return wins, counts.total() - wins - counts[0], counts[0]


def race(programs: dict[str, Callable[[], Any]], runs: int) -> tuple[dict[str, float], list[Any]]:
    """Each program's median time, and their answers."""
    answers = [program() for program in programs.values()]
    times: dict[str, list[float]] = {name: [] for name in programs}
    for _ in range(runs):
        for name, program in programs.items():
            start = time.process_time()
            program()
            times[name].append(time.process_time() - start)
    return {name: median(each) for name, each in times.items()}, answers


def race_row(work: str, times: dict[str, float], target: str) -> Row:
    ours = times.pop("ours")
    peers = ", ".join(f"{peer} {1000 * seconds:,.0f} ms" for peer, seconds in times.items())
    compared = f"{min(times.values()) / ours:.1f}× as fast as the fastest of {peers}"
    return work, f"{1000 * ours:.1f} ms", compared, target


def exact_row(hands: list[str], runs: int, target: str) -> Row:
    programs = {"ours": lambda: ours_exact(hands), "phevaluator": lambda: phevaluator_exact(hands)}
    if len(cards_in(hands[0])) == 2:
        programs["pkrbot"] = lambda: pkrbot_exact(hands)
    times, answers = race(programs, runs)
    assert len(set(answers)) == 1, f"The counts differ: {answers}"
    return race_row(f"exact odds of {' v '.join(hands)}", times, target)


def range_row(hand: str, against: str, runs: int) -> Row:
    """The peer deals as often as we do, so both have the same margin."""
    odds, _ = calculate_odds([hand, against])
    programs = {
        "ours": lambda: calculate_odds([hand, against])[0].equity,
        "eval7": lambda: eval7_estimate(hand, against, odds.boards),
    }
    times, (ours, theirs) = race(programs, runs * RUNS_OF_AN_ESTIMATE)
    assert abs(ours - theirs) < 3 * odds.margin, f"The estimates differ: {ours}, {theirs}"
    return race_row(f"{hand} v `{against}`, within {100 * odds.margin:.1f} points", times, "1×")


def rows(runs: int) -> Iterator[Row]:
    yield exact_row(["AhAd", "KsKc"], runs, "at least 10×")
    yield exact_row(["AhKh", "8s7s"], runs, "at least 10×")
    yield exact_row(["AsAhKsKh", "9c8c7d6d"], runs, "at least 3×")
    yield range_row("AsAh", "random", runs)
    yield range_row("JsJh", "QQ+,AK", runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    print("| Work | Ours | Compared | Target |\n|---|---|---|---|")
    for row in rows(runs):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
