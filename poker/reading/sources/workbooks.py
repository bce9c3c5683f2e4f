"""An .xlsx workbook: the rows of its first sheet with hands, as a spreadsheet shows them."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import cached_property, partial
from itertools import islice
from typing import IO, Any

import numpy as np
import openpyxl

from poker.reading.layout.headings import column_letter
from poker.reading.layout.remarks import subject
from poker.reading.layout.settling import MAX_COLUMNS, TOP_ROWS
from poker.reading.parts import Part
from poker.reading.sources.workbook_parts import BRING_CSV, survey
from tabletop.core.escaping import for_terminal
from tabletop.core.textfiles import LONGEST_LINE, OverlongLine, UnreadableFile

MAX_SHEETS, MAX_ROWS, MAX_EMPTY_ROWS, MAX_CELLS = 100, 1_048_576, 10_000, 30_000_000
ROWS_A_BLOCK = 2000
UNCALCULATED = "#UNCALCULATED!"
LINE_BREAK = re.compile(r"[\r\n]|_x000[AD]_")

# It warns of styles and extensions that it leaves out, none of which are needed here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")

Cells = list[str]


class Workbook:
    """``has_hands`` is asked about the first rows of each sheet in turn."""

    def __init__(self, file: IO[bytes], has_hands: Callable[[Iterator[Part]], bool]) -> None:
        with _explaining_failure():
            self._survey = survey(file)
            self._load = partial(openpyxl.load_workbook, file, read_only=True, keep_links=False)
            sheets = self._load(data_only=True).worksheets
            if len(sheets) > MAX_SHEETS:
                raise UnreadableFile(f"A workbook may have up to {MAX_SHEETS} sheets. {BRING_CSV}")
            self._sheets = sorted(sheets, key=lambda sheet: sheet.sheet_state != "visible")
            first = self._sheets[0]  # In a Strict workbook, openpyxl finds none.
        tops = ((sheet, self._top(sheet)) for sheet in self._sheets)
        with_hands = (sheet for sheet, top in tops if has_hands(_as_parts(top, _width(top))))
        self._sheet = next(with_hands, first)
        self.width = _width(self._top(self._sheet))

    def notices(self) -> list[str]:
        notices, marks = [], self._survey.marks_of(self._sheet)
        if others := [f'"{sheet.title}"' for sheet in self._sheets if sheet is not self._sheet]:
            sheets = subject("Sheet", others)
            notices.append(for_terminal(f'Sheet "{self._sheet.title}" is read. {sheets} not.'))
        rows = list(map(str, sorted(marks.hidden_rows)))
        columns = [column_letter(n) for n in range(self.width) if marks.hides_column(n)]
        for noun, hidden in ("row", rows), ("column", columns):
            if hidden:
                notices.append(f"The hidden {subject(noun, hidden)} read too.")
        return notices

    def rows(self) -> Iterator[Cells]:
        """Every row from the first, up to its last cell that holds anything."""
        last = 0
        for number, cells in enumerate(self._rows(self._sheet), start=1):
            if not cells:
                continue
            if len(cells) > MAX_COLUMNS or number - last > MAX_EMPTY_ROWS:
                raise UnreadableFile(
                    f"Cell {column_letter(len(cells) - 1)}{number} is far from the others: a sheet "
                    f"may use {MAX_COLUMNS} columns, and skip {MAX_EMPTY_ROWS:,} rows. Delete it."
                )
            if sum(map(len, cells)) + len(cells) > LONGEST_LINE:
                raise OverlongLine(LONGEST_LINE, number)
            yield from ([] for _ in range(last + 1, number))
            yield cells
            last = number

    def parts(self) -> Iterator[Part]:
        return _as_parts(self.rows(), self.width)

    def blocks(self) -> Iterator[bytes]:
        return (part.block for part in self.parts())

    def _top(self, sheet: Any) -> list[Cells]:
        return list(islice(self._rows(sheet), TOP_ROWS))

    def _rows(self, sheet: Any) -> Iterator[Cells]:
        merges, cells_seen = self._survey.marks_of(sheet).merges, 0
        carried: dict[int, tuple[int, object]] = {}  # By column: a merge's last row, and its value.
        with _explaining_failure():
            for number, values in enumerate(self._values(sheet), start=1):
                cells_seen += len(values) + len(carried)
                if number > MAX_ROWS or cells_seen > MAX_CELLS:
                    raise UnreadableFile(
                        f"A sheet may have {MAX_ROWS:,} rows and {MAX_CELLS:,} cells, counting "
                        f"those before a far-off one. {BRING_CSV}"
                    )
                if not values:
                    yield []
                    continue
                filled = {n: value for n, value in enumerate(values) if value is not None}
                carried = {n: merge for n, merge in carried.items() if merge[0] >= number}
                if filled:  # Otherwise it is only the lower part of one tall row.
                    filled |= {n: value for n, (_, value) in carried.items()}
                for column, last_row in merges.get(number, {}).items():
                    if column in filled:
                        carried[column] = last_row, filled[column]
                cells = [""] * (max(filled, default=-1) + 1)
                for index, value in filled.items():
                    cells[index] = _as_text(value)
                yield cells

    def _values(self, sheet: Any) -> Iterator[Any]:
        # The size that a sheet states may be wrong, or so large that padding to it never ends.
        sheet.reset_dimensions()
        if not self._survey.marks_of(sheet).may_lack_values:
            yield from sheet.iter_rows(values_only=True)
            return
        formulas = self._formulas[sheet.title]
        formulas.reset_dimensions()
        for cells, written in zip(sheet.iter_rows(), formulas.iter_rows(), strict=True):
            yield list(map(self._value_or_error, cells, written))

    @cached_property
    def _formulas(self) -> Any:
        return self._load()

    def _value_or_error(self, cell: Any, written: Any) -> object:
        """A program that writes a formula stores no value for it, or 0 and a request for one."""
        has_none = cell.value is None or (cell.value == 0 and self._survey.wants_calculating)
        is_uncalculated = has_none and written.data_type == "f" and cell.data_type == "n"
        return UNCALCULATED if is_uncalculated else cell.value


def _width(top: list[Cells]) -> int:
    return min(max(map(len, top), default=0), MAX_COLUMNS)


def _as_parts(rows: Iterable[Cells], width: int) -> Iterator[Part]:
    rows, first = iter(rows), 1
    while some := list(islice(rows, ROWS_A_BLOCK)):
        cells = [row and row + [""] * (width - len(row)) for row in some] if width > 1 else ()
        yield Part(np.arange(first, first + len(some)), as_csv(some, width), cells)
        first += len(some)


def as_csv(rows: Iterable[Cells], width: int) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for cells in rows:
        if len(cells) > 1 or (cells and width > 1):
            writer.writerow(cells + [""] * (width - len(cells)))
        else:  # A single column is lines of text, which may have separators of their own.
            print(*cells, file=text)
    return text.getvalue().encode(errors="replace")


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return LINE_BREAK.sub(" ", str(value))


@contextmanager
def _explaining_failure() -> Iterator[None]:
    """openpyxl has no error of its own for a bad file: it fails with whatever it meets."""
    try:
        yield
    except (UnreadableFile, MemoryError):
        raise
    except Exception as error:
        raise UnreadableFile(
            "This workbook cannot be read. Either it is saved in a way that we do not know (as "
            "Strict Open XML, as .xlsb, or with an unusual style), or it is damaged or cut short. "
            f"{BRING_CSV}"
        ) from error
