import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.core.escaping import for_spreadsheet, for_terminal, from_spreadsheet

awkward_text = st.text("a=+-@;,'\" \t\n\r", max_size=12)


def test_text_cannot_drive_a_terminal():
    assert for_terminal("é\x1b[2J\u202e♥") == "é\\x1b[2J\\u202e♥"


@pytest.mark.parametrize(
    ("text", "cell"),
    [("=A1", "'=A1"), (" @x", "' @x"), ("a;=1+1", "a;'=1+1"), ("a=b; c", "a=b; c")],
)
def test_only_what_could_be_a_formula_gets_an_apostrophe(text, cell):
    assert for_spreadsheet(text) == cell


@given(awkward_text, st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_however_a_spreadsheet_splits_the_row(text, delimiter):
    csv.writer(saved := io.StringIO()).writerow([1, for_spreadsheet(text), 2])
    rows = csv.reader(io.StringIO(saved.getvalue(), newline=""), delimiter=delimiter)
    cells = [cell for row in rows for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []


@given(awkward_text)
def test_the_apostrophes_can_be_taken_out_again(text):
    assert from_spreadsheet(for_spreadsheet(text)) == text
