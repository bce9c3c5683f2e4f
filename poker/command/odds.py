"""``tabletop odds``."""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace

from poker.command import importing_quickly
from tabletop.core.terminal import tell

HELP = "Work out the chances of hold'em or Omaha hands."
EXAMPLE = "tabletop odds AhKh QsQc --board 2h7hJc"
FIELDS = ("cards", "wins", "ties", "boards", "equity", "exact", "margin")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("hands", nargs="+", metavar="HAND", help="2 or 4 cards (AhAd), or a range (QQ+,AKs)")
    add("--board", action="append", metavar="CARDS", help="the 3, 4 or 5 cards dealt so far")
    add("--dead", action="append", metavar="CARDS", help="cards that cannot come")
    add("--format", choices=["text", "csv", "json"], default="text", help="(default: text)")


def run(options: Namespace) -> int:
    with importing_quickly():
        from poker.rules import calculate_odds

    board, dead = (" ".join(given or []) for given in (options.board, options.dead))
    answers = calculate_odds(options.hands, board, dead)
    rows = [{name: getattr(odds, name) for name in FIELDS} for odds in answers]
    if options.format == "json":
        print(json.dumps(rows, indent=2))
    elif options.format == "csv":
        writer = csv.DictWriter(sys.stdout, FIELDS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(row | {"exact": json.dumps(row["exact"])} for row in rows)
    else:
        print(*answers, sep="\n")
    if not answers[0].exact:
        sys.stdout.flush()
        tell(answers[0].method)
    return 0
