"""Runs down a table of hands: in bulk where it can, and else a row at a time."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, repeat

import numpy as np

from poker.reading import uci
from poker.reading.batches import Arrays, Batch, Problem, Result, as_arrays, excerpt, joined, remark
from poker.reading.bulk import BulkReader
from poker.reading.kept import with_other_cells
from poker.reading.layout import Layout
from poker.reading.layout.remarks import describe_top
from poker.reading.layout.settling import TOP_ROWS, settle, tries_at_a_hand
from poker.reading.parts import Columns, Part, Row
from poker.reading.phrases import cards_in, has_no_value, words_of
from poker.reading.rows import read_row
from poker.reading.tokens import tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal, ShortBoard, first_repeat
from poker.rules.variants import HAND_SIZE
from tabletop.core.textfiles import OverlongLine

# The top is held in memory until it is settled, and only so much of each row is looked at.
MAX_HELD_PARTS, MAX_SAMPLED_LENGTH = 32, 4000
# Finding each line's reason is slow, and a file of other text would be all reasons. So after this
# many invalid lines in a row, those that have too few cards are only counted.
MAX_IN_A_ROW = 5000
OPEN_QUOTE = "; a quote is unmatched, so a cell may have a line break in it"
HIDDEN_HAND = "skipped as a comment, but it holds a hand"
TOO_FEW_CARDS = "there are not five cards on this line"
ANOTHER_HEADER = (
    "row {:,} is another header, and a file has one: "
    "put what follows it in a file of its own, or # before that row"
)


def read_table(parts: Iterator[Part], kind: Kind, *, is_typed: bool = False) -> Iterator[Result]:
    """Someone who is typing gets an answer to the first hand, so it alone settles the layout."""
    held: list[Part] = []
    rows: list[Row] = []
    overlong = None
    try:
        for part in islice(parts, MAX_HELD_PARTS):
            held.append(part)
            sampled = (row._replace(text=row.text[:MAX_SAMPLED_LENGTH]) for row in part.rows())
            rows += islice(filter(_says_something, sampled), TOP_ROWS - len(rows))
            if len(rows) == TOP_ROWS or (is_typed and rows and tries_at_a_hand(rows[-1], kind)):
                break
    except OverlongLine as error:
        overlong = error  # The lines before it are still named.

    layout, top = settle(rows, kind)
    layout = _keeping_words(layout, rows[len(top) :])
    table, remarks = Table(layout, {row.number for row in top}), describe_top(layout, top)
    for part in chain(held, parts):
        batch, problems = table.read(part)
        yield batch, remarks + problems
        remarks = []
    for line, text in ((total.line, total.text) for total in table.total):
        yield Batch.of_deals(kind), [remark(f"Row {line:,} is set aside.", line, text)]
    if overlong:
        raise overlong


def _says_something(row: Row) -> bool:
    """A header may call its first column ``#``, and be no comment."""
    heads_a_table = row.text.replace('"', "")[:2] in ("#,", "#;", "#\t")
    return bool(row.text) and not row.is_nothing and (heads_a_table or not row.is_a_comment)


def _keeping_words(layout: Layout, rows: list[Row]) -> Layout:
    """Words beside the cards are kept, as two more columns, if any of the first rows has some."""
    words: set[str] = set()
    for row in (row for row in rows if not all(token.codes for token in tokenize(row.text))):
        with suppress(InvalidHand):
            words.update(read_row(row, layout)[0].words)
    return replace(layout, kept_words=sorted(words))


