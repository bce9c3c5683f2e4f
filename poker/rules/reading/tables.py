"""Reads a file's passages or rows under its layout: in bulk where it can, and else one by one."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation import uci
from poker.rules.notation.deals import Deal, NoCards, WrongCount, shared_card_warning
from poker.rules.notation.lines import ARROW, parse_line
from poker.rules.notation.spelling import spell_card
from poker.rules.reading.batches import Batch, Entry, Problem, Texts, excerpt, remark
from poker.rules.reading.bulk import CELL_MARK, SHAPES, Found, Mask, Scanner
from poker.rules.reading.layout.roles import FirstWord, Layout, Pairs
from poker.rules.reading.lines import as_a_name, holds_a_hand, read_cards, read_cells, read_line
from poker.rules.reading.rows import COMMENT, Passage, Rows, is_nothing, split_all_cells

OPEN_QUOTE = "; a quote is unmatched, so a cell may have a line break in it"
ROW_NUMBER = re.compile(r"^(\d{1,18})[.):]? (?=\S)|^", re.MULTILINE)
# In shapes: two cards close together, "of" or "OF", or a character that is not ASCII.
MAY_HOLD_A_HAND = re.compile(rb"R[^\nRS]{0,3}S[^\nR]{0,9}R[^\nRS]{0,3}S|SR[^\nS]{0,9}SR")
SPOKEN_OR_FOREIGN = re.compile(r"[ _-][Oo][Ff][ _-]|[♠-♧🂠-🃿！-～\x1b]")
# More lines than this in a row without a card are reported together.
MAX_WITHOUT_CARDS = 1000
REMEMBERED_FAULTS = 50_000

Result = tuple[Batch, list[Problem]]


class Fault(NamedTuple):
    """A problem, apart from which line has it. With no reason, the line is simply nothing."""

    text: str = ""
    reason: str = ""
    invalid: bool = True
    fits: Kind | None = None
    has_no_cards: bool = False


class TableReader:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._lines = Scanner(layout.kind, lambda text: read_line(text, layout).deal)
        self._cells = Scanner(layout.kind, self._read_marked_cells)
        self._faults: dict[str, Fault] = {layout.header: Fault()}
        self._has_lost_words = False
        # The first of a long stretch of lines without cards, and how many there are so far.
        self._stretch: tuple[Problem, int] | None = None

    def read_passage(self, passage: Passage) -> Result:
        layout = self.layout
        has_only_cards = len(layout.card_columns) == layout.width and not layout.pairs
        if layout.seats and not has_only_cards:
            lines = passage.lines()
            numbers = range(passage.first_line, passage.first_line + len(lines))
            return self.read_rows(Rows(numbers, lines, split_all_cells(lines, layout.delimiter)))

        block, more = passage.block, {}
        if layout.first_word is FirstWord.NUMBER and layout.keeps_label:
            pieces = ROW_NUMBER.split(block[:-1].decode())
            block = ("".join(pieces[::2]) + "\n").encode()
            more["kept"] = _table([[number or "" for number in pieces[1::2]]], len(layout.headings))
        found = self._lines.scan(block)
        numbers = np.arange(passage.first_line, passage.first_line + len(found.regular))
        batch = self._batch(found, numbers, more)
        if len(batch) == len(numbers):
            return batch, self._end_stretch()
        rest, lines = np.flatnonzero(~found.regular).tolist(), passage.lines()
        others = ((passage.first_line + row, lines[row], None) for row in rest)
        return self._with_the_rest(batch, others)

    def read_rows(self, rows: Rows) -> Result:
        """Rows from a source that has no delimiter are always held to the layout."""
        layout = self.layout
        if not rows.cells:
            return Batch.of_entries(layout.kind, [], []), []
        is_even = np.fromiter(map(len, rows.cells), np.intp, len(rows.cells)) == layout.width
        cells = rows.cells
        if not is_even.all():
            cells = [row if len(row) == layout.width else [""] * layout.width for row in cells]
        columns = list(zip(*cells, strict=True))
        found = self._cells.scan(self._card_text(columns))
        found = found._replace(regular=found.regular & self._are_plain(rows, columns))
        batch = self._batch(found, np.asarray(rows.numbers), self._beside_cards(columns))
        others = (
            (
                rows.numbers[row],
                rows.texts[row],
                None if layout.delimiter else rows.cells[row] or None,
            )
            for row in np.flatnonzero(~found.regular).tolist()
        )
        return self._with_the_rest(batch, others)

    def finish(self) -> Result:
        return Batch.of_entries(self.layout.kind, [], []), self._end_stretch()

    def _end_stretch(self) -> list[Problem]:
        """The problem of a long stretch without cards, if one has just ended."""
        if not self._stretch:
            return []
        (first, count), self._stretch = self._stretch, None
        return [replace(first, reason=f"no cards on this line or on the {count - 1:,} after it")]

    def _read_marked_cells(self, text: str) -> Deal:
        if self.layout.pairs:
            return parse_line(text, self.layout.kind)
        cells = text.split(CELL_MARK.decode())
        if len(cells) != len(self.layout.card_columns):
            raise InvalidHand("a cell holds the mark that parts cells")
        return read_cards(cells, self.layout)

    def _card_text(self, columns: list[tuple[str, ...]]) -> bytes:
        """A line for each row, of its cards alone."""
        cards: list[Iterable[str]] = [columns[index] for index in self.layout.card_columns]
        gap = CELL_MARK.decode()
        if self.layout.pairs:
            spell = _uci_cards if self.layout.pairs is Pairs.UCI else _spelled_cards
            cards, gap = list(map(spell, cards[1::2], cards[::2])), " "
        lines = cards[0] if len(cards) == 1 else map(gap.join, zip(*cards, strict=True))
        return ("\n".join(lines) + "\n").encode()

    def _are_plain(self, rows: Rows, columns: list[tuple[str, ...]]) -> Mask:
        """Which rows have nothing beside their cards that only the plain path can judge."""
        layout = self.layout
        plain = np.ones(len(rows.cells), np.bool_)

        def rule_out(texts: Sequence[str], is_odd: Callable[[str], Any]) -> None:
            plain[[row for row, text in enumerate(texts) if is_odd(text)]] = False

        whole = "\n".join(rows.texts) if layout.delimiter else ""
        if "#" in whole or "//" in whole:
            rule_out(rows.texts, COMMENT.match)
        if ARROW in whole and not layout.header:
            rule_out(rows.texts, lambda text: ARROW in text)
        if layout.is_guarded and "'" in whole:
            rule_out(rows.texts, lambda text: "'" in text)
        for column in layout.spacers:
            rule_out(columns[column], str.strip)
        for kept in layout.kept:
            if kept.by_contents and (hands := _hands_among(columns[kept.column], layout.kind)):
                rule_out(columns[kept.column], hands.__contains__)
        return plain

    def _beside_cards(self, columns: list[tuple[str, ...]]) -> dict[str, Texts]:
        layout, more = self.layout, {}
        if layout.kept:
            kept = [list(map(str.strip, columns[kept.column])) for kept in layout.kept]
            more["kept"] = _table(kept, len(layout.headings))
        if layout.expected is not None:
            answers = map(str.strip, columns[layout.expected])
            answers = map(uci.name_class, answers) if layout.pairs is Pairs.UCI else answers
            more["expected"] = np.array(list(answers), object)
        if any(seat.name_column is not None for seat in layout.players):
            names = [list(map(as_a_name, columns[s.name_column or 0])) for s in layout.players]
            more["names"] = _table(names, len(names))
        return more

    def _batch(self, found: Found, numbers: Any, more: dict[str, Texts]) -> Batch:
        """The regular lines."""
        layout, (count, seats, _) = self.layout, found.hands.shape
        names = [seat.name for seat in layout.players]
        if any(names) and "names" not in more:
            more["names"] = np.broadcast_to(np.array(names, object), (count, len(names)))
        if "names" in more:
            more["names"] = _table(more["names"].T[:seats], seats)
        if found.expected is not None:
            given = more.get("expected", found.expected)
            more["expected"] = np.where(given != "", given, found.expected)
        if layout.headings and "kept" not in more:
            more["kept"] = np.full((count, len(layout.headings)), "", object)
        arrays = {"lines": numbers, "boards": found.boards, "hands": found.hands, **more}
        if found.labels is not None:
            arrays["labels"] = found.labels
        if not found.regular.all():
            arrays = {name: array[found.regular] for name, array in arrays.items()}
        return Batch.of(layout.kind, **arrays, headings=layout.headings)

    def _with_the_rest(
        self, batch: Batch, others: Iterable[tuple[int, str, Sequence[str] | None]]
    ) -> Result:
        """Add the lines that were left to the plain path."""
        numbers, entries, faults = [], [], []
        for number, text, cells in others:
            outcome = self._faults.get(text) if cells is None else None
            if outcome is None:
                outcome = self._read(text, cells)
            if isinstance(outcome, Entry):
                numbers.append(number)
                entries.append(outcome)
                faults += [(number, notice) for notice in self._notices(text, outcome)]
            elif outcome.reason:
                faults.append((number, outcome))
        if entries:
            batch += Batch.of_entries(batch.kind, numbers, entries, batch.headings)
            batch = batch[batch.lines.argsort(kind="stable")]
        return batch, self._problems(faults, batch) + self._lost_words(numbers, entries)

    def _read(self, text: str, cells: Sequence[str] | None) -> Entry | Fault:
        try:
            if cells is not None:
                return read_cells(cells, self.layout)
            if COMMENT.match(text):
                fault = self._comment(text)
            elif is_nothing(text):
                fault = Fault()
            else:
                return read_line(text, self.layout)
        except InvalidHand as error:
            fits = error.fits if isinstance(error, WrongCount) else None
            hint = OPEN_QUOTE if text.count('"') % 2 and cells is None else ""
            fault = Fault(excerpt(text), f"{error}{hint}", True, fits, isinstance(error, NoCards))
        # Short lines repeat, and it takes very many of them to fill a megabyte.
        if len(text) <= 2 * len("AH KH") and len(self._faults) < REMEMBERED_FAULTS:
            self._faults[text] = fault
        return fault

    def _comment(self, text: str) -> Fault:
        if len(text) > len("AHKHQHJHTH") and holds_a_hand(text.replace("#", " "), Kind.FIVE):
            return Fault(excerpt(text), "skipped as a comment, but it holds a hand", invalid=False)
        return Fault()

    def _notices(self, text: str, entry: Entry) -> list[Fault]:
        warning = len(entry.deal.hands) > 1 and shared_card_warning(entry.deal)
        return [Fault(excerpt(text), warning, invalid=False)] if warning else []

    def _lost_words(self, numbers: list[int], entries: list[Entry]) -> list[Problem]:
        layout = self.layout
        for number, (_, deal, *_) in zip(numbers, entries, strict=True):
            is_lost = (deal.before and not layout.keeps_label) or (
                deal.after and not layout.keeps_note
            )
            if is_lost and not self._has_lost_words:
                self._has_lost_words = True
                return [
                    remark(
                        f"Words beside the cards, as on line {number:,}, are not kept, "
                        "since the first rows have none."
                    )
                ]
        return []

    def _problems(self, faults: list[tuple[int, Fault]], batch: Batch) -> list[Problem]:
        """A problem for each fault, but only one for a passage in which no line has a card."""
        if not len(batch) and all(fault.has_no_cards for _, fault in faults):
            if self._stretch:
                self._stretch = self._stretch[0], self._stretch[1] + len(faults)
                return []
            if len(faults) > MAX_WITHOUT_CARDS:
                self._stretch = Problem(faults[0][0], *faults[0][1][:4]), len(faults)
                return []
        return self._end_stretch() + [Problem(number, *fault[:4]) for number, fault in faults]


def _table(columns: Any, width: int) -> Texts:
    table = np.full((len(columns[0]), width), "", object)
    for index, column in enumerate(columns):
        table[:, index] = column
    return table


def _uci_cards(ranks: Iterable[str], suits: Iterable[str]) -> Iterable[str]:
    return map(
        str.__add__, map(uci.RANKS.get, ranks, repeat("?")), map(uci.SUITS.get, suits, repeat("?"))
    )


def _spelled_cards(ranks: Iterable[str], suits: Iterable[str]) -> Iterable[str]:
    return map(spell_card, ranks, suits)


def _hands_among(cells: Sequence[str], kind: Kind) -> set[str]:
    """The cells that hold a whole hand. Most columns are cleared by one look at them all."""
    text = "\n".join(cells)
    if not (
        MAY_HOLD_A_HAND.search(text.replace("10", "T").encode().translate(SHAPES))
        or SPOKEN_OR_FOREIGN.search(text)
    ):
        return set()
    shortest = 2 * kind.variant.hand_sizes[0] if text.isascii() else 1
    return {cell for cell in set(cells) if len(cell) >= shortest and holds_a_hand(cell, kind)}
