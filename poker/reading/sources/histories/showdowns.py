"""Reads a history a hand at a time, so that one that is cut short or damaged costs no other."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from poker.reading.batches import Batch, Entry, Problem, excerpt, remark
from poker.reading.sources.histories import phh, pokerstars
from poker.reading.sources.histories.played import MAX_HAND_CHARACTERS, OtherGame
from poker.reading.sources.histories.sites import History
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.spelling import COLOUR

HANDS_AT_A_TIME = 1000
# Games beyond so many are counted together, so that a damaged file cannot give endless notices.
MAX_OTHER_GAMES = 20
READERS = {
    History.POKERSTARS: (pokerstars.split_hands, pokerstars.read_hand),
    History.PHH: (phh.split_hands, phh.read_hand),
}


def read_history(chunks: Iterable[str], history: History) -> Iterator[tuple[Batch, list[Problem]]]:
    """The showdowns and the damaged hands, and then notices that count the other hands.

    Each line has its own game. The batches all have the first showdown's as their kind.
    """
    split_hands, read_hand = READERS[history]
    texts = split_hands(enumerate(_lines(chunks), start=1))
    kind, passed_over = None, _PassedOver()
    while some := list(islice(texts, HANDS_AT_A_TIME)):
        lines: list[int] = []
        entries: list[Entry] = []
        problems = []
        for text in some:
            try:
                hand = read_hand(text.whole_lines())
                showdowns = [] if isinstance(hand, OtherGame) else hand.showdowns()
            except InvalidHand as error:
                problems.append(Problem(text.line, excerpt(text.lines[0]), str(error)))
                continue
            lines += [text.line] * len(showdowns)
            entries += showdowns
            if not showdowns:
                passed_over.add(text.line, hand if isinstance(hand, OtherGame) else None)
        kind = kind or (entries[0].kind if entries else None)
        yield Batch.of_entries(kind or Kind.HOLDEM, lines, entries), problems
    yield Batch.of_entries(kind or Kind.HOLDEM, [], []), list(passed_over.notices())


class _PassedOver:
    """Counts the sound hands that give no line: by game, or under None if they had no showdown."""

    def __init__(self) -> None:
        self._counts: Counter[OtherGame | None] = Counter()
        self._first_lines: dict[OtherGame | None, int] = {}

    def add(self, line: int, game: OtherGame | None) -> None:
        if game and game not in self._counts and len(self._counts) >= MAX_OTHER_GAMES:
            game = OtherGame("other games")
        self._counts[game] += 1
        self._first_lines.setdefault(game, line)

    def notices(self) -> Iterator[Problem]:
        for game, count in self._counts.items():
            hands, were = ("1 hand", "was") if count == 1 else (f"{count:,} hands", "were")
            reason = f"{hands} had no showdown."
            if game:
                reason = f"{hands} of {game.name} {were} not scored: only hold'em and Omaha are."
            yield remark(reason, self._first_lines[game])


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """A line that is too long for any hand is not kept whole, and does not end the reading."""
    unfinished = ""
    for chunk in chunks:
        text = unfinished[: MAX_HAND_CHARACTERS + 1] + chunk
        *lines, unfinished = COLOUR.sub("", text).split("\n")
        yield from lines
    yield unfinished
