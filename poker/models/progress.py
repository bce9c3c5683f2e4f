"""How far through a file the naming has come."""

import os
import re
import zipfile
from contextlib import suppress
from functools import partial
from typing import BinaryIO

CHUNK_BYTES = 1024 * 1024
# A sheet opens by stating the cells that it uses, such as A1:C500.
LAST_ROW = re.compile(rb'dimension ref="\w+:[A-Z]+(\d{1,7})"')


class Gauge:
    """The reader takes in megabytes, or all of a workbook, ahead of the line that it is at."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._lines = max(1, _count_rows(stream) or _count_lines(stream))
        self._size = stream.seek(0, os.SEEK_END)
        stream.seek(0)

    def position_at(self, line: int) -> int:
        """About how many of the file's bytes lie before the end of this line."""
        return min(self._stream.tell(), self._size * line // self._lines)


def _count_lines(stream: BinaryIO) -> int:
    stream.seek(0)
    return sum(chunk.count(b"\n") for chunk in iter(partial(stream.read, CHUNK_BYTES), b""))


def _count_rows(stream: BinaryIO) -> int:
    """Those of a workbook's longest sheet, or 0. It is for the reader to explain any damage."""
    rows = 0
    with suppress(Exception), zipfile.ZipFile(stream) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/sheet"):
                with archive.open(name) as sheet:
                    rows = max([rows, *map(int, LAST_ROW.findall(sheet.read(4096)))])
    return rows
