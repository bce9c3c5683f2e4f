"""``tabletop poker``: its options. They are read before anything slow is imported."""

import gc
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.core.refusals import Refusal

HELP = "Name the poker hand on each line of a file."
EXAMPLE = 'echo "3H JS 3C 7C 5D" | tabletop poker'


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="a hand file; - or none for standard input")
    kinds = parser.add_mutually_exclusive_group()
    for kind, text in [
        ("best", "name the best five of 5 to 7 cards"),
        ("showdown", "name the winner of 2 to 10 hands on each line"),
        ("holdem", "name the winner on each line of a board and 1 to 10 hands of 2"),
        ("omaha", "the same for hands of 4, which each play exactly 2"),
    ]:
        kinds.add_argument(f"--{kind}", action="store_true", help=text)
    add("--format", choices=["text", "csv", "json"], default="text", help="(default: text)")
    add("--summary", action="store_true", help="print only how many hands have each name")
    add("--check", action="store_true", help="report each line whose expected answer differs")
    add("--save", action="store_true", help="also store the file, and print its page's link")
    add("--random", type=whole_number, metavar="N", help="write N random lines, as a hand file")
    add("--seed", type=whole_number, metavar="S", help="makes --random repeatable")


def whole_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal()):
        raise ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def run(options: Namespace) -> int:
    if options.random is None and options.seed is not None:
        raise Refusal("--seed goes with --random.")
    flags = (options.summary, options.save, options.check, options.format != "text")
    reads_hands = options.files or any(flags)
    if options.random is not None and reads_hands:
        raise Refusal("--random only writes hands. To name them, pipe it into tabletop poker.")

    with importing_quickly():
        from poker.command import console
        from poker.rules import Kind
        from poker.writing import Format

    kind = next((kind for kind in Kind if getattr(options, kind, False)), Kind.FIVE)
    if options.random is not None:
        console.write_random(options.random, kind, options.seed)
        return 0
    naming = console.Naming(kind, save=options.save, check=options.check)
    return naming.run(options.files or ["-"], Format(options.format), summary=options.summary)


@contextmanager
def importing_quickly() -> Iterator[None]:
    """Loading NumPy takes longer than naming a million hands, so spare it what can be spared."""
    # It would start a thread for each core, for algebra that is not used here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Modules live until the end, so the collector need not look at them, now or at exit.
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
