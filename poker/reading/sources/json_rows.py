"""JSON as rows of cells: the cards, and then each of the other fields."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

import numpy as np

from poker.reading.batches import Problem, Result, excerpt, remark
from poker.reading.layout import Column
from poker.reading.layout.remarks import subject
from poker.reading.layout.roles import lay_out_fields
from poker.reading.layout.settling import MAX_COLUMNS, SAMPLE_ROWS
from poker.reading.parts import ROWS_AT_A_TIME, Part, Row
from poker.reading.sources import json_hands
from poker.reading.sources.json_hands import NO_CARDS, TOO_DEEP, Fields, as_text
from poker.reading.sources.json_items import JsonItems
from poker.reading.tables import Table
from poker.rules.kinds import InvalidHand, Kind
from tabletop.core.textfiles import UnreadableFile

LATE_FIELDS = "Fields first met at line {:,} or later are not kept."
NO_HANDS = (
    "This is JSON, but no hand was found in it. Bring a list of hands, each a string, "
    'a list of cards, or an object with "cards".'
)


def read_json(chunks: Iterator[str], kind: Kind) -> Iterator[Result]:
    """The first records settle which fields are kept."""
    records = _records(JsonItems(chunks, partial(json_hands.is_one_line, kind=kind)), kind)
    first = list(islice(records, SAMPLE_ROWS))
    if first and all(isinstance(row, Problem) and row.reason == NO_CARDS for row, _ in first):
        raise UnreadableFile(NO_HANDS)
    known = dict.fromkeys(key for _, fields in first for key in fields)
    keys = list(known)[:MAX_COLUMNS]
    layout = lay_out_fields(kind, "", [Column(*each) for each in enumerate(["cards", *keys])])
    table, records = Table(layout), chain(first, records)
    if names := [f'"{column.title}"' for column in layout.kept]:
        table.problems.append(remark(f"The {subject('field', names)} kept."))
    if layout.answers:
        table.problems.append(remark(f'The field "{layout.answers.title}" is the expected answer.'))
    while some := list(islice(records, ROWS_AT_A_TIME)):
        rows = []
        for row, fields in some:
            if isinstance(row, Problem):
                table.problems.append(row)
                continue
            if not fields.keys() <= known.keys():
                table.say_once(LATE_FIELDS, row.number)
            others = [as_text(fields.get(key)) for key in keys] if row.cells else []
            rows.append(Row(row.number, row.text, [*row.cells, *others]))
        numbers = np.array([row.number for row in rows], np.intp)
        block = "".join(f"{row.text}\n" for row in rows).encode()
        yield table.read(Part(numbers, block, [row.cells for row in rows]))


def _records(items: JsonItems, kind: Kind) -> Iterator[tuple[Row | Problem, Fields]]:
    """Each item with its cards as a cell, and its other fields. Plain text has neither."""
    line = 0
    for item in items:
        line = max(item.line, line + 1)  # Where a line holds several values, each counts as a line.
        row = Row(line, " ".join(item.text.split()) if "\n" in item.text else item.text)
        try:
            if item.damage:
                raise InvalidHand(item.damage)
            cards, fields = json_hands.spell_line(item.value, kind)
            yield row._replace(cells=[cards] if item.is_json else []), fields
        except (InvalidHand, RecursionError) as error:
            reason = str(error) if isinstance(error, InvalidHand) else TOO_DEEP
            yield Problem(line, excerpt(row.text), reason, invalid=bool(row.text)), {}