class Table:
    """Reads the parts of a file under its layout, and remembers what one row means for the next."""

    def __init__(self, layout: Layout, set_aside: Container[int] = ()) -> None:
        self._layout, self._set_aside, self._bulk = layout, set_aside, BulkReader(layout)
        self._said: set[str] = set()
        self._other_header = self._last_row = self._invalid_in_a_row = 0
        # The problem of a part's last row waits here, since at the file's end it is a total.
        self.total: list[Problem] = []

    def read(self, part: Part) -> Result:
        layout = self._layout
        is_cut_up = layout.seats and (part.cells or layout.has_other_cells)
        columns = part.columns(layout.delimiter, layout.width) if is_cut_up else []
        pieces, faults = self._bulk.read(part, columns)
        left = _places_left(part, pieces)
        rows = part.rows(left) if layout.header and layout.seats[1:] else ()
        if self._other_header or any(map(self._is_another_header, rows)):
            pieces, faults, left = [], {}, _places_left(part, [])
        deals, problems = self._read_rows(part, left, faults, columns)
        if deals or not pieces:
            pieces.append(as_arrays(layout.kind, [*deals], [*deals.values()]))
        arrays = with_other_cells(joined(pieces), columns, layout)
        arrays["lines"] = part.numbers.take(arrays["lines"])
        batch = Batch.of(layout.kind, **arrays, headings=layout.headings)

        problems, self.total = self.total + problems, []
        last_hand = batch.lines.max(initial=0)
        if problems and problems[-1].line > last_hand and self._may_be_a_total(problems[-1]):
            self.total = [problems.pop()]
        return batch, problems

    def _read_rows(
        self, part: Part, places: list[int], faults: dict[int, InvalidHand], columns: Columns
    ) -> tuple[dict[int, Deal], list[Problem]]:
        """The plain path. It also puts each row's cells where they belong in the columns."""
        deals, problems, counted = {}, [], []
        for place, row in zip(places, part.rows(places), strict=True):
            if row.number != self._last_row + 1:
                self._invalid_in_a_row = 0
            self._last_row = row.number
            if not row.text or row.number in self._set_aside:
                continue
            if place not in faults and self._is_only_counted(row):
                counted.append(row)
            elif isinstance(outcome := faults.get(place) or self._outcome(row), InvalidHand):
                self._invalid_in_a_row += 1
                problems.append(_invalid(row, outcome))
            elif outcome:
                deals[place], cells = outcome
                for column, cell in zip(columns, chain(cells, repeat("")), strict=False):
                    column[place] = cell
                self._invalid_in_a_row = 0
                problems += self._notices(row, deals[place])
            elif cards_in(tokenize(row.text.replace("#", " "))) >= HAND_SIZE and row.is_a_comment:
                problems.append(Problem(row.number, excerpt(row.text), HIDDEN_HAND, invalid=False))
        if counted:
            number, text, _ = counted[0]
            more = f", nor on {len(counted) - 1:,} more of the lines after it" * (len(counted) > 1)
            problems.insert(0, Problem(number, excerpt(text), f"{TOO_FEW_CARDS}{more}"))
        return deals, problems

    def _outcome(self, row: Row) -> tuple[Deal, list[str]] | InvalidHand | None:
        """None if the row is blank, a comment, or the header of files that were joined."""
        if self._is_another_header(row):
            self._other_header = row.number
        elif self._layout.is_the_header(row):
            self._other_header = 0
            return None
        if (self._layout.delimiter or not row.cells) and (row.is_nothing or row.is_a_comment):
            return None
        if self._other_header:
            return InvalidHand(ANOTHER_HEADER.format(self._other_header))
        try:
            return read_row(row, self._layout)
        except InvalidHand as error:
            return error

    def _is_only_counted(self, row: Row) -> bool:
        if self._invalid_in_a_row < MAX_IN_A_ROW or row.cells:
            return False
        if len(row.text) < (2 * HAND_SIZE if row.text.isascii() else HAND_SIZE):
            return True
        may_be_numbers = self._layout.pairs or uci.is_row(row.text)
        return cards_in(tokenize(row.text)) < HAND_SIZE and not may_be_numbers

    def _is_another_header(self, row: Row) -> bool:
        """Different words over the seats may put other players in them."""
        layout = self._layout
        if not (layout.header and layout.seats[1:]) or row.number in self._set_aside:
            return False
        cells = enumerate(row.cells_by(layout.delimiter))
        names = {cell.strip() for place, cell in cells if place in layout.card_columns}
        if sum(not has_no_value(tokenize(name)) for name in names - {""}) < 2:
            return False
        is_a_header = _says_something(row) and not tries_at_a_hand(row, layout.kind)
        return is_a_header and not layout.is_the_header(row)

    def _may_be_a_total(self, problem: Problem) -> bool:
        """In a table, it has one word, perhaps some numbers, and nothing like a card."""
        if not (problem.invalid and self._layout.delimiter) or self._other_header:
            return False
        words = [word for word in words_of(tokenize(problem.text)) if word.text[0].isalpha()]
        is_whole = not problem.text.endswith("…")
        return len(words) == 1 and is_whole and not tries_at_a_hand(Row(0, problem.text), Kind.FIVE)

    def _notices(self, row: Row, deal: Deal) -> Iterator[Problem]:
        if card := first_repeat(b"".join(deal.hands)):
            warning = f"{card} is in more than one hand; scored as if from several decks"
            yield Problem(row.number, excerpt(row.text), warning, invalid=False)
        if deal.left_out and deal.left_out not in self._said:
            self._said.add(deal.left_out)
            yield remark(deal.left_out.format(row.number))


def _invalid(row: Row, fault: InvalidHand) -> Problem:
    reason = f"{fault}{OPEN_QUOTE}" if row.text.count('"') % 2 and not row.cells else str(fault)
    fits, deal = getattr(fault, "fits", None), fault.deal if isinstance(fault, ShortBoard) else None
    return Problem(row.number, excerpt(row.text), reason, fits=fits, unfinished=deal)


def _places_left(part: Part, pieces: list[Arrays]) -> list[int]:
    is_left = np.ones(len(part.numbers), np.bool_)
    for piece in pieces:
        is_left[piece["lines"]] = False
    return list(np.flatnonzero(is_left).tolist())
