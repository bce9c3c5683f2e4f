"""The bulk path: reads the regular rows of a part in arrays, and says which are left."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import filterfalse, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker.reading import uci
from poker.reading.batches import Batch, Texts, table_of
from poker.reading.layout.roles import Layout, Pairs
from poker.reading.lines import parse_line
from poker.reading.parts import COMMENT, Columns, Part, Passage, Row
from poker.reading.rows import doubt_about, names_in, read_cards, read_row
from poker.reading.shapes import CELL_MARK, Found, Mask, Scanner
from poker.reading.tokens import ARROW
from poker.rules.kinds import InvalidHand
from poker.rules.notation.deals import Deal
from poker.rules.notation.spelling import spell_card

ROW_NUMBER = re.compile(r"^(\d{1,18})[.):]? (?=\S)|^", re.MULTILINE)


class BulkReader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._lines = Scanner(layout.kind, lambda text: read_row(Row(0, text), layout).deal)
        self._cells = Scanner(layout.kind, self._read_marked_cells)

    def read(self, part: Part) -> tuple[Batch, list[int]]:
        """The regular rows, and the places from 0 of those that are left to the plain path."""
        layout = self._layout
        more: dict[str, Any] = {}
        is_numbered = (0, True) in layout.named_places and not layout.kind.variant.has_players
        if not isinstance(part, Passage):
            if not (layout.seats and part):
                return Batch.of_entries(layout.kind, [], [], layout.headings), [*range(len(part))]
            found, more = self._scan_columns(part)
            return self._take(found, np.array([row.number for row in part]), more)
        if layout.pairs or len(layout.card_columns) < layout.width:
            found, more = self._scan_columns(part)
        elif is_numbered and layout.keeps_label:
            pieces = ROW_NUMBER.split(part.block[:-1].decode())
            found = self._lines.scan(("".join(pieces[::2]) + "\n").encode())
            more["kept"] = _table([[number or "" for number in pieces[1::2]]], len(layout.headings))
        else:
            found = self._lines.scan(part.block)
        return self._take(found, part.first_line + np.arange(len(found.regular)), more)

    def _read_marked_cells(self, text: str) -> Deal:
        layout, cards = self._layout, text.split(CELL_MARK.decode())
        if layout.pairs:
            return parse_line(text, layout.kind)
        if len(cards) != len(layout.card_columns):
            raise InvalidHand("a cell holds the mark that parts cells")
        cells = dict(zip(layout.card_columns, cards, strict=True))
        entry = read_cards([cells.get(column, "") for column in range(layout.width)], layout)
        if entry.kind is not layout.kind:
            raise InvalidHand("a batch in bulk has one game")
        return entry.deal

    def _scan_columns(self, part: Part) -> tuple[Found, dict[str, Any]]:
        """The cards of each row and its other cells, unless those need the plain path's eye."""
        layout = self._layout
        columns = part.columns(layout.delimiter, layout.width)
        cards: list[Iterable[str]] = [columns[index] for index in layout.card_columns]
        gap = CELL_MARK.decode()
        if layout.pairs:
            spell = _uci_cards if layout.pairs is Pairs.UCI else partial(map, spell_card)
            cards, gap = list(map(spell, cards[1::2], cards[::2])), " "
        lines = cards[0] if len(cards) == 1 else map(gap.join, zip(*cards, strict=True))
        found = self._cells.scan(("\n".join(lines) + "\n").encode())

        for column in layout.spacers:
            _rule_out(found.regular, columns[column], str.strip)
        for kept in layout.kept:
            if not kept.is_marked or layout.players[1:]:
                words = set(filterfalse(str.isdigit, columns[kept.column]))
                if odd := {cell for cell in words if doubt_about(cell, kept, layout)}:
                    _rule_out(found.regular, columns[kept.column], odd.__contains__)
        # A comment, an answer after the last cell, or a cell that was guarded as text.
        marks = [*[ARROW] * (not layout.header), *["'"] * layout.is_guarded]
        if layout.delimiter and any(map(part.has, ["#", "//", *marks])):
            is_odd = re.compile("|".join([COMMENT.pattern, *(f".*{mark}" for mark in marks)])).match
            _rule_out(found.regular, part.lines(), is_odd)
        return found, self._beside_cards(columns)

    def _beside_cards(self, columns: Columns) -> dict[str, Any]:
        layout = self._layout
        more: dict[str, Any] = {}
        if layout.kept:
            kept = [list(map(str.strip, columns[kept.column])) for kept in layout.kept]
            more["kept"] = _table(kept, len(layout.headings))
        if layout.expected is not None:
            answers = map(str.strip, columns[layout.expected])
            answers = map(uci.name_class, answers) if layout.pairs is Pairs.UCI else answers
            more["expected"] = np.array(list(answers), object)
        if layout.name_columns:
            rows = zip(*(columns[column] for column in layout.name_columns), strict=True)
            names, beside = zip(*map(cache(partial(names_in, layout=layout)), rows), strict=True)
            more |= {"names": names, "beside": beside}
        return more

    def _take(
        self, found: Found, numbers: NDArray[np.intp], more: dict[str, Any]
    ) -> tuple[Batch, list[int]]:
        layout, (count, seats, _) = self._layout, found.hands.shape
        if layout.name_columns:
            more |= {field: table_of(more[field], seats) for field in ("names", "beside")}
        elif (names := table_of([names_in((), layout)[0]], seats)) is not None:
            more["names"] = np.broadcast_to(names, (count, seats))
        if found.expected is not None:
            given = more.get("expected", found.expected)
            more["expected"] = np.where(given != "", given, found.expected)
        if layout.headings and "kept" not in more:
            more["kept"] = np.full((count, len(layout.headings)), "", object)
        arrays = {"lines": numbers, "boards": found.boards, "hands": found.hands, **more}
        arrays = {k: v for k, v in (arrays | {"labels": found.labels}).items() if v is not None}
        if left := np.flatnonzero(~found.regular).tolist():
            arrays = {name: array[found.regular] for name, array in arrays.items()}
        return Batch.of(layout.kind, **arrays, headings=layout.headings), left


def _rule_out(regular: Mask, texts: Sequence[str], is_odd: Callable[[str], Any]) -> None:
    regular[[row for row, text in enumerate(texts) if is_odd(text)]] = False


def _table(columns: Sequence[Sequence[str]], width: int) -> Texts:
    table = np.full((len(columns[0]), width), "", object)
    for index, column in enumerate(columns):
        table[:, index] = column
    return table


def _uci_cards(ranks: Iterable[str], suits: Iterable[str]) -> Iterable[str]:
    unknown = repeat("?")
    return map(str.__add__, map(uci.RANKS.get, ranks, unknown), map(uci.SUITS.get, suits, unknown))
