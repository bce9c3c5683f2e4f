"""JSON as rows of cells: the cards, the expected answer, and then each field that is kept."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from poker.reading.batches import Problem, excerpt, remark
from poker.reading.layout import headings
from poker.reading.layout.cells import MAX_COLUMNS
from poker.reading.layout.columns import LONGEST_HEADING
from poker.reading.layout.remarks import listed
from poker.reading.layout.roles import Kept, Layout, Seat
from poker.reading.layout.settling import SAMPLE_ROWS
from poker.reading.rows import Rows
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
        if is_own := headings.is_our_own(["cards", *keys]):
            keys = [key for key in keys if key not in headings.RESULT_FIELDS]
        answer = next(
            (key for key in keys if headings.EXPECTED.fullmatch(headings.plain(key))), None
        )
        self._keys = [answer, *[key for key in keys if key != answer][:MAX_COLUMNS]]
        kept = tuple(
            Kept(n, name, by_contents=not (is_own or headings.KEPT.fullmatch(headings.plain(name))))
            for n, name in enumerate(map(_heading, self._keys[1:]), start=2)
        )
        self.layout = Layout(
            kind,
            width=2 + len(kept),
            seats=(Seat((0,)),),
            kept=kept,
            expected=1 if answer else None,
        )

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
            rows = Rows(
                [record.line for record in records],
                [record.text for record in records],
                list(map(self._cells, records)),
            )
            yield rows, remarks + [problem for problem in some if isinstance(problem, Problem)]
            remarks = []

    def _cells(self, record: Record) -> list[str]:
        if record.cards is None:
            return []
        return [record.cards, *(as_text(record.fields.get(key or "")) for key in self._keys)]

    def _describe(self) -> list[Problem]:
        names = [f'"{kept.heading}"' for kept in self.layout.kept]
        sentences = []
        if names:
            fields = f"fields {listed(names)} are" if names[1:] else f"field {names[0]} is"
            sentences.append(f"The {fields} kept.")
        if self._keys[0]:
            sentences.append(f'The field "{_heading(self._keys[0])}" is the expected answer.')
        return [remark(" ".join(sentences))] if sentences else []


def _heading(key: str | None) -> str:
    return for_terminal(key or "field").removesuffix(headings.KEPT_MARK)[:LONGEST_HEADING]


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
