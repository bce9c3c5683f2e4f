"""Reads text however it was saved, and says what a file is when it is not text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from tabletop.core.refusals import Refusal

LONGEST_LINE = 65_536
BLOCK_SIZE = 256 * 1024
HEAD_SIZE = 4096

SAVE_AS_TEXT = "Save it as CSV or plain text, and bring that."
TYPE_IT_OUT = "Copy or type its contents into a plain text file, and bring that."
UNPACK_IT = "Unpack it, and bring the text file inside."

# How a file begins, what that makes it, and what to do about it. The first match counts.
SIGNATURES = (
    (rb"PK\x03\x04.*(xl/|opendocument\.spreadsheet|\.iwa)", "a workbook", SAVE_AS_TEXT),
    (rb"PK\x03\x04.*(word/|opendocument\.text)", "a word-processor document", SAVE_AS_TEXT),
    (rb"PK\x03\x04.*\[Content_Types\]", "an Office workbook or document", SAVE_AS_TEXT),
    (rb"\xd0\xcf\x11\xe0", "an Office workbook or document", SAVE_AS_TEXT),
    (rb"\{\\rtf", "a rich text (RTF) document", SAVE_AS_TEXT),
    (rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html)", "a web page or XML", SAVE_AS_TEXT),
    (rb"%PDF-", "a PDF", TYPE_IT_OUT),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}", "an image", TYPE_IT_OUT),
    (rb"RIFF.{4}WEBP|\0.{3}ftyp(hei|mif|avif)", "an image", TYPE_IT_OUT),
    (rb"PK\x03\x04|PK\x05\x06", "a ZIP archive", UNPACK_IT),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "an archive", UNPACK_IT),
    (rb".{257}ustar[\0 ]", "an archive", UNPACK_IT),
)
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1a\x1b"))


class UnreadableFile(Refusal):
    """The file cannot be read at all. The message leaves naming it to the caller."""


class OverlongLine(UnreadableFile):
    def __init__(self, limit: int, number: int | None = None) -> None:
        line = f"Line {number:,}" if number else "A line"
        super().__init__(f"{line} is too long: a line may have up to {limit:,} bytes.")


def read_lines(stream: BinaryIO, *, longest_line: int = LONGEST_LINE) -> Iterator[str]:
    """Each line of a text file, without its ending."""
    count = 0
    try:
        for block in read_blocks(stream, longest_line=longest_line):
            lines = block.decode().split("\n")[:-1]
            count += len(lines)
            yield from lines
    except OverlongLine:
        raise OverlongLine(longest_line, count + 1) from None


def read_blocks(
    stream: BinaryIO, *, longest_line: int = LONGEST_LINE, block_size: int = BLOCK_SIZE
) -> Iterator[bytes]:
    """A text file as valid UTF-8, in blocks of whole lines that each end in LF.

    Every line before an overlong one is given first, so a caller that counts knows its number.
    """
    unfinished = b""
    for chunk in _with_lf_endings(_read_chunks(stream, block_size)):
        text = unfinished + chunk
        end = _end_of_short_lines(text, longest_line)
        if end:
            yield _as_utf8(text[:end])
        unfinished = text[end:]
        if len(unfinished) > longest_line:
            raise OverlongLine(longest_line)
    if last_line := _as_utf8(unfinished):
        yield last_line + b"\n"


def _read_chunks(stream: BinaryIO, size: int) -> Iterator[bytes]:
    """The file's bytes, in an encoding that agrees with ASCII."""
    if stream.isatty():
        # Someone is typing, and expects an answer to each line.
        return iter(stream.readline, b"")
    head = stream.read(HEAD_SIZE)
    _refuse_known_formats(head)
    chunks: Iterator[bytes] = chain([head], iter(partial(stream.read, size), b""))
    if encoding := _wide_encoding(head):
        head = head.decode(encoding, "replace").encode()
        chunks = map(str.encode, codecs.iterdecode(chunks, encoding, "replace"))
    # One byte in ten of random data is a control character. Text has only strays.
    if len(head.translate(None, CONTROL_BYTES)) < 0.98 * len(head):
        raise UnreadableFile("This is binary data, not text. Bring a plain text or CSV file.")
    return chunks


def _refuse_known_formats(head: bytes) -> None:
    for signature, what, advice in SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            raise UnreadableFile(f"This is {what}, not plain text. {advice}")


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in WIDE_MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each Latin character.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) * 6 > len(head) and max(even, odd) > 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _with_lf_endings(chunks: Iterable[bytes]) -> Iterator[bytes]:
    after_cr = False
    for chunk in chunks:
        rest = chunk.removeprefix(b"\n") if after_cr else chunk
        after_cr = chunk.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest


def _end_of_short_lines(text: bytes, longest: int) -> int:
    """Where the whole lines end, stopping before the first that is too long."""
    end = 0
    while (newline := text.rfind(b"\n", end, end + longest + 1)) >= 0:
        end = newline + 1
    return end


def _as_utf8(lines: bytes) -> bytes:
    if not lines.isascii():
        # Files that were joined end to end have marks in the middle too.
        if codecs.BOM_UTF8[0] in lines:
            lines = lines.replace(codecs.BOM_UTF8, b"")
        try:
            lines.decode()
        except UnicodeDecodeError:
            lines = "\n".join(map(_decode_line, lines.split(b"\n"))).encode()
    # PostgreSQL cannot store a NUL, so a stray one becomes its printed symbol.
    return lines.replace(b"\0", "␀".encode()) if b"\0" in lines else lines


def _decode_line(line: bytes) -> str:
    """Each line is judged alone, so that where a block was cut changes nothing."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
