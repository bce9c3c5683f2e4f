"""Runs down a table of hands: in bulk where it can, and else a row at a time."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, islice, repeat

import numpy as np
from numpy.typing import NDArray

from poker.reading import batches, uci
from poker.reading.batches import BY_LINE, Arrays, Batch, Problem, Result, Texts, array_of, remark
from poker.reading.bulk import BulkReader, Left
from poker.reading.layout import Layout
from poker.reading.layout.remarks import describe
from poker.reading.layout.settling import TOP_ROWS, says_something, settle, tries_at_a_hand
from poker.reading.parts import Columns, Part, Row
from poker.reading.phrases import cards_in, has_no_value, words_of
from poker.reading.rows import read_row
from poker.reading.seats import LONGEST_LABEL
from poker.reading.tokens import tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal, first_repeat
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import for_terminal, from_spreadsheet
from tabletop.core.textfiles import OverlongLine

# The top is held in memory until it is settled, and only so much of each row is looked at.
MAX_HELD_PARTS, MAX_SAMPLED_LENGTH = 32, 4000
# Finding each line's reason is slow, and a file of other text would be all reasons. So after this
# many invalid lines in a row, those that have too few cards are only counted.
MAX_IN_A_ROW = 5000
ANOTHER_HEADER = (
    "row {:,} is another header, and a file has one: "
    "put what follows it in a file of its own, or # before that row"
)


def read_table(parts: Iterator[Part], kind: Kind, *, is_typed: bool = False) -> Iterator[Result]:
    """Someone who is typing gets an answer to the first hand, so it alone settles the layout."""
    held: list[Part] = []
    rows: list[Row] = []
    try:
        for part in islice(parts, MAX_HELD_PARTS):
            held.append(part)
            sampled = (row._replace(text=row.text[:MAX_SAMPLED_LENGTH]) for row in part.rows())
            rows += islice(filter(says_something, sampled), TOP_ROWS - len(rows))
            if len(rows) == TOP_ROWS or (is_typed and rows and tries_at_a_hand(rows[-1], kind)):
                break
    except OverlongLine:
        yield from read_table(iter(held), kind)  # The lines before it are still named.
        raise

    layout = settle(rows, kind)
    layout.kept_words = _words_beside_cards(rows[len(layout.top) :], layout)
    table, total = Table(layout), list[Problem]()
    table.problems += describe(layout)
    for batch, problems in map(table.read, chain(held, parts)):
        problems, total = sorted(total + problems, key=BY_LINE), []
        if problems and layout.delimiter and _may_be_a_total(problems[-1], batch):
            total = [problems.pop()]  # It waits, since it is one only if nothing follows.
        yield batch, problems
    for row in total:
        yield Batch.of_deals(kind), [remark(f"Row {row.line:,} is set aside.", row.line, row.text)]


def _words_beside_cards(rows: list[Row], layout: Layout) -> list[str]:
    words: set[str] = set()
    for row in (row for row in rows if not all(token.codes for token in tokenize(row.text))):
        with suppress(InvalidHand):
            words.update(read_row(row, layout)[0].words)
    return sorted(words)


def _may_be_a_total(problem: Problem, batch: Batch) -> bool:
    """A whole row after the last hand, with one word, perhaps numbers, and nothing like a card."""
    words = [word for word in words_of(tokenize(problem.text)) if word.text[0].isalpha()]
    is_last = problem.invalid and problem.line > int(batch.lines.max(initial=0))
    is_one_word = len(words) == 1 and not problem.text.endswith("…")
    return is_last and is_one_word and not tries_at_a_hand(Row(0, problem.text), Kind.FIVE)


class Table:
    """Reads the parts of a file under its layout, and remembers what one row means for the next."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._bulk = layout, BulkReader(layout)
        self._other_header = self._last_row = self._invalid_in_a_row = 0
        self._said: set[str] = set()
        self.problems: list[Problem] = []

    def read(self, part: Part) -> Result:
        layout = self._layout
        is_cut_up = layout.seats and (part.cells or len(layout.card_columns) < layout.width)
        columns = part.columns(layout.delimiter, layout.width) if is_cut_up else []
        pieces, left = self._bulk.read(part, columns)
        rows = part.rows(left) if layout.header and layout.seats[1:] else ()
        if self._other_header or any(map(self._is_another_header, rows)):
            pieces, left = [], dict.fromkeys(range(len(part.numbers)))
        deals = self._read_rows(part, left, columns)
        if deals or not pieces:
            pieces.append(batches.as_arrays(layout.kind, [*deals], [*deals.values()]))
        arrays = _with_other_cells(batches.joined(pieces), columns, layout)
        arrays["lines"] = part.numbers.take(arrays["lines"])
        problems, self.problems = self.problems, []
        return Batch.of(layout.kind, **arrays, headings=layout.headings), problems

    def say_once(self, sentence: str, line: int) -> None:
        if sentence and sentence not in self._said:
            self._said.add(sentence)
            self.problems.append(remark(sentence.format(line)))

    def _read_rows(self, part: Part, left: Left, columns: Columns) -> dict[int, Deal]:
        """The plain path. It also puts each row's cells where they belong in the columns."""
        deals, counted = {}, []
        for (place, fault), row in zip(left.items(), part.rows(left), strict=True):
            if row.number != self._last_row + 1:
                self._invalid_in_a_row = 0
            self._last_row = row.number
            if not fault and self._is_only_counted(row):
                counted.append(row)
            elif isinstance(outcome := fault or self._outcome(row), InvalidHand):
                self._invalid_in_a_row += 1
                self.problems.append(row.invalid(outcome))
            elif outcome:
                deals[place], cells = outcome
                for column, cell in zip(columns, chain(cells, repeat("")), strict=False):
                    column[place] = cell
                self._invalid_in_a_row = 0
                self.say_once(deals[place].left_out, row.number)
                if card := first_repeat(b"".join(deals[place].hands)):
                    warning = f"{card} is in more than one hand; scored as if from several decks"
                    self.problems.append(row.notice(warning))
        if counted:
            more = (
                f", nor on {len(counted) - 1:,} more of the lines after it" if counted[1:] else ""
            )
            self.problems.append(counted[0].invalid(f"there are not five cards on this line{more}"))
        return deals

    def _outcome(self, row: Row) -> tuple[Deal, list[str]] | InvalidHand | None:
        """None if the row is a title, the header, blank or a comment."""
        if self._layout.is_a_title_or_header(row):
            self._other_header = 0
            return None
        if (self._layout.delimiter or not row.cells) and row.is_silent:
            if cards_in(tokenize(row.text.replace("#", " "))) >= HAND_SIZE:
                self.problems.append(row.notice("skipped as a comment, but it holds a hand"))
            return None
        if self._is_another_header(row):
            self._other_header = row.number
        if self._other_header:
            return InvalidHand(ANOTHER_HEADER.format(self._other_header))
        try:
            return read_row(row, self._layout)
        except InvalidHand as error:
            return error

    def _is_only_counted(self, row: Row) -> bool:
        if self._invalid_in_a_row < MAX_IN_A_ROW or row.cells or not row.text:
            return False
        if len(row.text) < (2 * HAND_SIZE if row.text.isascii() else HAND_SIZE):
            return True
        if cards := cards_in(tokenize(row.text)):
            return cards < HAND_SIZE
        return not (self._layout.pairs or uci.numbers_in(row.text))

    def _is_another_header(self, row: Row) -> bool:
        """Different words over the seats may put other players in them."""
        layout = self._layout
        if not (layout.header and layout.seats[1:]):
            return False
        cells = enumerate(row.cells_by(layout.delimiter))
        names = {cell.strip() for place, cell in cells if place in layout.card_columns} - {""}
        are_several = sum(not has_no_value(tokenize(name)) for name in names) > 1
        is_other = are_several and not layout.is_a_title_or_header(row)
        return is_other and not tries_at_a_hand(row, layout.kind)


