"""A look through a workbook's XML, for its size and for what openpyxl omits when it streams."""

import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import IO

from openpyxl.utils import column_index_from_string

from poker.reading.layout.settling import MAX_COLUMNS
from tabletop.core.textfiles import UnreadableFile

MIB = 1024 * 1024
MAX_UNPACKED = 256 * MIB
# Only rows are read one at a time. Anything else is held in memory whole.
MAX_BESIDE_ROWS, MAX_STRINGS = 4 * MIB, 64 * MIB
LONGEST_TAG = 1000
BRING_CSV = "Save its sheet of hands as CSV, and bring that."

NEVER_LOADED = re.compile("calcChain|pivot|drawing")
FORMULA_WITHOUT_VALUE = re.compile(rb"(?:</f>|<f[^<>]*/>)\s*(?:</c>|<v\s*/>|<v>0?</v>)")
WANTS_CALCULATING = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
HIDDEN = re.compile(rb' hidden="(?:1|true)"')
HIDDEN_TAG = re.compile(rb"<(?:\w+:)?(row|col)(?= [^<>]*(?<= )hidden=.[1t])([^<>]*)>")
NUMBER = re.compile(rb' (r|min|max)="(\d{1,7})"')


@dataclass
class Marks:
    merges: dict[int, dict[int, int]] = field(default_factory=dict)
    """The last row of each merged cell, by its first row and then its column, counted from 0."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    may_lack_values: bool = False
    wants_calculating: bool = False

    def note(self, xml: bytes) -> None:
        self.may_lack_values |= b"<f" in xml and bool(FORMULA_WITHOUT_VALUE.search(xml))
        self.wants_calculating |= bool(WANTS_CALCULATING.search(xml))
        for letters, first, last in MERGE.findall(xml):
            column = column_index_from_string(letters.decode()) - 1
            self.merges.setdefault(int(first), {})[column] = int(last)
        for tag, attributes in HIDDEN_TAG.findall(xml) if HIDDEN.search(xml) else ():
            numbers = {name: int(number) for name, number in NUMBER.findall(attributes)}
            if tag == b"col":
                self.hidden_columns |= {*range(MAX_COLUMNS)[numbers[b"min"] - 1 : numbers[b"max"]]}
            elif b"r" in numbers:
                self.hidden_rows.add(numbers[b"r"])


def survey(file: IO[bytes]) -> dict[str, Marks]:
    """The marks in each part. Refuses a workbook that would take too long or too much memory."""
    found: dict[str, Marks] = defaultdict(Marks)
    with zipfile.ZipFile(file) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if (size := sum(part.file_size for part in parts)) > MAX_UNPACKED:
            raise UnreadableFile(
                f"This workbook unpacks to {size // MIB:,} MiB, and one may unpack to "
                f"{MAX_UNPACKED // MIB} MiB. {BRING_CSV}"
            )
        for part in (part for part in parts if not NEVER_LOADED.search(part.filename)):
            with archive.open(part) as stream:
                xml = b""
                for chunk in iter(partial(stream.read, MAX_BESIDE_ROWS), b""):
                    _check_chunk(chunk, part)
                    xml = xml[-LONGEST_TAG:] + chunk  # A tag may lie across two chunks.
                    found[part.filename].note(xml)
    return found


def _check_chunk(chunk: bytes, part: zipfile.ZipInfo) -> None:
    are_strings = b"si>" in chunk and part.file_size <= MAX_STRINGS
    if len(chunk) == MAX_BESIDE_ROWS and not (are_strings or b"row>" in chunk):
        raise UnreadableFile(
            f"This workbook unpacks to too much: it may have {MAX_STRINGS // MIB} MiB of text, and "
            f"{MAX_BESIDE_ROWS // MIB} MiB in one row or of styles. {BRING_CSV}"
        )
