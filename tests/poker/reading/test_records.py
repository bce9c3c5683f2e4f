import json

import pytest

from poker.reading.sources.text import MAX_BREAKS, join_broken_rows
from poker.rules import Kind, UnreadableFile, read
from poker.rules.chance import random_lines
from poker.writing import Format
from tests.poker.reading.outcomes import named, outcomes
from tests.poker.reading.test_formats import export

HAND, OTHER = "AH KD TS 2C 7H", "3H JS 3C 7C 5D"


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": ")])
@pytest.mark.parametrize("sort_keys", [False, True])
def test_minified_json_reads_back_however_long_its_one_line(kind, separators, sort_keys):
    source = b"".join(random_lines(600, kind, 1))
    rows = json.loads(export(source, kind, Format.JSON))
    minified = json.dumps(rows, separators=separators, sort_keys=sort_keys)
    assert named(minified, kind) == named(source, kind)


def test_minified_json_may_follow_a_comment_and_a_fence():
    text = f'# saved\n```json\n[{{"cards":"{HAND}"}},{{"cards":"{OTHER}"}}]\n```'
    assert outcomes(text) == [(3, HAND), (4, OTHER)]


def test_minified_json_is_split_wherever_a_chunk_ends():
    rows = ",".join([f'{{"cards":"{HAND}"}}'] * 200)
    for shift in range(30):
        assert outcomes(f"[{' ' * shift}{rows}]") == [(n, HAND) for n in range(1, 201)]


@pytest.mark.parametrize(
    "row",
    [
        f'{HAND},"won with\nthe 7H",',
        f'{HAND},"before it:\n{OTHER}",',
        f'{HAND},"he said ""go""\n""on""",x',
        '"AH KD TS\n2C 7H",,',
    ],
)
def test_a_line_break_in_a_quoted_cell_does_not_end_the_row(row):
    assert outcomes(f"hand,note,x\n{row}\n{OTHER},,")[1:] == [(2, HAND), (4, OTHER)]


def test_a_row_may_have_several_cells_with_line_breaks_and_no_header():
    text = f'"Mary\nAnn";{HAND};"lost\n\nbadly"\n{OTHER}'
    assert outcomes(text) == [(1, HAND), (5, OTHER)]


@pytest.mark.parametrize(
    "text",
    [
        f'"{HAND}\n{OTHER}"',
        f'{HAND},"\n{OTHER},"',
        f'{HAND},"oops\n{OTHER},"fine"',
        f'{HAND},"oops\n{OTHER}',
        f'Bob,"{HAND}\nEve,{OTHER}"',
    ],
)
def test_a_stray_quote_swallows_no_hand(text):
    assert outcomes(text) == [(1, HAND), (2, OTHER)]


def test_a_quote_that_closes_far_away_is_a_stray():
    text = f'{HAND},"oops\n' + f"{HAND}\n" * MAX_BREAKS + f'{HAND},tall"'
    assert len(named(text)) == MAX_BREAKS + 2


def test_rows_are_joined_wherever_a_block_is_cut():
    lines = [b'a,"b\n', b"c\n", b'd","e\n', b'f"\n', b"g\n"] * 10
    for cut in range(1, len(lines)):
        blocks = [b"".join(lines[:cut]), b"".join(lines[cut:])]
        assert b"".join(join_broken_rows(blocks)) == b'a,"b c d","e f"\n\n\n\ng\n' * 10


def test_an_overlong_line_after_an_open_quote_has_its_number():
    with pytest.raises(UnreadableFile, match="Line 3 is too long"):
        list(read(f'{HAND}\n{HAND},"oops\n{"x" * 70_000}'))
