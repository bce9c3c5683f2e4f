"""Reads a file's passages or rows under its layout: in bulk where it can, and else one by one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from poker.reading.batches import Batch, Entry, Problem, excerpt, remark
from poker.reading.bulk import BulkReader
from poker.reading.layout.roles import Layout
from poker.reading.lines import holds_a_hand, read_cells, read_line
from poker.reading.notation import uci
from poker.reading.rows import COMMENT, Passage, Rows, is_nothing
from poker.reading.shapes import shape_of_line
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import WrongCount, shared_card_warning

OPEN_QUOTE = "; a quote is unmatched, so a cell may have a line break in it"
# After this many invalid lines in a row, those that have too few cards are only counted.
MAX_IN_A_ROW = 5000
# Five of Unicode's pictures of cards.
SHORTEST_HAND = 5
REMEMBERED = 1024

Result = tuple[Batch, list[Problem]]
# A line's number and text, and its cells if its source has already cut it into them.
Line = tuple[int, str, Sequence[str]]


class Fault(NamedTuple):
    """A problem, apart from which line has it. With no reason, the line is simply nothing."""

    reason: str = ""
    invalid: bool = True
    fits: Kind | None = None


class TableReader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._bulk = BulkReader(layout)
        self._read_repeated = lru_cache(maxsize=REMEMBERED)(self._read)
        self._other_kinds: dict[bytes | None, Fault] = {}
        self._has_lost_words = False
        self._last_line = self._invalid_in_a_row = 0
        # The first of the lines that are only being counted, and how many there are so far.
        self._first_counted: Line = (0, "", ())
        self._counted = 0

    def read_passage(self, passage: Passage) -> Result:
        batch, left = self._bulk.read_passage(passage)
        texts = passage.lines() if left else []
        return self._add(batch, ((passage.first_line + row, texts[row], ()) for row in left))

    def read_rows(self, rows: Rows) -> Result:
        if not rows.numbers:
            return Batch.of_entries(self._layout.kind, [], []), []
        batch, left = self._bulk.read_rows(rows)
        return self._add(batch, ((rows.numbers[n], rows.texts[n], rows.cells[n]) for n in left))

    def finish(self) -> Result:
        return Batch.of_entries(self._layout.kind, [], []), list(self._end_count())

    def _add(self, batch: Batch, lines: Iterable[Line]) -> Result:
        """The batch with the lines that were left to the plain path, and their problems."""
        numbers: list[int] = []
        entries: list[Entry] = []
        problems: list[Problem] = []
        for line in lines:
            number, text, cells = line
            if number > self._last_line + 1:
                problems += self._end_count()  # The bulk path took the hands in between.
            self._last_line = number
            if not text or self._is_only_counted(line):
                continue
            outcome = self._read(text, cells) if cells else self._read_line(text)
            if isinstance(outcome, Entry):
                numbers.append(number)
                entries.append(outcome)
                problems += [*self._end_count(), *self._notices(number, text, outcome)]
            elif outcome.reason:
                self._invalid_in_a_row += outcome.invalid
                problems.append(Problem(number, excerpt(text), *outcome))
        if len(batch) and batch.lines[-1] > self._last_line:
            problems += self._end_count()
        if entries:
            batch += Batch.of_entries(batch.kind, numbers, entries, batch.headings)
            batch = batch[batch.lines.argsort(kind="stable")]
        return batch, problems

    def _read_line(self, text: str) -> Entry | Fault:
        """In a file of another kind every line is invalid, and those of one shape alike."""
        if self._other_kinds and (fault := self._other_kinds.get(shape_of_line(text))):
            return fault
        outcome = self._read_repeated(text)
        if isinstance(outcome, Fault) and outcome.fits:
            shape = shape_of_line(text)
            if shape and len(self._other_kinds) < REMEMBERED:
                self._other_kinds[shape] = outcome
        return outcome

    def _read(self, text: str, cells: Sequence[str] = ()) -> Entry | Fault:
        try:
            if cells:
                return read_cells(cells, self._layout)
            if text == self._layout.header or is_nothing(text):
                return Fault()
            if not COMMENT.match(text):
                return read_line(text, self._layout)
        except InvalidHand as error:
            hint = OPEN_QUOTE if text.count('"') % 2 and not cells else ""
            fits = error.fits if isinstance(error, WrongCount) else None
            return Fault(f"{error}{hint}", fits=fits)
        if len(text) > SHORTEST_HAND and holds_a_hand(text.replace("#", " "), Kind.FIVE):
            return Fault("skipped as a comment, but it holds a hand", invalid=False)
        return Fault()

    def _notices(self, number: int, text: str, entry: Entry) -> Iterator[Problem]:
        layout, deal = self._layout, entry.deal
        if len(deal.hands) > 1 and (warning := shared_card_warning(deal)):
            yield Problem(number, excerpt(text), warning, invalid=False)
        is_lost = (deal.before and not layout.keeps_label) or (deal.after and not layout.keeps_note)
        if is_lost and not self._has_lost_words:
            self._has_lost_words = True
            yield remark(
                f"Words beside the cards, as on line {number:,}, are not kept, "
                "since the first rows have none."
            )

    def _is_only_counted(self, line: Line) -> bool:
        """Finding each line's reason is slow, and a file of other text would be all reasons."""
        _, text, cells = line
        if self._invalid_in_a_row < MAX_IN_A_ROW or cells or self._may_be_a_hand(text):
            return False
        if not self._counted:
            self._first_counted = line
        self._counted += 1
        return True

    def _may_be_a_hand(self, text: str) -> bool:
        if len(text) < (2 * SHORTEST_HAND if text.isascii() else SHORTEST_HAND):
            return False
        return bool(self._layout.pairs) or holds_a_hand(text, Kind.FIVE) or uci.is_row(text)

    def _end_count(self) -> list[Problem]:
        """A hand has ended a run of invalid lines. One problem stands for those only counted."""
        count, self._counted, self._invalid_in_a_row = self._counted, 0, 0
        if not count:
            return []
        number, text, _ = self._first_counted
        more = f", nor on {count - 1:,} more of the lines after it" if count > 1 else ""
        return [Problem(number, excerpt(text), f"there are not five cards on this line{more}")]
