"""An .xlsx workbook: its first sheet with hands, as CSV with a line for each of its rows."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import partial
from itertools import islice
from typing import IO, Any

import openpyxl

from poker.reading.layout.cells import MAX_COLUMNS
from poker.reading.layout.headings import column_letter
from poker.reading.layout.settling import MAX_TITLES, SAMPLE_ROWS
from tabletop.core.textfiles import LONGEST_LINE, OverlongLine, UnreadableFile

MIB = 1024 * 1024
MAX_UNPACKED = 256 * MIB
# Only rows are read one at a time. Anything else is held in memory whole.
MAX_BESIDE_ROWS, MAX_STRINGS = 4 * MIB, 64 * MIB
MAX_SHEETS, MAX_ROWS, MAX_EMPTY_ROWS, MAX_CELLS = 100, 1_048_576, 10_000, 30_000_000
ROWS_A_BLOCK = 2000
# A program that writes a workbook leaves its formulas for a spreadsheet to work out.
BARE_FORMULA = re.compile(rb"(?:</f>|<f[^>]*/>)\s*(?:</c>|<v\s*/>|<v></v>)")
UNCALCULATED = "#UNCALCULATED!"
BRING_CSV = "Save its sheet of hands as CSV, and bring that."

# It warns of styles and extensions that it leaves out, none of which are needed here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class Workbook:
    """``has_hands`` is asked about the first lines of each sheet in turn."""

    def __init__(self, file: IO[bytes], has_hands: Callable[[bytes], bool]) -> None:
        with _explaining_damage():
            has_bare_formulas = _check_sizes(file)
            load = partial(openpyxl.load_workbook, file, read_only=True, keep_links=False)
            sheets = load(data_only=True).worksheets
            self._formulas = load() if has_bare_formulas else None
        if not 0 < len(sheets) <= MAX_SHEETS:
            raise UnreadableFile(f"A workbook must have 1 to {MAX_SHEETS} sheets. {BRING_CSV}")
        self._sheets = sorted(sheets, key=lambda sheet: sheet.sheet_state != "visible")
        self._sheet = next((s for s in self._sheets if has_hands(self._top(s))), self._sheets[0])
        self.has_columns = self._width(self._sheet) > 1

    @property
    def title(self) -> str:
        return str(self._sheet.title)

    @property
    def other_titles(self) -> list[str]:
        return [sheet.title for sheet in self._sheets if sheet is not self._sheet]

    def blocks(self) -> Iterator[bytes]:
        lines = self._lines(self._sheet)
        while some := list(islice(lines, ROWS_A_BLOCK)):
            yield "".join(some).encode(errors="replace")

    def _top(self, sheet: Any) -> bytes:
        lines = islice(self._lines(sheet, strict=False), MAX_TITLES + SAMPLE_ROWS)
        return "".join(lines).encode(errors="replace")

    def _width(self, sheet: Any) -> int:
        rows = islice(self._rows(sheet), MAX_TITLES + SAMPLE_ROWS)
        return min(max(map(len, rows), default=0), MAX_COLUMNS)

    def _lines(self, sheet: Any, *, strict: bool = True) -> Iterator[str]:
        width, last = self._width(sheet), 0
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        for number, cells in enumerate(self._rows(sheet), start=1):
            if not cells:
                yield "\n"
                continue
            if strict and (len(cells) > MAX_COLUMNS or number - last > MAX_EMPTY_ROWS):
                raise UnreadableFile(
                    f"Cell {column_letter(len(cells) - 1)}{number} is far from the others: a sheet "
                    f"may use {MAX_COLUMNS} columns, and skip {MAX_EMPTY_ROWS:,} rows. Delete it."
                )
            last = number
            if width == len(cells) == 1:
                # A single column is lines of text, which may have separators of their own.
                line = f"{cells[0]}\n"
            else:
                writer.writerow(cells + [""] * (width - len(cells)))
                line = text.getvalue()
                text.truncate(text.seek(0))
            if len(line) > LONGEST_LINE:
                raise OverlongLine(LONGEST_LINE, number)
            yield line

    def _rows(self, sheet: Any) -> Iterator[list[str]]:
        """Each row's cells, up to its last that holds anything."""
        cells_seen = 0
        with _explaining_damage():
            for number, values in enumerate(self._values(sheet), start=1):
                cells_seen += len(values)
                if number > MAX_ROWS or cells_seen > MAX_CELLS:
                    raise UnreadableFile(
                        f"A sheet may have {MAX_ROWS:,} rows and {MAX_CELLS:,} cells, counting "
                        f"those before a far-off one. {BRING_CSV}"
                    )
                filled = {n: value for n, value in enumerate(values) if value is not None}
                cells = [""] * (max(filled, default=-1) + 1)
                for index, value in filled.items():
                    cells[index] = _as_text(value)
                yield cells

    def _values(self, sheet: Any) -> Iterator[Any]:
        # The size that a sheet states may be wrong, or so large that padding to it never ends.
        sheet.reset_dimensions()
        if not self._formulas:
            yield from sheet.iter_rows(values_only=True)
            return
        formulas: Any = self._formulas[sheet.title]
        formulas.reset_dimensions()
        for cells, written in zip(sheet.iter_rows(), formulas.iter_rows(), strict=True):
            yield list(map(_value_or_error, cells, written))


def _value_or_error(cell: Any, written: Any) -> object:
    """A formula that has no value is not an empty cell, unless its value is empty text."""
    is_bare = written.data_type == "f" and cell.value is None and cell.data_type == "n"
    return UNCALCULATED if is_bare else cell.value


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return str(value).replace("\r", " ").replace("\n", " ")


def _check_sizes(file: IO[bytes]) -> bool:
    """Refuse what would take too long or too much memory. True if a formula has no value."""
    has_bare_formulas = False
    with zipfile.ZipFile(file) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if (size := sum(part.file_size for part in parts)) > MAX_UNPACKED:
            raise UnreadableFile(
                f"This workbook unpacks to {size // MIB:,} MiB, and one may unpack to "
                f"{MAX_UNPACKED // MIB} MiB. {BRING_CSV}"
            )
        for part in (
            part for part in parts if not re.search("calcChain|pivot|drawing", part.filename)
        ):
            with archive.open(part) as stream:
                for chunk in iter(partial(stream.read, MAX_BESIDE_ROWS), b""):
                    _check_chunk(chunk, part)
                    has_bare_formulas |= b"<f" in chunk and bool(BARE_FORMULA.search(chunk))
    return has_bare_formulas


def _check_chunk(chunk: bytes, part: zipfile.ZipInfo) -> None:
    are_strings = b"si>" in chunk and part.file_size <= MAX_STRINGS
    if len(chunk) == MAX_BESIDE_ROWS and not (are_strings or b"row>" in chunk):
        raise UnreadableFile(
            f"This workbook unpacks to too much: it may have {MAX_STRINGS // MIB} MiB of text, and "
            f"{MAX_BESIDE_ROWS // MIB} MiB in one row or of styles. {BRING_CSV}"
        )


@contextmanager
def _explaining_damage() -> Iterator[None]:
    """openpyxl has no error of its own for a bad file: it fails with whatever it meets."""
    try:
        yield
    except (UnreadableFile, MemoryError):
        raise
    except Exception as error:
        raise UnreadableFile(
            f"This workbook is damaged or cut short, so it cannot be read. {BRING_CSV}"
        ) from error
