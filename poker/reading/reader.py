"""The one way into a hand file, for the upload, the paste box, the command and Python."""

import heapq
import io
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import BinaryIO

from poker.reading.batches import BY_LINE, NamedLine, Problem, Result
from poker.reading.sources.histories.sites import find_history
from poker.reading.sources.json_items import is_json
from poker.reading.sources.text import join_broken_rows, parts
from poker.reading.tables import read_table
from poker.reading.tally import NO_HANDS
from poker.rules.kinds import Kind
from tabletop.core.textfiles import IncomingFile, in_blocks

NO_SHOWDOWNS = "This hand history has no showdown of hold'em or Omaha to score."


class Source(StrEnum):
    """What a file turned out to be."""

    TEXT = "text"
    WORKBOOK = "workbook"
    JSON = "json"
    HISTORY = "history"


class Reading:
    """A file's hands and problems, some thousands of lines at a time. It can be gone through once.

    ``kind`` and ``source`` are known from the first hand on.
    """

    def __init__(self, stream: BinaryIO, kind: Kind) -> None:
        self.kind = kind
        self.source = Source.TEXT
        self._stream = stream

    def __iter__(self) -> Iterator[Result]:
        for batch, problems in self._results():
            if len(batch):
                self.kind = batch.kind  # A history has its own.
            yield batch, sorted(problems, key=BY_LINE)

    @property
    def why_no_hands(self) -> str:
        """What to say if the whole file gave none."""
        return NO_SHOWDOWNS if self.source is Source.HISTORY else NO_HANDS

    def _results(self) -> Iterator[Result]:
        file = IncomingFile(self._stream)
        # The other sources are imported late, so that a file of plain lines does not wait for them.
        if file.is_workbook:
            from poker.reading.sources.workbooks import read_workbook

            self.source = Source.WORKBOOK
            return read_workbook(file, self.kind)
        chunks = file.text()
        head = next(chunks, "")
        chunks = chain([head], chunks)
        if history := find_history(head):
            from poker.reading.sources.histories.showdowns import read_history

            self.source = Source.HISTORY
            return read_history(chunks, history)
        if is_json(head) and not file.is_typed:
            from poker.reading.sources.json_rows import read_json

            self.source = Source.JSON
            return read_json(chunks, self.kind)
        blocks = in_blocks(chunks)
        lines = parts(blocks if file.is_typed else join_broken_rows(blocks))
        return read_table(lines, self.kind, is_typed=file.is_typed)


def read(source: str | bytes | BinaryIO, kind: Kind = Kind.FIVE) -> Iterator[NamedLine | Problem]:
    """The hands and problems of a hand file's contents, or of an open binary file, in order.

    Raises UnreadableFile if it is no hand file at all.
    """
    if isinstance(source, io.TextIOBase):
        raise TypeError('Open the file in binary mode ("rb"): the reader finds its encoding.')
    if isinstance(source, str):
        source = source.encode(errors="replace")
    stream = io.BytesIO(source) if isinstance(source, bytes) else source
    for batch, problems in Reading(stream, Kind(kind)):
        # A notice that has no line is about kept columns, which each named line has for itself.
        both: list[Iterable[NamedLine | Problem]] = [batch, filter(BY_LINE, problems)]
        yield from heapq.merge(*both, key=BY_LINE)


def read_text(stream: BinaryIO, kind: Kind) -> Iterator[str]:
    """A file's text, or a workbook's sheet as CSV, with the lines that its problems count by."""
    file = IncomingFile(stream)
    if not file.is_workbook:
        return file.text()
    from poker.reading.sources.workbooks import workbook_text

    return workbook_text(file, kind)
