"""Tables: a CSV download, or a sheet that someone kept, with a row for each turn or round."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from carrom.rules.entries import quoted
from carrom.rules.gamefile.contents import Line
from carrom.rules.gamefile.lines import has_a_turn
from carrom.rules.gamefile.scoresheet import whole_number
from tabletop.core.refusals import Refusal
from tabletop.core.textfiles import UnreadableFile

DELIMITERS = ",;\t|"
TOP_LENGTH = 4096
COUNTER = re.compile(r"(round|turn|move)_?(#|no\.?|number)?|#|no\.")
REMARK = re.compile(r"|notes?|comments?|remarks?|points|score.*|total|time")
NO_TURNS = re.compile(r"(?i)(totals?|scores?|sum|winner)\b|:?---")
OUTCOMES = {"outcome", "result", "shot", "entry"}
SPACED_TABLE = re.compile(r"(?im)^(round|turn) +(outcome|[^\W\d]\S* +\S.*)\n+1 .*\n+2 ")


class Header(NamedTuple):
    line: int
    delimiter: str
    headings: list[str]

    @property
    def columns(self) -> list[str]:
        return [heading.lower().replace(" ", "_") for heading in self.headings]


def find_header(text: str) -> Header | None:
    """The row near the top that heads players and outcomes, or a column that counts."""
    top = text[:TOP_LENGTH]
    for number, line in enumerate(top.split("\n"), start=1):
        for delimiter in DELIMITERS:
            header = Header(number, delimiter, [cell.strip(' "') for cell in line.split(delimiter)])
            named = list(filter(None, header.columns))
            is_counted = any(map(COUNTER.fullmatch, named)) and not any(map(has_a_turn, named))
            is_a_comment = line.startswith("#") and named[0] != "#"
            if named[1:] and (is_counted or {"player", "outcome"} <= {*named}) and not is_a_comment:
                return header
    if SPACED_TABLE.search(top):
        raise Refusal(
            "The numbers under the heading could count the rows, or be turns. "
            "Put commas between the columns of a table, or # before a title."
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
        line = header.line + reader.line_num
        raise UnreadableFile(f"Line {line} is not valid CSV: {error}.") from None


def as_lines(text: str, header: Header) -> Iterator[Line]:
    """A sheet's turns, each with its player if a cell or a heading names one."""
    columns, last, has_turns = header.columns, None, False
    counter = next(filter(COUNTER.fullmatch, columns), None)
    turn_columns = _turn_columns(header)
    for number, cells in rows(text, header):
        row = dict(zip(columns, cells, strict=False))
        turns = [
            Line.read(number, row[column]).by(who or row.get("player") or row.get("name", ""))
            for column, who in turn_columns
            if row.get(column)
        ]
        counted = row.get(counter, "") if counter else ""
        if NO_TURNS.match(counted or cells[0]) or not turns:
            yield Line.read(number, ",".join(cells) if whole_number(counted) is None else "")
            continue
        with turns[0].blamed():
            if any(cells[len(columns) :]):
                raise Refusal(f"this has more cells than the header on line {header.line}.")
            for turn in turns:
                if not has_a_turn(turn.text):
                    raise Refusal(f"{quoted(turn.text)} is not an outcome. Write 1 to 6.")
            if (count := whole_number(counted)) is not None:
                if last is not None and count - last not in (0, 1):
                    raise Refusal(f"{count} follows {last}. Look for a missing turn.")
                last = count
        has_turns = True
        yield from turns
    if not has_turns:
        raise UnreadableFile(f"There are no turns under the header on line {header.line}.")


def _turn_columns(header: Header) -> list[tuple[str, str]]:
    """The columns that hold turns, each with its player if it is one player's own."""
    left = [
        (column, heading)
        for column, heading in zip(header.columns, header.headings, strict=True)
        if not (COUNTER.fullmatch(column) or REMARK.fullmatch(column))
        and column not in ("player", "name")
    ]
    if len(left) == 1 or "outcome" in header.columns:
        return [(left[0][0] if len(left) == 1 else "outcome", "")]
    if len(left) == 2 and OUTCOMES.union(["player", "name"]).isdisjoint(header.columns):
        return left
    raise Refusal(
        f"Line {header.line}: which columns hold the turns? "
        'Head one "Outcome", or two with the names of the players.'
    )
