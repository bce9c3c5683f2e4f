"""Reads text however it was saved, and says what a file is when it is not text."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, BinaryIO

from tabletop.core.refusals import Refusal

LONGEST_LINE = 65_536
BLOCK_SIZE = 256 * 1024
HEAD_SIZE = 8 * 1024 * 1024
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)

SAVE_AS_TEXT = "Save it as CSV or plain text, and bring that."
TYPE_IT_OUT = "Copy or type its contents into a plain text file, and bring that."
UNPACK_IT = "Unpack it, and bring the text file inside."

# Words of a media type, what they make the file, and what to do. The first match counts.
FORMATS = (
    (("spreadsheet",), "a workbook", SAVE_AS_TEXT),
    (("document",), "an office document", SAVE_AS_TEXT),
    (("ole-storage",), "a password-protected or old Office workbook or document", SAVE_AS_TEXT),
    (("rtf",), "a rich text (RTF) document", SAVE_AS_TEXT),
    (("html", "xml"), "a web page or XML", SAVE_AS_TEXT),
    (("pdf",), "a PDF", TYPE_IT_OUT),
    (("image/",), "an image", TYPE_IT_OUT),
    (("/zip",), "a ZIP archive", UNPACK_IT),
    (("zip", "x-xz", "7z", "rar", "zstd", "x-tar"), "an archive", UNPACK_IT),
)
# Formats that people often bring, and that would otherwise pass for mere text or binary.
UNNAMED_FORMATS = {
    (b"\xd0\xcf\x11\xe0",): "application/x-ole-storage",
    (b"%pdf-",): "application/pdf",
    (b"{\\rtf",): "application/rtf",
    (b"<!doctype", b"<html", b"<?xml"): "text/html",
}
CONTROL_CHARACTER = re.compile(rb"[^\t\n\r -~]")
# To chardet these begin a binary format. In our files they begin a player's name.
NAMES_LIKE_SIGNATURES = (b"BM", b"MZ", b"ID3", b"OTTO")


class UnreadableFile(Refusal):
    """The file cannot be read at all. The message leaves naming it to the caller."""


class OverlongLine(UnreadableFile):
    def __init__(self, limit: int, number: int | None = None) -> None:
        line = f"Line {number:,}" if number else "A line"
        super().__init__(f"{line} is too long: a line may have up to {limit:,} bytes.")


class IncomingFile(io.RawIOBase):
    """A stream whose head has told what it holds. It still reads from its first byte.

    A terminal is not looked at: someone is typing, and expects an answer to each line.
    """

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.is_typed = stream.isatty()
        head = b"" if self.is_typed else _read_head(stream)
        self._head = io.BytesIO(head)
        self.encoding, self.media_type = _identify(head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    @property
    def is_workbook(self) -> bool:
        """Whether it is an .xlsx file. Its parts may lie further in than chardet looks."""
        is_office_zip = (
            self.media_type == "application/zip" and b"xl/workbook" in self._head.getvalue()
        )
        return is_office_zip or "spreadsheetml" in self.media_type

    def text(self, size: int = BLOCK_SIZE) -> Iterator[str]:
        """The text in chunks that may end anywhere, with LF for every line end."""
        self._refuse_other_formats()
        chunks: Iterator[str]
        if self.is_typed:
            typed = iter(self._stream.readline, b"")
            chunks = (line.decode(errors="replace").replace("\r\n", "\n") for line in typed)
        else:
            text = io.TextIOWrapper(io.BufferedReader(self), self.encoding, errors="replace")
            chunks = iter(partial(text.read, size), "")
        # Files that were joined end to end have byte order marks in the middle too.
        # PostgreSQL cannot store a NUL, so a stray one becomes its printed symbol.
        return (chunk.replace("\ufeff", "").replace("\0", "␀") for chunk in chunks)

    def _refuse_other_formats(self) -> None:
        for words, what, advice in FORMATS:
            if any(word in self.media_type for word in words):
                raise UnreadableFile(f"This is {what}, not plain text. {advice}")
        if not self.encoding:
            raise UnreadableFile("This is binary data, not text. Bring a plain text or CSV file.")


def in_blocks(chunks: Iterable[str], longest_line: int = LONGEST_LINE) -> Iterator[bytes]:
    """Text as UTF-8, in blocks of whole lines that each end in LF.

    Every line before an overlong one is given first, so a caller that counts knows its number.
    """
    unfinished = b""
    for chunk in chunks:
        text = unfinished + chunk.encode()
        end = _end_of_short_lines(text, longest_line)
        if end:
            yield text[:end]
        unfinished = text[end:]
        if len(unfinished) > longest_line:
            raise OverlongLine(longest_line)
    if unfinished:
        yield unfinished + b"\n"


def read_blocks(stream: BinaryIO, *, longest_line: int = LONGEST_LINE) -> Iterator[bytes]:
    """A text file as valid UTF-8, in blocks of whole lines that each end in LF."""
    return in_blocks(IncomingFile(stream).text(), longest_line)


def _read_head(stream: BinaryIO) -> bytes:
    """All of the head, so that how fast a pipe delivers it cannot change how it is read."""
    pieces, wanted = [], HEAD_SIZE
    while wanted and (piece := stream.read(wanted)):
        pieces.append(piece)
        wanted -= len(piece)
    return b"".join(pieces)


def _identify(head: bytes) -> tuple[str | None, str]:
    """The file's encoding, if it is text, and its media type."""
    opening = head[:100].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    for openings, media_type in UNNAMED_FORMATS.items():
        if opening.startswith(openings):
            return None, media_type
    if head.isascii() and not CONTROL_CHARACTER.search(head, 0, LONGEST_LINE):
        return "utf-8", "text/plain"

    import chardet  # Imported late: its models take longer to load than most files to read.

    if head.startswith(NAMES_LIKE_SIGNATURES):
        head = b" " + head
    # A terminal's colours, and the Ctrl-Z that ends old Windows files, do not make text binary.
    head = head.replace(b"\x1b", b" ").removesuffix(b"\x1a")
    found = chardet.detect(
        head, max_bytes=HEAD_SIZE, include_encodings=ENCODINGS, compat_names=False
    )
    encoding = found["encoding"]
    return "utf-8" if encoding == "ascii" else encoding, found["mime_type"] or ""


def _end_of_short_lines(text: bytes, longest: int) -> int:
    """Where the whole lines end, stopping before the first that is too long."""
    end = 0
    while (newline := text.rfind(b"\n", end, end + longest + 1)) >= 0:
        end = newline + 1
    return end
