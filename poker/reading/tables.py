"""Runs down a table of hands: in bulk where it can, and else a row at a time."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from poker.reading import uci
from poker.reading.batches import Batch, Entry, Problem, excerpt, remark
from poker.reading.bulk import BulkReader
from poker.reading.layout.cells import has_no_value
from poker.reading.layout.remarks import describe_top
from poker.reading.layout.roles import Layout
from poker.reading.layout.settling import MAX_TITLES, SAMPLE_ROWS, settle, tries_at_a_hand
from poker.reading.parts import Part, Row
from poker.reading.phrases import cards_in, words_of
from poker.reading.rows import read_row
from poker.reading.tokens import tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import WrongCount, shared_card_warning
from poker.rules.variants import HAND_SIZE
from tabletop.core.textfiles import OverlongLine

TOP_ROWS = MAX_TITLES + SAMPLE_ROWS
# The top is held in memory until it is settled, and only so much of each row is looked at.
MAX_HELD_PARTS, MAX_SAMPLED_LENGTH = 32, 4000
OPEN_QUOTE = "; a quote is unmatched, so a cell may have a line break in it"
# After this many invalid lines in a row, those that have too few cards are only counted.
MAX_IN_A_ROW = 5000
LATE_WORDS = "Words beside the cards, as on line {:,}, are not kept: the first rows have none."

Result = tuple[Batch, list[Problem]]


def read_table(parts: Iterator[Part], kind: Kind, *, is_typed: bool = False) -> Iterator[Result]:
    """Someone who is typing gets an answer to the first hand, so it alone settles the layout."""
    held: list[Part] = []
    rows: list[Row] = []
    overlong = None
    try:
        for part in parts:
            held.append(part)
            sampled = (row._replace(text=row.text[:MAX_SAMPLED_LENGTH]) for row in part.rows())
            rows += islice(filter(_says_something, sampled), TOP_ROWS - len(rows))
            has_typed_a_hand = is_typed and rows and tries_at_a_hand(rows[-1], kind)
            if len(rows) == TOP_ROWS or has_typed_a_hand or len(held) == MAX_HELD_PARTS:
                break
    except OverlongLine as error:
        overlong = error  # The lines before it are still named.

    top = settle(rows, kind)
    top = top._replace(layout=_keeping_words(top.layout, top.rows))
    table, remarks = Table(top.layout), describe_top(top)
    set_aside = {row.number for row in [*top.titles, top.header] if row}
    for part in chain((part.without(set_aside) for part in held), parts):
        batch, problems = table.read(part)
        yield batch, remarks + problems
        remarks = []
    yield table.finish()
    if overlong:
        raise overlong


def _says_something(row: Row) -> bool:
    """A header may call its first column ``#``, and be no comment."""
    heads_a_table = row.text.replace('"', "")[:2] in ("#,", "#;", "#\t")
    return bool(row.text) and not row.is_nothing and (heads_a_table or not row.is_a_comment)


def _keeping_words(layout: Layout, rows: list[Row]) -> Layout:
    """Words beside the cards are kept, as two more columns, if any of the first rows has some."""
    deals = []
    for row in (row for row in rows if not all(token.codes for token in tokenize(row.text))):
        with suppress(InvalidHand):
            deals.append(read_row(row, layout).deal)
    keeps_label, keeps_note = any(d.before for d in deals), any(d.after for d in deals)
    return replace(layout, keeps_label=keeps_label, keeps_note=keeps_note)


class Fault(NamedTuple):
    """A problem, apart from which line has it. With no reason, the line is simply nothing."""

    reason: str = ""
    invalid: bool = True
    fits: Kind | None = None