def _with_other_cells(arrays: Arrays, columns: Columns, layout: Layout) -> Arrays:
    """The hands of some rows, whose ``lines`` are their places in the columns, and the rest."""
    places: NDArray[np.intp] = arrays["lines"]
    seats, blank = arrays["hands"].shape[1], np.broadcast_to(np.array("", object), len(places))

    def cells(place: int) -> Texts:
        texts = map(str.strip, columns[place])
        texts = map(from_spreadsheet, texts) if layout.is_our_csv else texts
        return np.array(list(texts), object)[places]

    words = {"label": arrays.pop("before", blank), "note": arrays.pop("after", blank)}
    if kept := [*(cells(c.place) for c in layout.kept), *(words[w] for w in layout.kept_words)]:
        arrays["kept"] = np.stack(kept, axis=1)
    if layout.answers:
        given = cells(layout.answers.place)
        given = np.array(list(map(uci.name_class, given)), object) if layout.is_uci else given
        arrays["expected"] = np.where(given != "", given, arrays.get("expected", blank))
    if layout.name_columns and len(places):
        rows = zip(*map(cells, layout.name_columns), strict=True)
        names, beside = zip(*map(cache(partial(_names_in, layout)), rows), strict=True)
        arrays |= array_of("names", names, seats) | array_of("beside", beside, seats)
    return arrays


def _names_in(layout: Layout, cells: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """From the cells of the name columns: the seats' names, or those that stood beside them."""
    own = [name.replace(r"\|", "|") for name in cells[0].split(" | ")] if layout.is_our_own else ()
    names = tuple(for_terminal(name.strip())[:LONGEST_LABEL] for name in own or cells)
    # Our own winners go by the names of headings, but not by those that stood beside the cards.
    return ((), names) if own and cells[1].lstrip('["').startswith("Player ") else (names, ())
