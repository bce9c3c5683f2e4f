"""The bulk path: reads the regular lines of a passage in arrays, and says which are left."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse, repeat
from typing import Any, NamedTuple

import numpy as np

from poker.reading.batches import Batch, Texts
from poker.reading.layout.roles import FirstWord, Kept, Layout, Pairs
from poker.reading.lines import as_a_name, holds_a_hand, read_cards, read_line, runs_on
from poker.reading.notation import uci
from poker.reading.notation.lines import ARROW, parse_line
from poker.reading.rows import COMMENT, Columns, Passage, Rows, as_columns, split_columns
from poker.reading.shapes import CELL_MARK, Found, Mask, Scanner
from poker.rules.kinds import InvalidHand
from poker.rules.notation.deals import Deal
from poker.rules.notation.spelling import spell_card

ROW_NUMBER = re.compile(r"^(\d{1,18})[.):]? (?=\S)|^", re.MULTILINE)


class Taken(NamedTuple):
    """The regular lines, and the places from 0 of those that are left to the plain path."""

    batch: Batch
    left: list[int]


class BulkReader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._lines = Scanner(layout.kind, lambda text: read_line(text, layout).deal)
        self._cells = Scanner(layout.kind, self._read_marked_cells)

    def read_passage(self, passage: Passage) -> Taken:
        layout, block, more = self._layout, passage.block, {}
        if layout.pairs or len(layout.card_columns) < layout.width:
            columns = split_columns(passage, layout.delimiter, layout.width)
            found = self._scan_columns(columns)
            self._rule_out_odd_lines(passage, found.regular)
            more = self._beside_cards(columns)
        elif layout.first_word is FirstWord.NUMBER and layout.keeps_label:
            pieces = ROW_NUMBER.split(block[:-1].decode())
            found = self._lines.scan(("".join(pieces[::2]) + "\n").encode())
            more["kept"] = _table([[number or "" for number in pieces[1::2]]], len(layout.headings))
        else:
            found = self._lines.scan(block)
        return self._take(found, passage.first_line + np.arange(len(found.regular)), more)

    def read_rows(self, rows: Rows) -> Taken:
        columns = as_columns(rows.cells, self._layout.width)
        found = self._scan_columns(columns)
        return self._take(found, np.asarray(rows.numbers), self._beside_cards(columns))

    def _scan_columns(self, columns: Columns) -> Found:
        """The cards of each row, unless it has more beside them than can be judged here."""
        layout = self._layout
        cards: list[Iterable[str]] = [columns[index] for index in layout.card_columns]
        gap = CELL_MARK.decode()
        if layout.pairs:
            spell = _uci_cards if layout.pairs is Pairs.UCI else _spelled_cards
            cards, gap = list(map(spell, cards[1::2], cards[::2])), " "
        lines = cards[0] if len(cards) == 1 else map(gap.join, zip(*cards, strict=True))
        found = self._cells.scan(("\n".join(lines) + "\n").encode())

        for column in layout.spacers:
            _rule_out(found.regular, columns[column], str.strip)
        for kept in (kept for kept in layout.kept if kept.by_contents):
            if odd := _may_hold_cards(columns[kept.column], kept, layout):
                _rule_out(found.regular, columns[kept.column], odd.__contains__)
        return found

    def _read_marked_cells(self, text: str) -> Deal:
        if self._layout.pairs:
            return parse_line(text, self._layout.kind)
        cells = text.split(CELL_MARK.decode())
        if len(cells) != len(self._layout.card_columns):
            raise InvalidHand("a cell holds the mark that parts cells")
        return read_cards(cells, self._layout)

    def _rule_out_odd_lines(self, passage: Passage, regular: Mask) -> None:
        """A comment, an answer after the last cell, or a cell that was guarded as text."""
        block, layout = passage.block, self._layout
        if b"#" in block or b"//" in block:
            _rule_out(regular, passage.lines(), COMMENT.match)
        if not layout.header and b"=" in block:
            _rule_out(regular, passage.lines(), lambda line: ARROW in line)
        if layout.is_guarded and b"'" in block:
            _rule_out(regular, passage.lines(), lambda line: "'" in line)

    def _beside_cards(self, columns: Columns) -> dict[str, Texts]:
        layout, more = self._layout, {}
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

    def _take(self, found: Found, numbers: Any, more: dict[str, Texts]) -> Taken:
        layout, (count, seats, _) = self._layout, found.hands.shape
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
        if found.labels is not None:
            more["labels"] = found.labels
        arrays = {"lines": numbers, "boards": found.boards, "hands": found.hands, **more}
        if left := np.flatnonzero(~found.regular).tolist():
            arrays = {name: array[found.regular] for name, array in arrays.items()}
        return Taken(Batch.of(layout.kind, **arrays, headings=layout.headings), left)


def _rule_out(regular: Mask, texts: Sequence[str], is_odd: Callable[[str], Any]) -> None:
    regular[[row for row, text in enumerate(texts) if is_odd(text)]] = False


def _table(columns: Any, width: int) -> Texts:
    table = np.full((len(columns[0]), width), "", object)
    for index, column in enumerate(columns):
        table[:, index] = column
    return table


def _uci_cards(ranks: Iterable[str], suits: Iterable[str]) -> Iterable[str]:
    unknown = repeat("?")
    return map(str.__add__, map(uci.RANKS.get, ranks, unknown), map(uci.SUITS.get, suits, unknown))


def _spelled_cards(ranks: Iterable[str], suits: Iterable[str]) -> Iterable[str]:
    return map(spell_card, ranks, suits)


def _may_hold_cards(cells: Sequence[str], kept: Kept, layout: Layout) -> set[str]:
    words = set(filterfalse(str.isdigit, cells))
    return {
        cell for cell in words if holds_a_hand(cell, layout.kind) or runs_on(cell, kept, layout)
    }
