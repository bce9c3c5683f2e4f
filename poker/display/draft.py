"""A stored file's text, to be edited and named again."""

from dataclasses import dataclass

from django.conf import settings

from poker.models import HandFile, ProblemListing
from poker.models.files import MAX_NAME_LENGTH
from poker.reading.reader import read_text
from poker.rules import Kind, Problem
from tabletop.core.refusals import Refusal

EDITED = " (edited)"
MAX_MARKED = 200
# Of the paste limit, this much is left for the edits and the form's other fields.
SPARE_BYTES = 16 * 1024


@dataclass(frozen=True)
class Draft:
    name: str
    lines: list[str]
    is_whole: bool
    invalid: list[Problem]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def margin(self) -> list[tuple[str, int | None]]:
        """The line numbers: each run of them, one on a line, and the invalid line that ends it."""
        runs: list[tuple[str, int | None]] = []
        start = 1
        for line in sorted({problem.line for problem in self.invalid}):
            if line <= len(self.lines):
                runs.append((_numbers(start, line), line))
                start = line + 1
        return [*runs, (_numbers(start, len(self.lines) + 1), None)]


def draft_of(hand_file: HandFile) -> Draft:
    """As many of the file's lines as can be pasted."""
    lines, is_whole = _first_lines(hand_file, settings.DATA_UPLOAD_MAX_MEMORY_SIZE - SPARE_BYTES)
    if not (lines or is_whole):
        raise Refusal("This file is too large to edit here. Download the original, and mend that.")
    invalid = ProblemListing(hand_file)[:MAX_MARKED]
    name = hand_file.name.removesuffix(EDITED)[: MAX_NAME_LENGTH - len(EDITED)] + EDITED
    return Draft(name, lines, is_whole, [p for p in invalid if is_whole or p.line <= len(lines)])


def _first_lines(hand_file: HandFile, room: int) -> tuple[list[str], bool]:
    """The lines that fit in so many bytes, and whether they are all."""
    text = bytearray()
    with hand_file.open_original() as stream:
        for piece in read_text(stream, Kind(hand_file.kind)):
            text += piece.replace("\n", "\r\n").encode()  # As a browser will send it.
            if len(text) > room:
                break
    *lines, last = text[:room].decode(errors="ignore").split("\r\n")
    is_whole = len(text) <= room
    return [*lines, last] if is_whole and last else lines, is_whole


def _numbers(start: int, stop: int) -> str:
    return "".join(f"{number}\n" for number in range(start, stop))
