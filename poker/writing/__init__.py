"""Writes named hands as text, CSV or JSON. The reader can read each of them back."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain

from poker.reading.batches import Batch, Problem
from poker.rules.kinds import Kind
from poker.writing.records import Fields, csv_fields, csv_rows, problem_rows, write_csv, write_json
from poker.writing.text import write_text


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSON = "json"


def write(
    batches: Iterable[Batch],
    kind: Kind,
    format: Format,
    *,
    checked: bool = False,
    fields: Fields = (),
) -> Iterator[bytes]:
    """The hands as one document in UTF-8, a piece for each batch.

    CSV has these ``fields``, or else the first batch's, with those of a check if ``checked``.
    """
    batches = filter(len, batches)
    # Nothing is written before the first batch, in case the file turns out to be unreadable.
    if (first := next(batches, None)) is not None:
        batches = chain([first], batches)
    if format is Format.TEXT:
        yield from map(write_text, batches)
    elif format is Format.CSV:
        fields = fields or (
            fields_of(first, checked) if first else csv_fields(kind, checked=checked)
        )
        yield csv_rows([fields])
        yield from (write_csv(batch, fields) for batch in batches)
    else:
        pieces = map(write_json, batches)
        yield b"[" + next(pieces, b"").removeprefix(b",")
        yield from pieces
        yield b"\n]\n"


def fields_of(batch: Batch, checked: bool = False) -> Fields:
    return csv_fields(batch.kind, batch.headings, checked=checked or batch.expected is not None)


def write_counts(counts: dict[str, int], format: Format) -> bytes:
    if format is Format.JSON:
        return f"{json.dumps(counts, indent=2)}\n".encode()
    if format is Format.CSV:
        return csv_rows([("name", "count"), *counts.items()])
    return "".join(f"{name}: {count}\n" for name, count in counts.items()).encode()


def write_problems(groups: Iterable[list[Problem]]) -> Iterator[bytes]:
    """Invalid lines or notices as CSV."""
    yield csv_rows([("line", "text", "reason")])
    for problems in groups:
        yield problem_rows(problems)
