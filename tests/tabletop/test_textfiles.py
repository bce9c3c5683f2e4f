import gzip
import io
import random
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.core.textfiles import HEAD_SIZE, UnreadableFile, read_blocks, read_lines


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
    text = "x" * HEAD_SIZE + "\r\nA♥ 🂡\r\n\r\n\nb\r\rc\n"
    blocks = read_blocks(io.BytesIO(text.encode(encoding)), block_size=block_size)
    assert b"".join(blocks).decode() == "x" * HEAD_SIZE + "\nA♥ 🂡\n\n\nb\n\nc\n"


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_has_no_lines(data):
    assert lines_of(data) == []


def test_files_joined_end_to_end_keep_their_own_encodings():
    data = "é\n".encode("cp1252") + "♥\n".encode("utf-8-sig")
    assert lines_of(data) == ["é", "♥"]


def test_a_stray_nul_is_shown():
    assert lines_of(b"a\n" * 50 + b"b\0c")[-1] == "b␀c"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped("[Content_Types].xml", "xl/workbook.xml"), "a workbook"),
        (zipped("[Content_Types].xml", "word/document.xml"), "document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "workbook"),
        (zipped("hands.txt"), "a ZIP archive"),
        (gzip.compress(b"text"), "an archive"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"{\\rtf1\\ansi", "rich text"),
        (b"<!DOCTYPE html>", "a web page"),
        (bytes(100), "binary data"),
        (b"\x01\x00\x02\x00" * 50, "binary data"),
        (random.Random(1).randbytes(2000), "binary data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_text_is_named_for_what_it_is(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        lines_of(data)


def test_a_line_may_be_as_long_as_the_limit_and_no_longer():
    assert lines_of(b"a\n12345\n12345", longest_line=5) == ["a", "12345", "12345"]
    with pytest.raises(UnreadableFile, match="Line 2 is too long"):
        lines_of(b"a\n123456\nb\n", longest_line=5)


def test_an_endless_line_is_refused_without_reading_it_all():
    stream = io.BytesIO(b"x" * 5_000_000)
    with pytest.raises(UnreadableFile, match="Line 1 is too long"):
        list(read_lines(stream))
    assert stream.tell() < 500_000


@settings(derandomize=True, deadline=None)
@given(st.binary())
def test_any_bytes_give_lines_or_a_refusal(data):
    with suppress(UnreadableFile):
        assert not set("".join(lines_of(data))) & set("\r\n\0")
