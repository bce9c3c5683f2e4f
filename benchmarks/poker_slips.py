"""Make every slip at every place in the cards of many layouts, and count the lines that lose any.

    python -m benchmarks.poker_slips

The suite tries a sample of the same trial. The exit status is 1 if a card was lost.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from poker.rules import Kind
from tests.poker.reading.slips import trials


def try_layout(kind: Kind, seed: int) -> tuple[int, list[str]]:
    """How many files were read, and the lines that lost a card."""
    losses = [trial.losses() for trial in trials(kind, seed)]
    return len(losses), [line for lines in losses for line in lines]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--layouts", type=int, default=12, help="how many of each kind")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first layout")
    parser.add_argument("--kinds", nargs="+", type=Kind, default=list(Kind))
    options = parser.parse_args()

    seeds, status = range(options.first, options.first + options.layouts), 0
    print("| Kind | Slips | Lost a card |\n|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for kind in options.kinds:
            counts, losses = zip(*pool.map(try_layout, [kind] * len(seeds), seeds), strict=True)
            lost = [line for lines in losses for line in lines]
            print(f"| {kind.label} | {sum(counts):,} | {len(lost):,} |", flush=True)
            for line in lost:
                status = 1
                print(repr(line), file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
