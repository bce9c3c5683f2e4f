import gzip
import io
import os
import random
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.core.textfiles import HEAD_SIZE, IncomingFile, UnreadableFile, in_blocks, read_blocks


def read_lines(stream, **options):
    for block in read_blocks(stream, **options):
        yield from block.decode().split("\n")[:-1]


def lines_of(data, **options):
    return list(read_lines(io.BytesIO(data), **options))


def zipped(*names):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        for name in names:
            file.writestr(name, "text")
    return archive.getvalue()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    lines = ["Zoë’s game", "", "last"]
    assert lines_of(ending.join(lines).encode(encoding)) == lines
    assert lines_of(ending.join([*lines, ""]).encode(encoding)) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("block_size", range(1, 8))
def test_a_cut_inside_a_character_or_a_line_ending_changes_nothing(encoding, block_size):
    text = "x" * 100 + "\r\nA♥ 🂡\r\n\r\n\nb\r\rc\n"
    blocks = in_blocks(IncomingFile(io.BytesIO(text.encode(encoding))).text(block_size))
    assert b"".join(blocks).decode() == "x" * 100 + "\nA♥ 🂡\n\n\nb\n\nc\n"


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_has_no_lines(data):
    assert lines_of(data) == []


def test_files_joined_end_to_end_lose_their_byte_order_marks():
    assert lines_of("é\n".encode("utf-8-sig") + "♥\n".encode("utf-8-sig")) == ["é", "♥"]


@pytest.mark.parametrize("before", [1_000_000, HEAD_SIZE - 1, HEAD_SIZE + 1000])
def test_a_large_file_may_have_its_first_suit_symbol_near_the_end(before):
    plain = (b"x" * 99 + b"\n") * (before // 100) + b"x" * (before % 100)
    assert lines_of(plain + "♠\n".encode())[-1].lstrip("x") == "♠"


def test_a_windows_accent_is_known_only_within_the_head():
    plain, last = b"x" * 99 + b"\n", "Zoë\n".encode("cp1252")
    assert lines_of(plain * 10_000 + last)[-1] == "Zoë"
    assert lines_of(plain * (HEAD_SIZE // 100 + 1) + last)[-1] == "Zo\ufffd"


@pytest.mark.parametrize(
    "line", ["BM,AH", "MZ: Strike", "OTTO", "ID3,name", "\x1b[31mAH\x1b[m", "Strike\x1a"]
)
def test_text_is_not_taken_for_a_binary_format(line):
    assert lines_of(line.encode()) == [line]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_pipe_that_gives_a_byte_at_a_time_reads_the_same(encoding):
    class SlowPipe(io.BytesIO):
        def read(self, size):
            return super().read(1)

    assert list(read_lines(SlowPipe("Ann\r\nZoë\r\n".encode(encoding)))) == ["Ann", "Zoë"]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_typed_line_is_given_before_the_next_is_typed():
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "rb") as stream:
        lines = read_lines(stream)
        for line in ["A♥", "second"]:
            keys.write(f"{line}\n".encode())
            assert next(lines) == line
        keys.write(b"\x04")
        assert list(lines) == []


def test_a_stray_nul_is_shown():
    assert lines_of(b"a\n" * 50 + b"b\0c")[-1] == "b␀c"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped("[Content_Types].xml", "xl/workbook.xml"), "a workbook"),
        (zipped("[Content_Types].xml", "word/document.xml"), "document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "workbook"),
        (zipped("hands.txt"), "a ZIP archive"),
        (gzip.compress(str(list(range(100))).encode(), mtime=1), "an archive"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"{\\rtf1\\ansi", "rich text"),
        (b"<!DOCTYPE html>", "a web page"),
        (bytes(100), "binary data"),
        (random.Random(1).randbytes(2000), "binary data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_text_is_named_for_what_it_is(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        lines_of(data)


def test_a_line_may_be_as_long_as_the_limit_and_no_longer():
    assert lines_of(b"a\n12345\n12345", longest_line=5) == ["a", "12345", "12345"]
    with pytest.raises(UnreadableFile, match="A line is too long"):
        lines_of(b"a\n123456\nb\n", longest_line=5)


def test_an_endless_line_is_refused_without_reading_it_all():
    stream = io.BytesIO(b"x" * (2 * HEAD_SIZE))
    with pytest.raises(UnreadableFile, match="A line is too long"):
        list(read_lines(stream))
    assert stream.tell() <= HEAD_SIZE


@settings(derandomize=True, deadline=None)
@given(st.binary())
def test_any_bytes_give_lines_or_a_refusal(data):
    with suppress(UnreadableFile):
        assert not set("".join(lines_of(data))) & set("\r\n\0")
