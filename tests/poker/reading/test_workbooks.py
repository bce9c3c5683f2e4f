import io
import re
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from poker.reading.sources import workbook_parts as parts
from poker.rules import Kind, UnreadableFile, read
from tests.poker.files import workbook
from tests.poker.reading.outcomes import named, outcomes

HAND, OTHER, FLUSH = "AH KD TS 2C 7H", "3H JS 3C 7C 5D", "2D 4D 6D 8D QD"
SHEET = "xl/worksheets/sheet1.xml"
STRICT = b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
STYLE = b"gray125", b"tartan"


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_part(contents, name, change):
    changed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(contents)) as old,
        zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return changed.getvalue()


def refusal(contents):
    with pytest.raises(UnreadableFile) as caught:
        list(read(contents))
    return str(caught.value)


def test_rows_are_numbered_as_the_sheet_numbers_them():
    contents = workbook([], ["name", "hand"], ["Al", HAND], [], ["Jo", OTHER])
    assert outcomes(contents) == [(2, "notice"), (3, HAND), (5, OTHER)]


@pytest.mark.parametrize("row", [HAND.split(), [HAND], [HAND.replace(" ", ";")]])
def test_a_hand_may_have_one_cell_or_five(row):
    assert outcomes(workbook(row)) == [(1, HAND)]


def test_numbers_and_dates_are_kept_as_the_sheet_shows_them():
    _, line = read(workbook(["id", "date", "hand"], [12.0, datetime(2026, 3, 1), HAND]))
    assert line.kept == {"id": "12", "date": "2026-03-01"}


def test_an_empty_cell_keeps_its_seat():
    [line] = named(workbook(["Ann", "Bo", "Cy"], [HAND, None, OTHER]), Kind.SHOWDOWN)
    assert line.endswith("Player 3 wins: One pair")


@pytest.mark.parametrize("cell", ["#N/A", "=A1"], ids=["an error", "a formula with no value"])
def test_a_failed_formula_is_not_an_empty_seat(cell):
    contents = workbook(["Ann", "Bo", "Cy"], [HAND, cell, OTHER])
    assert outcomes(contents, Kind.SHOWDOWN) == [(1, "notice"), (2, "invalid")]


def test_the_first_sheet_with_hands_is_read_and_the_others_are_named():
    book = Workbook()
    book.active.append(["Notes on the evening"])
    book.create_sheet("Friday").append([HAND])
    book.create_sheet("Saturday").append([OTHER])
    notice, line = sorted(read(saved(book)), key=lambda entry: hasattr(entry, "hand"))
    assert notice.reason == 'Sheet "Friday" is read. Sheets "Sheet" and "Saturday" are not.'
    assert str(line.hand) == HAND


@pytest.mark.parametrize("cell", ["XFD1", "A10002", "XFD1048576"])
def test_a_far_off_cell_is_named(cell):
    book = Workbook()
    book.active["A1"], book.active[cell] = HAND, "x"
    assert f"Cell {cell} is far from the others" in refusal(saved(book))


