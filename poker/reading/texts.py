"""Reads a text file: its top settles the layout, and every passage is then read under it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from poker.reading.layout.cells import is_try_at_a_hand
from poker.reading.layout.remarks import describe_top
from poker.reading.layout.roles import Layout
from poker.reading.layout.settling import (
    DELIMITERS,
    MAX_TITLES,
    SAMPLE_ROWS,
    Line,
    Top,
    says_something,
    settle,
    without_columns,
)
from poker.reading.lines import read_line
from poker.reading.rows import Passage
from poker.reading.tables import Result, TableReader
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from tabletop.core.textfiles import OverlongLine

TOP_LINES = MAX_TITLES + SAMPLE_ROWS
# The top is held in memory until it is settled, and each of its lines is looked at many times.
MAX_HELD_BYTES, MAX_SAMPLED_LENGTH = 8 * 1024 * 1024, 4000


def read_passages(
    passages: Iterator[Passage], kind: Kind, *, is_typed: bool = False, delimiters: str = DELIMITERS
) -> Iterator[Result]:
    """Someone who is typing gets an answer to the first hand, so it alone settles the layout."""
    held: list[Passage] = []
    lines: list[Line] = []
    overlong = None
    try:
        for passage in passages:
            held.append(passage)
            lines += islice(_lines_that_count(passage), TOP_LINES - len(lines))
            has_typed_a_hand = is_typed and lines and is_try_at_a_hand(lines[-1].text, kind)
            is_long = sum(len(passage.block) for passage in held) > MAX_HELD_BYTES
            if len(lines) == TOP_LINES or has_typed_a_hand or is_long:
                break
    except OverlongLine as error:
        overlong = error  # The lines before it are still named.

    top = _tried_out(settle(lines, kind, delimiters))
    reader, remarks = TableReader(top.layout), describe_top(top)
    set_aside = {line.number for line in [*top.titles, top.header] if line}
    for passage in chain((_without(set_aside, passage) for passage in held), passages):
        batch, problems = reader.read_passage(passage)
        yield batch, remarks + problems
        remarks = []
    yield reader.finish()
    if overlong:
        raise overlong


def _lines_that_count(passage: Passage) -> Iterator[Line]:
    for number, text in enumerate(passage.lines(), start=passage.first_line):
        if text and says_something(text := text[:MAX_SAMPLED_LENGTH]):
            yield Line(number, text)


def _tried_out(top: Top) -> Top:
    """The layout, as reading the first rows under it shows that it should be."""
    layout, texts = top.layout, [row.text for row in top.rows]
    deals = _deals(texts, layout)
    if layout.delimiter and not (layout.header or layout.pairs):
        # What looked like columns may be only the marks between cards, beside other marks.
        other = without_columns(texts, layout.kind)
        alone = _deals(texts, other)
        lost = [a and (not b or _size(a) > _size(b)) for a, b in zip(alone, deals, strict=True)]
        if 2 * sum(map(bool, lost)) > len(lost):
            layout, deals = other, alone
    # Words beside the cards are kept if any of the first rows has some.
    keeps_label = any(deal and deal.before for deal in deals)
    keeps_note = any(deal and deal.after for deal in deals)
    return top._replace(layout=replace(layout, keeps_label=keeps_label, keeps_note=keeps_note))


def _deals(texts: list[str], layout: Layout) -> list[Deal | None]:
    deals: list[Deal | None] = [None] * len(texts)
    for place, text in enumerate(texts):
        with suppress(InvalidHand):
            deals[place] = read_line(text, layout).deal
    return deals


def _size(deal: Deal) -> int:
    return sum(map(len, deal.hands))


def _without(numbers: set[int], passage: Passage) -> Passage:
    """The passage with these lines made blank."""
    if passage.first_line > max(numbers, default=0):
        return passage
    lines = enumerate(passage.block.split(b"\n"), start=passage.first_line)
    return passage._replace(block=b"\n".join(b"" if n in numbers else line for n, line in lines))
