"""An .xlsx workbook: the rows of its first sheet with hands, as a spreadsheet shows them."""

import csv
import io
import re
import shutil
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import cached_property, partial
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
import openpyxl

from poker.reading.batches import Batch, Result, remark
from poker.reading.layout.headings import column_letter
from poker.reading.layout.remarks import subject
from poker.reading.layout.settling import MAX_COLUMNS, TOP_ROWS
from poker.reading.parts import ROWS_AT_A_TIME, Part
from poker.reading.sources.workbook_parts import BRING_CSV, Marks, survey
from poker.reading.tables import read_table
from poker.rules.kinds import Kind
from tabletop.core.escaping import for_terminal
from tabletop.core.textfiles import LONGEST_LINE, IncomingFile, OverlongLine, UnreadableFile

MAX_SHEETS, MAX_ROWS, MAX_EMPTY_ROWS, MAX_CELLS = 100, 1_048_576, 10_000, 30_000_000

UNCALCULATED = "#UNCALCULATED!"
LINE_BREAK = re.compile(r"[\r\n]|_x000[AD]_")

# It warns of styles and extensions that it leaves out, none of which are needed here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")

Cells = list[str]


def read_workbook(file: IncomingFile, kind: Kind) -> Iterator[Result]:
    with TemporaryFile() as copy:
        workbook = Workbook(file, copy, kind)
        yield Batch.of_deals(kind), [remark(notice, line=1) for notice in workbook.notices()]
        yield from read_table(_as_parts(workbook.rows(), workbook.top), kind)


def workbook_text(file: IncomingFile, kind: Kind) -> Iterator[str]:
    with TemporaryFile() as copy:
        workbook = Workbook(file, copy, kind)
        yield from (part.block.decode() for part in _as_parts(workbook.rows(), workbook.top))


class Workbook:
    def __init__(self, file: IncomingFile, copy: IO[bytes], kind: Kind) -> None:
        shutil.copyfileobj(file, copy)  # A ZIP archive is read from its end, and a pipe has none.
        with _explaining_failure():
            self._parts = survey(copy)
            self._wants_calculating = any(part.wants_calculating for part in self._parts.values())
            self._load = partial(openpyxl.load_workbook, copy, read_only=True, keep_links=False)
            sheets = self._load(data_only=True).worksheets
            if len(sheets) > MAX_SHEETS:
                raise UnreadableFile(f"A workbook may have up to {MAX_SHEETS} sheets. {BRING_CSV}")
            self._sheets = sorted(sheets, key=lambda sheet: sheet.sheet_state != "visible")
            first = self._sheets[0]  # In a Strict workbook, openpyxl finds none.
        self._sheet = next((s for s in self._sheets if _has_hands(self._top(s), kind)), first)
        self.top = self._top(self._sheet)

    def notices(self) -> Iterator[str]:
        marks = self._marks(self._sheet)
        if others := [f'"{sheet.title}"' for sheet in self._sheets if sheet is not self._sheet]:
            notice = f'Sheet "{self._sheet.title}" is read. {subject("Sheet", others)} not.'
            yield for_terminal(notice)
        columns = [column_letter(n) for n in range(_width(self.top)) if n in marks.hidden_columns]
        for noun, hidden in ("row", [*map(str, sorted(marks.hidden_rows))]), ("column", columns):
            if hidden:
                yield f"The hidden {subject(noun, hidden)} read too."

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

    def _marks(self, sheet: Any) -> Marks:
        return self._parts[sheet._worksheet_path]  # openpyxl has no public name for this.

    def _top(self, sheet: Any) -> list[Cells]:
        return list(islice(self._rows(sheet), TOP_ROWS))

    def _rows(self, sheet: Any) -> Iterator[Cells]:
        merges, cells_seen = self._marks(sheet).merges, 0
        carried: dict[int, tuple[int, object]] = {}  # By column: a merge's last row, and its value.
        with _explaining_failure():
            for number, values in enumerate(self._values(sheet), start=1):
                cells_seen += len(values) + len(carried)
                if number > MAX_ROWS or cells_seen > MAX_CELLS:
                    raise UnreadableFile(
                        f"A sheet may have {MAX_ROWS:,} rows and {MAX_CELLS:,} cells, counting "
                        f"those before a far-off one. {BRING_CSV}"
                    )
                filled = {n: value for n, value in enumerate(values) if value is not None}
                if filled:  # Otherwise it is only the lower part of one tall row.
                    carried = {n: merge for n, merge in carried.items() if merge[0] >= number}
                    filled |= {n: value for n, (_, value) in carried.items()}
                for column, last_row in merges.get(number, {}).items():
                    if column in filled:
                        carried[column] = last_row, filled[column]
                yield [_as_text(filled.get(n, "")) for n in range(max(filled, default=-1) + 1)]

    def _values(self, sheet: Any) -> Iterator[Any]:
        # The size that a sheet states may be wrong, or so large that padding to it never ends.
        sheet.reset_dimensions()
        if not self._marks(sheet).may_lack_values:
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
        has_none = cell.value is None or (cell.value == 0 and self._wants_calculating)
        is_uncalculated = has_none and written.data_type == "f" and cell.data_type == "n"
        return UNCALCULATED if is_uncalculated else cell.value


def _has_hands(top: list[Cells], kind: Kind) -> bool:
    results = read_table(_as_parts(top, top), kind)
    return any(len(batch) or any(p.fits for p in problems) for batch, problems in results)


def _width(top: list[Cells]) -> int:
    return min(max(map(len, top), default=0), MAX_COLUMNS)


def _as_parts(rows: Iterable[Cells], top: list[Cells]) -> Iterator[Part]:
    """A single column is lines of text, which may have separators of their own."""
    rows, width, first = iter(rows), _width(top), 1
    while some := [row and row + [""] * (width - len(row)) for row in islice(rows, ROWS_AT_A_TIME)]:
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        for cells in some:
            if cells[1:]:
                writer.writerow(cells)
            else:
                print(*cells, file=text)
        block = text.getvalue().encode(errors="replace")
        yield Part(np.arange(first, first + len(some)), block, some if width > 1 else ())
        first += len(some)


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
