"""Reads a history a hand at a time, so that one that is cut short or damaged costs no other."""

from collections.abc import Iterable, Iterator
from itertools import islice

from poker.reading.batches import Batch, Problem, Result, excerpt, remark
from poker.reading.sources.histories import phh, pokerstars
from poker.reading.sources.histories.played import MAX_HAND_CHARACTERS, OtherGame, Unscored
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from tabletop.core.escaping import TERMINAL_COLOUR

HANDS_AT_A_TIME = 1000
# Beyond so many, other games are counted together, or a damaged file could give endless notices.
MAX_NOTICES, OTHER_GAMES = 20, OtherGame("other games")


def read_history(chunks: Iterable[str], format: str) -> Iterator[Result]:
    """The showdowns and the damaged hands, and then notices that count the other hands.

    Each line has its own game. The batches all have the first showdown's as their kind.
    """
    site = phh if format == "phh" else pokerstars
    texts, kind = site.split_hands(enumerate(_lines(chunks), start=1)), None
    unscored: dict[str, tuple[int, int]] = {}  # By notice: the first line, and how many hands.
    while some := list(islice(texts, HANDS_AT_A_TIME)):
        lines: list[int] = []
        deals: list[Deal] = []
        problems = []
        for text in some:
            try:
                deals += site.read_hand(text.whole_lines())
                lines += [text.line] * (len(deals) - len(lines))
            except InvalidHand as error:
                problems.append(Problem(text.line, excerpt(text.lines[0]), str(error)))
            except Unscored as why:
                is_one_more = str(why) not in unscored and len(unscored) >= MAX_NOTICES
                notice = str(OTHER_GAMES if is_one_more and isinstance(why, OtherGame) else why)
                first, count = unscored.get(notice, (text.line, 0))
                unscored[notice] = first, count + 1
        kind = kind or (deals[0].kind if deals else None)
        yield Batch.of_deals(kind or Kind.HOLDEM, lines, deals), problems
    yield Batch.of_deals(Kind.HOLDEM), [_notice(why, *each) for why, each in unscored.items()]


def _notice(why: str, line: int, count: int) -> Problem:
    hands, were = ("1 hand", "was") if count == 1 else (f"{count:,} hands", "were")
    return remark(why.format(hands=hands, were=were), line)


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """A line that is too long for any hand is not kept whole, and does not end the reading."""
    unfinished = ""
    for chunk in chunks:
        text = unfinished[: MAX_HAND_CHARACTERS + 1] + chunk
        *lines, unfinished = TERMINAL_COLOUR.sub("", text).split("\n")
        yield from lines
    yield unfinished
