"""Tables: a CSV download, or a sheet that someone kept, with a row for each turn or round."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice, product, takewhile
from typing import NamedTuple

from carrom.rules.entries import quoted
from carrom.rules.gamefile.contents import blame
from carrom.rules.gamefile.fields import whole_number
from carrom.rules.gamefile.lines import Line, entries_in, read_line
from tabletop.core.refusals import Refusal

TOP_LENGTH = 4096
COUNTER = re.compile(r"(round|turn|move)_?(#|no\.?|number)?|#|no\.")
NOT_TURNS = re.compile(r"|player|name|notes?|comments?|remarks?|points|score.*|total|time")
NO_PLAYER = re.compile(r"(?i)outcome|result|shot|entry|player|points|score|total")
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
    for (index, line), delimiter in product(enumerate(top), ",;\t "):
        if not line.startswith("#") and _heads_other_numbers(top[index:], delimiter):
            raise Refusal(
                f"Line {index + 1} heads a table whose cells may not be one turn after another. "
                'Head it as in "Round,P1,P2" or "Turn,Outcome", or put # before a title.'
            )
        if entries_in(read_line(index + 1, line).text):
            break
    return None


def _heads_other_numbers(lines: list[str], delimiter: str) -> bool:
    """Whether the first line heads columns that, read across, might not give the turns in order.

    That is safe only for a single column of entries, or for one to each player with no gaps.
    """
    table = ([cell.strip(' "') for cell in line.split(delimiter)] for line in lines)
    headings = next(table)
    if len(list(filter(None, headings))) < 2 or any(map(entries_in, headings)):
        return False
    width, filled = len(headings), filter(any, table)
    body = list(takewhile(lambda row: len(row) == width and any(map(entries_in, row)), filled))
    played = [at for at in range(width) if any(entries_in(row[at]) for row in body)]
    if len(body) < 2 or len(played) < 2:
        return False
    if delimiter == " ":  # Any title has spaces, so it takes a column that counts.
        return len(played) > 2 and all(row[0] == str(n) for n, row in enumerate(body, start=1))
    cells = [bool(row[at]) for row in body for at in played]
    has_a_gap = cells != sorted(cells, reverse=True)
    return len(played) > 2 or has_a_gap or any(NO_PLAYER.fullmatch(headings[at]) for at in played)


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