class Table:
    """Reads the parts of a file under its layout, and remembers what one row means for the next."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._bulk = BulkReader(layout)
        self._read_text = lru_cache(maxsize=1024)(lambda text: self._read_row(Row(0, text)))
        self._said: set[str] = set()
        self._other_header: Row | None = None
        # The problem of a part's last row waits here, since at the file's end it is a total.
        self._total: list[Problem] = []
        self._run = InvalidRun(layout)

    def read(self, part: Part) -> Result:
        batch, left = self._bulk.read(part)
        rows = list(part.rows(left)) if left else []
        if self._other_header or any(map(self._is_another_header, rows)):
            batch, rows = batch[:0], list(part.rows())
        entries: dict[int, Entry] = {}
        problems, self._total = self._total, []
        last = None
        for row in rows:
            if self._run.only_counts(row, problems):
                continue
            outcome = self._outcome(row)
            if isinstance(outcome, Entry):
                entries[row.number] = outcome
                problems += [*self._run.end(), *self._notices(row, outcome)]
            elif outcome.reason:
                self._run.length += outcome.invalid
                problems.append(Problem(row.number, excerpt(row.text), *outcome))
                last = row
        if entries:
            batch += Batch.of_entries(batch.kind, [*entries], [*entries.values()], batch.headings)
            batch = batch[batch.lines.argsort(kind="stable")]
        last_hand = batch.lines[-1] if len(batch) else 0
        if last_hand > self._run.last_line:
            problems += self._run.end()
        elif last and last.number > last_hand and self._may_be_a_total(last):
            self._total = [problems.pop()]
        return batch, problems

    def finish(self) -> Result:
        totals = [remark(f"Row {p.line:,} is set aside.", p.line, p.text) for p in self._total]
        return Batch.of_entries(self._layout.kind, [], []), self._run.end() + totals

    def _outcome(self, row: Row) -> Entry | Fault:
        if self._is_another_header(row):
            self._other_header = row
        elif self._other_header and self._is_the_header(row):
            self._other_header = None
        if self._other_header and _says_something(row):
            return Fault(
                f"row {self._other_header.number:,} is another header, and a file has one: "
                "put what follows it in a file of its own, or # before that row"
            )
        return self._read_row(row) if row.cells else self._read_text(row.text)

    def _read_row(self, row: Row) -> Entry | Fault:
        is_text = bool(self._layout.delimiter) or not row.cells
        if is_text and (row.is_nothing or self._is_the_header(row)):
            return Fault()
        if is_text and row.is_a_comment:
            holds_a_hand = cards_in(tokenize(row.text.replace("#", " "))) >= HAND_SIZE
            return Fault("skipped as a comment, but it holds a hand" * holds_a_hand, invalid=False)
        try:
            return read_row(row, self._layout)
        except InvalidHand as error:
            hint = OPEN_QUOTE if row.text.count('"') % 2 and not row.cells else ""
            fits = error.fits if isinstance(error, WrongCount) else None
            return Fault(f"{error}{hint}", fits=fits)

    def _is_the_header(self, row: Row) -> bool:
        """Files that were joined end to end repeat it."""
        header, delimiter = self._layout.header, self._layout.delimiter
        return bool(header) and header == tuple(
            " ".join(c.split()) for c in row.cells_by(delimiter)
        )

    def _is_another_header(self, row: Row) -> bool:
        """Different words over the seats may put other players in them."""
        layout = self._layout
        if not layout.header or len(layout.seats) < 2:
            return False
        words = [cell.strip() for cell in row.cells_by(layout.delimiter)]
        names = {words[column] for column in layout.card_columns if column < len(words)}
        if sum(not has_no_value(tokenize(name)) for name in names - {""}) < 2:
            return False
        is_a_header = _says_something(row) and not tries_at_a_hand(row, layout.kind)
        return is_a_header and not self._is_the_header(row)

    def _may_be_a_total(self, row: Row) -> bool:
        """In a table, it has one word, perhaps some numbers, and nothing like a card."""
        if not self._layout.delimiter or self._other_header or row.is_a_comment:
            return False
        words = [word for word in words_of(tokenize(row.text)) if word.text[0].isalpha()]
        return len(words) == 1 and not tries_at_a_hand(row, Kind.FIVE)

    def _notices(self, row: Row, entry: Entry) -> Iterator[Problem]:
        layout, deal = self._layout, entry.deal
        if len(deal.hands) > 1 and (warning := shared_card_warning(deal)):
            yield Problem(row.number, excerpt(row.text), warning, invalid=False)
        is_late = (deal.before and not layout.keeps_label) or (deal.after and not layout.keeps_note)
        sentence = deal.left_out or LATE_WORDS * bool(is_late and not deal.beside)
        if sentence and sentence not in self._said:
            self._said.add(sentence)
            yield remark(sentence.format(row.number))


class InvalidRun:
    """Finding each line's reason is slow, and a file of other text would be all reasons."""

    def __init__(self, layout: Layout) -> None:
        self._has_pairs = bool(layout.pairs)
        self.length = self.last_line = self._counted = 0
        self._first_counted = Row(0, "")

    def only_counts(self, row: Row, problems: list[Problem]) -> bool:
        """Whether the row is too far into a run, and too unlike a hand, to be read."""
        if row.number > self.last_line + 1 and self.length:
            problems += self.end()  # The bulk path took the hands in between.
        self.last_line = row.number
        if not row.text:
            return True
        if self.length < MAX_IN_A_ROW or row.cells or self._may_be_a_hand(row.text):
            return False
        if not self._counted:
            self._first_counted = row
        self._counted += 1
        return True

    def end(self) -> list[Problem]:
        """One problem stands for the lines that were only counted."""
        count, self._counted, self.length = self._counted, 0, 0
        if not count:
            return []
        number, text, _ = self._first_counted
        more = f", nor on {count - 1:,} more of the lines after it" if count > 1 else ""
        return [Problem(number, excerpt(text), f"there are not five cards on this line{more}")]

    def _may_be_a_hand(self, text: str) -> bool:
        if len(text) < (2 * HAND_SIZE if text.isascii() else HAND_SIZE):
            return False
        return self._has_pairs or cards_in(tokenize(text)) >= HAND_SIZE or uci.is_row(text)
