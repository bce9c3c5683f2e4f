"""JSON as rows of cells: the cards, the expected answer, and then each field that is kept."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from poker.reading.batches import Problem, excerpt, remark
from poker.reading.layout import headings
from poker.reading.layout.columns import Role, lay_out_our_own, with_roles
from poker.reading.layout.remarks import listed
from poker.reading.layout.roles import Layout, Seat
from poker.reading.layout.settling import MAX_COLUMNS, SAMPLE_ROWS
from poker.reading.parts import Row, Rows
from poker.reading.rows import write_names
from poker.reading.sources.json_hands import (
    NO_CARDS,
    Fields,
    as_text,
    is_one_line,
    spell_line,
)
from poker.reading.sources.json_items import Item, JsonItems
from poker.rules.kinds import InvalidHand, Kind
from tabletop.core.escaping import for_terminal
from tabletop.core.textfiles import UnreadableFile

ROWS_AT_A_TIME = 2000


class Record(NamedTuple):
    """An item's cards and other fields. A line that is not JSON has neither."""

    line: int
    text: str
    cards: str | None = None
    fields: Fields = {}


class JsonRows:
    """The first records settle which fields are kept."""

    def __init__(self, chunks: Iterator[str], kind: Kind) -> None:
        records = _records(JsonItems(chunks, partial(is_one_line, kind=kind)), kind)
        first = list(islice(records, SAMPLE_ROWS))
        if first and all(isinstance(r, Problem) and r.reason == NO_CARDS for r in first):
            raise UnreadableFile(
                "This is JSON, but no hand was found in it. Bring a list of hands, each a string, "
                'a list of cards, or an object with "cards".'
            )
        self._records = chain(first, records)
        keys = list(dict.fromkeys(k for r in first if isinstance(r, Record) for k in r.fields))
        self._known = set(keys)
        self.layout = self._lay_out(Layout(kind, header=("cards", *keys[:MAX_COLUMNS])))

    @staticmethod
    def _lay_out(base: Layout) -> Layout:
        base = replace(base, width=len(base.header))
        if headings.is_our_own(base.header):
            return lay_out_our_own(base)
        roles = [
            Role.EXPECTED
            if headings.EXPECTED.search(key)
            else Role.MARKED_TEXT
            if headings.TEXT.fullmatch(key)
            else Role.TEXT
            for key in map(headings.plain, base.header[1:])
        ]
        return replace(with_roles(base, [Role.CARDS, *roles]), seats=(Seat((0,)),))

    def __iter__(self) -> Iterator[tuple[Rows, list[Problem]]]:
        remarks, has_lost_fields = self._describe(), False
        while some := list(islice(self._records, ROWS_AT_A_TIME)):
            records = [record for record in some if isinstance(record, Record)]
            late = next((r for r in records if not self._known.issuperset(r.fields)), None)
            if late and not has_lost_fields:
                has_lost_fields = True
                remarks.append(
                    remark(f"Fields first met at line {late.line:,} or later are not kept.")
                )
            rows = Rows(Row(record.line, record.text, self._cells(record)) for record in records)
            yield rows, remarks + [problem for problem in some if isinstance(problem, Problem)]
            remarks = []

    def _cells(self, record: Record) -> list[str]:
        if record.cards is None:
            return []
        fields = record.fields
        if self.layout.own_names and isinstance(names := fields.get("seat_names"), list):
            fields = fields | {"seat_names": write_names(list(map(as_text, names)))}
        return [record.cards, *(as_text(fields.get(key)) for key in self.layout.header[1:])]

    def _describe(self) -> list[Problem]:
        names = [f'"{kept.heading}"' for kept in self.layout.kept]
        sentences = []
        if names:
            fields = f"fields {listed(names)} are" if names[1:] else f"field {names[0]} is"
            sentences.append(f"The {fields} kept.")
        if self.layout.expected:
            key = for_terminal(self.layout.header[self.layout.expected])
            sentences.append(f'The field "{key:.60}" is the expected answer.')
        return [remark(" ".join(sentences))] if sentences else []


def _records(items: JsonItems, kind: Kind) -> Iterator[Record | Problem]:
    line = 0
    for item in items:
        # Where a line holds several values, each counts as a line.
        line = max(item.line, line + 1)
        yield _record(item._replace(line=line), kind)


def _record(item: Item, kind: Kind) -> Record | Problem:
    if not item.is_json:
        return Record(item.line, item.text)
    text = " ".join(item.text.split()) if "\n" in item.text else item.text
    if item.damage:
        return Problem(item.line, excerpt(text), item.damage, invalid=bool(text))
    try:
        return Record(item.line, text, *spell_line(item.value, kind))
    except InvalidHand as error:
        return Problem(item.line, excerpt(text), str(error))
    except RecursionError:
        return Problem(item.line, excerpt(text), "the JSON is nested too deeply to be a hand")
