"""Reads a history a hand at a time, so that one that is cut short or damaged costs no other."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from poker.reading.batches import Batch, Problem, Result, excerpt, remark
from poker.reading.sources.histories import phh, pokerstars
from poker.reading.sources.histories.played import MAX_HAND_CHARACTERS, Unscored
from poker.reading.sources.histories.sites import History
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from poker.rules.notation.spelling import COLOUR

HANDS_AT_A_TIME = 1000
# Beyond so many, other games are counted together, or a damaged file could give endless notices.
MAX_NOTICES = 20
READERS = {
    History.POKERSTARS: (pokerstars.split_hands, pokerstars.read_hand),
    History.PHH: (phh.split_hands, phh.read_hand),
}


def read_history(chunks: Iterable[str], history: History) -> Iterator[Result]:
    """The showdowns and the damaged hands, and then notices that count the other hands.

    Each line has its own game. The batches all have the first showdown's as their kind.
    """
    split_hands, read_hand = READERS[history]
    texts = split_hands(enumerate(_lines(chunks), start=1))
    kind = None
    counts: Counter[Unscored] = Counter()
    first_lines: dict[Unscored, int] = {}
    while some := list(islice(texts, HANDS_AT_A_TIME)):
        lines: list[int] = []
        deals: list[Deal] = []
        problems = []
        for text in some:
            try:
                hand = read_hand(text.whole_lines())
                found = hand if isinstance(hand, Unscored) else hand.showdowns()
            except InvalidHand as error:
                problems.append(Problem(text.line, excerpt(text.lines[0]), str(error)))
                continue
            if isinstance(found, Unscored):
                if found.game and found not in counts and len(counts) >= MAX_NOTICES:
                    found = Unscored.other_game("other games")
                counts[found] += 1
                first_lines.setdefault(found, text.line)
            else:
                lines += [text.line] * len(found)
                deals += found
        kind = kind or (deals[0].kind if deals else None)
        yield Batch.of_deals(kind or Kind.HOLDEM, lines, deals), problems
    notices = [remark(_notice(why, count), first_lines[why]) for why, count in counts.items()]
    yield Batch.of_deals(kind or Kind.HOLDEM), notices


def _notice(why: Unscored, count: int) -> str:
    hands, were = ("1 hand", "was") if count == 1 else (f"{count:,} hands", "were")
    return why.notice.format(hands=hands, were=were, game=why.game)


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """A line that is too long for any hand is not kept whole, and does not end the reading."""
    unfinished = ""
    for chunk in chunks:
        text = unfinished[: MAX_HAND_CHARACTERS + 1] + chunk
        *lines, unfinished = COLOUR.sub("", text).split("\n")
        yield from lines
    yield unfinished
