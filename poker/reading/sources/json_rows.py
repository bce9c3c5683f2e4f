"""JSON as rows of cells: the cards, and then each of the other fields."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from poker.reading.batches import Problem, Result, excerpt, remark
from poker.reading.layout import Layout
from poker.reading.layout.columns import Column
from poker.reading.layout.remarks import subject
from poker.reading.layout.roles import lay_out_fields
from poker.reading.layout.settling import MAX_COLUMNS, SAMPLE_ROWS
from poker.reading.parts import Part
from poker.reading.sources.json_hands import NO_CARDS, TOO_DEEP, as_text, is_one_line, spell_line
from poker.reading.sources.json_items import JsonItems
from poker.reading.tables import Table
from poker.rules.kinds import InvalidHand, Kind
from tabletop.core.textfiles import UnreadableFile

ROWS_AT_A_TIME = 2000


class Record(NamedTuple):
    """An item's cards and other fields. A line that is not JSON has neither."""

    line: int
    text: str
    cards: str | None = None
    fields: dict[str, object] = {}

    def cells(self, keys: list[str]) -> list[str]:
        return [] if self.cards is None else [self.cards, *map(as_text, map(self.fields.get, keys))]


def read_json(chunks: Iterator[str], kind: Kind) -> Iterator[Result]:
    """The first records settle which fields are kept."""
    records = _records(JsonItems(chunks, partial(is_one_line, kind=kind)), kind)
    first = list(islice(records, SAMPLE_ROWS))
    if first and all(isinstance(r, Problem) and r.reason == NO_CARDS for r in first):
        raise UnreadableFile(
            "This is JSON, but no hand was found in it. Bring a list of hands, each a string, "
            'a list of cards, or an object with "cards".'
        )
    known = dict.fromkeys(key for r in first if isinstance(r, Record) for key in r.fields)
    keys = list(known)[:MAX_COLUMNS]
    layout = lay_out_fields(kind, "", [Column(*each) for each in enumerate(["cards", *keys])])
    table, remarks, has_lost_fields = Table(layout), _describe(layout), False
    records = chain(first, records)
    while some := list(islice(records, ROWS_AT_A_TIME)):
        sound = [record for record in some if isinstance(record, Record)]
        late = next((r.line for r in sound if not r.fields.keys() <= known.keys()), None)
        if late and not has_lost_fields:
            has_lost_fields = True
            remarks.append(remark(f"Fields first met at line {late:,} or later are not kept."))
        numbers, block = [r.line for r in sound], "".join(f"{r.text}\n" for r in sound).encode()
        part = Part(np.array(numbers, np.intp), block, [record.cells(keys) for record in sound])
        batch, problems = table.read(part)
        yield batch, [*remarks, *(each for each in some if isinstance(each, Problem)), *problems]
        remarks = []


def _describe(layout: Layout) -> list[Problem]:
    sentences = [f'The field "{c.title}" is the expected answer.' for c in layout.answers[:1]]
    if names := [f'"{column.title}"' for column in layout.kept]:
        sentences.insert(0, f"The {subject('field', names)} kept.")
    return [remark(" ".join(sentences))] if sentences else []


def _records(items: JsonItems, kind: Kind) -> Iterator[Record | Problem]:
    line = 0
    for item in items:
        # Where a line holds several values, each counts as a line.
        line = max(item.line, line + 1)
        text = " ".join(item.text.split()) if "\n" in item.text else item.text
        try:
            if item.damage:
                raise InvalidHand(item.damage)
            yield Record(line, text, *spell_line(item.value, kind) if item.is_json else ())
        except (InvalidHand, RecursionError) as error:
            reason = str(error) if isinstance(error, InvalidHand) else TOO_DEEP
            yield Problem(line, excerpt(text), reason, invalid=bool(text))