def test_a_wrong_stated_size_loses_no_row():
    def understate(xml):
        assert b'ref="A1:A2"' in xml
        return xml.replace(b'ref="A1:A2"', b'ref="A1:A1"')

    contents = with_part(workbook([HAND], [OTHER]), SHEET, understate)
    assert outcomes(contents) == [(1, HAND), (2, OTHER)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda contents: contents[: len(contents) * 9 // 10],
        lambda contents: with_part(contents, SHEET, lambda xml: xml[: len(xml) // 2]),
        lambda contents: with_part(contents, "xl/workbook.xml", lambda xml: b"junk"),
        lambda contents: with_part(contents, "xl/workbook.xml", lambda xml: xml.replace(*STRICT)),
        lambda contents: with_part(contents, "xl/styles.xml", lambda xml: xml.replace(*STYLE)),
    ],
    ids=["cut short", "a broken sheet", "a broken index", "Strict Open XML", "an unknown style"],
)
@pytest.mark.filterwarnings("ignore:File contains an invalid specification")
def test_a_workbook_that_cannot_be_opened_gets_one_true_message(damage):
    assert re.search("Strict.*xlsb.*style.*damaged.*as CSV", refusal(damage(workbook([HAND]))))


def test_a_binary_workbook_gets_the_same_message():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("xl/workbook.bin", b"\x83\x01\x00")
    assert re.search("xlsb.*as CSV", refusal(file.getvalue()))


def test_a_workbook_that_unpacks_to_too_much_is_refused_unread(monkeypatch):
    monkeypatch.setattr(parts, "MAX_UNPACKED", parts.MIB)
    contents = with_part(workbook([HAND]), SHEET, lambda xml: b" " * 2 * parts.MIB + xml)
    assert "unpacks to 2 MiB" in refusal(contents)


def test_one_huge_row_is_refused_before_it_is_held_in_memory():
    def swell(xml):
        return xml.replace(b"</row>", b"<c/>" * 2 * parts.MAX_BESIDE_ROWS + b"</row>")

    assert "in one row" in refusal(with_part(workbook([HAND]), SHEET, swell))


def test_a_workbook_with_a_password_says_so():
    # Excel wraps an encrypted workbook in its old container format.
    container = bytes.fromhex("d0cf11e0a1b11ae1").ljust(1024, b"\0")
    assert "password" in refusal(container + "EncryptedPackage".encode("utf-16-le"))


def sheet_of(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


def test_a_cell_that_is_merged_down_counts_in_each_row():
    book, sheet = sheet_of([HAND, OTHER], [None, OTHER], [None, None], [FLUSH, OTHER])
    sheet.merge_cells("A1:A3")
    firsts = [line.partition(" |")[0] for line in named(saved(book), Kind.SHOWDOWN)]
    assert firsts == [HAND, HAND, FLUSH]


def test_a_mark_is_found_wherever_the_chunks_end(monkeypatch):
    book, sheet = sheet_of([HAND, OTHER], [None, OTHER])
    sheet.merge_cells("A1:A2")
    monkeypatch.setattr(parts, "_check_chunk", lambda *_: None)
    monkeypatch.setattr(parts, "MAX_BESIDE_ROWS", 17)
    assert len(named(saved(book), Kind.SHOWDOWN)) == 2


def test_a_formula_stored_as_zero_is_an_error_only_if_it_awaits_calculating():
    contents = workbook(["id", "hand"], ["=1-1", HAND])
    contents = with_part(contents, SHEET, lambda xml: re.sub(b"<v ?/>|<v></v>", b"<v>0</v>", xml))
    calculated = with_part(
        contents, "xl/workbook.xml", lambda xml: xml.replace(b'Load="1', b'Load="0')
    )
    kept = [list(read(each))[-1].kept for each in (contents, calculated)]
    assert kept == [{"id": "#UNCALCULATED!"}, {"id": "0"}]


def test_hidden_rows_and_columns_are_scored_with_a_notice():
    book, sheet = sheet_of([HAND, OTHER], [FLUSH, OTHER], [HAND, OTHER])
    sheet.row_dimensions[2].hidden = sheet.row_dimensions[3].hidden = True
    sheet.column_dimensions["B"].hidden = sheet.column_dimensions["Z"].hidden = True
    assert len(named(saved(book), Kind.SHOWDOWN)) == 3
    assert [
        entry.reason for entry in read(saved(book), Kind.SHOWDOWN) if hasattr(entry, "reason")
    ] == [
        "The hidden rows 2 and 3 are read too.",
        "The hidden column B is read too.",
    ]


def test_a_carriage_return_is_a_space():
    assert outcomes(workbook([HAND.replace(" ", "_x000D_")])) == [(1, HAND)]
