"""Tables: a CSV download, or a sheet that someone kept, with a row for each turn or round."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice, product
from typing import NamedTuple

from carrom.rules.entries import quoted
from carrom.rules.gamefile.contents import blame
from carrom.rules.gamefile.fields import whole_number
from carrom.rules.gamefile.lines import Line, entries_in, read_line
from tabletop.core.refusals import Refusal

TOP_LENGTH = 4096
COUNTER = re.compile(r"(round|turn|move)_?(#|no\.?|number)?|#|no\.")
NOT_TURNS = re.compile(r"|player|name|notes?|comments?|remarks?|points|score.*|total|time")
TOTAL_OR_RULE = re.compile(r"(?i)(totals?|scores?|sum|winner)\b|:?---")
# Rows that count from 1, under a header that is parted by spaces or calls its players 1 and 2.
UNCLEAR_TABLE = re.compile(
    r"(?im)^(?:round|turn)([ ,;\t])\1*(?:outcome|[^\W\d]\S* +\S.*|1\1 ?2)\n+1\1.*\n+2\1"
)


class Header(NamedTuple):
    line: int
    above: list[str]
    delimiter: str
    headings: list[str]
    columns: list[str]


def find_header(text: str) -> Header | None:
    """The row near the top that heads players and outcomes, or a column that counts."""
    top = text[:TOP_LENGTH].split("\n")
    for (index, line), delimiter in product(enumerate(top), ",;\t|"):
        headings = [cell.strip(' "') for cell in line.split(delimiter)]
        columns = [heading.lower().replace(" ", "_") for heading in headings]
        named = list(filter(None, columns))
        is_counted = any(map(COUNTER.fullmatch, named)) and not any(map(entries_in, named))
        is_a_comment = line.startswith("#") and named[0] != "#"
        if named[1:] and (is_counted or {"player", "outcome"} <= {*named}) and not is_a_comment:
            return Header(index + 1, top[:index], delimiter, headings, columns)
    if UNCLEAR_TABLE.search(text, endpos=TOP_LENGTH):
        raise Refusal(
            "The numbers under the heading could count the rows, or be turns. "
            'Head a table as in "Round,P1,P2", with commas, or put # before a title.'
        )
    return None


def rows(text: str, header: Header) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row below the header, after the number of its line."""
    below = islice(StringIO(text), header.line, None)
    reader = csv.reader(below, delimiter=header.delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and not cells[0].startswith("# "):
                yield header.line + reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise Refusal(f"Line {header.line + reader.line_num} is not valid CSV: {error}.") from None


def as_lines(text: str, header: Header) -> Iterator[Line]:
    """A sheet's turns, each with its player if a cell or a heading names one."""
    turn_columns = _turn_columns(header)
    last_count, has_turns = None, False
    counter = next(filter(COUNTER.fullmatch, header.columns), "#")
    for number, cells in rows(text, header):
        row = dict(zip(header.columns, cells, strict=False))
        player = row.get("player") or row.get("name", "")
        count = whole_number(row.get(counter))
        turns = [_cell(number, row[it], who or player) for it, who in turn_columns if row.get(it)]
        if not turns or TOTAL_OR_RULE.match(row.get(counter) or cells[0]):
            if count is None:
                yield read_line(number, ",".join(cells))
            continue
        with blame(f"Line {number}"):
            if any(cells[len(header.columns) :]):
                raise Refusal(f"this has more cells than the header on line {header.line}.")
            if wrong := [turn.text for turn in turns if not entries_in(turn.text)]:
                raise Refusal(f"{quoted(wrong[0])} is not an outcome. Write 1 to 6.")
            if count is not None:
                if last_count not in (None, count, count - 1):
                    raise Refusal(f"{count} follows {last_count}. Look for a missing turn.")
                last_count = count
        has_turns = True
        yield from turns
    if not has_turns:
        raise Refusal(f"There are no turns under the header on line {header.line}.")


def _cell(number: int, typed: str, who: str) -> Line:
    line = read_line(number, typed)
    return line._replace(who=who, rest=line.text)


def _turn_columns(header: Header) -> list[tuple[str, str]]:
    """The columns that hold turns, each with its player if it is one player's own."""
    left = [
        (column, heading)
        for column, heading in zip(header.columns, header.headings, strict=True)
        if not (COUNTER.fullmatch(column) or NOT_TURNS.fullmatch(column))
    ]
    if "outcome" in header.columns:
        return [("outcome", "")]
    if len(left) == 1:
        return [(left[0][0], "")]
    if len(left) == 2 and {"result", "shot", "entry", "player", "name"}.isdisjoint(header.columns):
        return left
    raise Refusal(
        f"Line {header.line}: which columns hold the turns? "
        'Head one "Outcome", or two with the names of the players.'
    )
