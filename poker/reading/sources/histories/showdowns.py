"""Reads a history a hand at a time, so that one that is cut short or damaged costs no other."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from poker.reading.batches import Batch, Problem, Result, excerpt, remark
from poker.reading.sources.histories import phh, pokerstars
from poker.reading.sources.histories.played import LONGEST_HAND, Unscored
from poker.rules.kinds import InvalidHand, Kind
from tabletop.core.escaping import TERMINAL_COLOUR, for_terminal

HANDS_AT_A_TIME = 1000
# Further reasons are counted together, or a damaged file could give endless notices.
MAX_NOTICES, OTHER_REASONS = 20, "were not scored, for other reasons."


def read_history(chunks: Iterable[str], format: str) -> Iterator[Result]:
    """The showdowns and the damaged hands, and then notices that count the other hands.

    Each line has its own game. The batches all have the first showdown's as their kind.
    """
    site = phh if format == "phh" else pokerstars
    hands, kind = site.split_hands(enumerate(_lines(chunks), start=1)), None
    unscored: Counter[str] = Counter()
    first_lines: dict[str, int] = {}
    while some := list(islice(hands, HANDS_AT_A_TIME)):
        lines, deals, problems = [], [], []
        for line, text in some:
            try:
                if len(text) > LONGEST_HAND:
                    raise InvalidHand(f"it runs on for more than {LONGEST_HAND:,} characters")
                for deal in site.read_hand(text):
                    kind = kind or deal.kind
                    lines.append(line)
                    deals.append(deal)
            except InvalidHand as fault:
                reason = for_terminal(f"this hand is cut short or damaged: {fault}")
                problems.append(Problem(line, excerpt(text.partition("\n")[0]), reason))
            except Unscored as notice:
                has_room = str(notice) in unscored or len(unscored) < MAX_NOTICES
                why = str(notice) if has_room else OTHER_REASONS
                unscored[why] += 1
                first_lines.setdefault(why, line)
        yield Batch.of_deals(kind or Kind.HOLDEM, lines, deals), problems
    notices = [remark(_counted(why, unscored[why]), line) for why, line in first_lines.items()]
    yield Batch.of_deals(Kind.HOLDEM), notices


def _counted(why: str, count: int) -> str:
    why = for_terminal(why)
    return f"{count:,} hands {why}" if count > 1 else f"1 hand {why.replace('were not', 'was not')}"


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """A line that is too long for any hand is not kept whole, and does not end the reading."""
    unfinished = ""
    for chunk in chunks:
        text = unfinished[: LONGEST_HAND + 1] + chunk
        *lines, unfinished = TERMINAL_COLOUR.sub("", text).split("\n")
        yield from lines
    yield unfinished
