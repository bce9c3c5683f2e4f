"""Says in a sentence or two how a file was read."""

from collections.abc import Iterator

from poker.reading.batches import Problem, remark
from poker.reading.layout import Layout, Pairs
from poker.reading.layout.columns import Column
from poker.reading.parts import Row

MAX_LISTED = 8


def describe_top(layout: Layout, top: list[Row]) -> list[Problem]:
    """One notice for the title, and one for the header and the columns."""
    titles, remarks = top[:-1] if layout.header else top, []
    if titles:
        first, last = titles[0].number, titles[-1].number
        lines = f"Lines {first} to {last} are" if titles[1:] else f"Line {first} is"
        remarks.append(remark(f"{lines} skipped as a title.", first, titles[0].text))
    sentences = " ".join(_describe_columns(layout))
    if layout.header:
        number, text, _ = top[-1]
        return [*remarks, remark(f"Row {number} is a header. {sentences}".strip(), number, text)]
    return [remark(sentences), *remarks] if sentences else remarks


def subject(noun: str, items: list[str]) -> str:
    """``Column A is``, or ``Columns A and B are``."""
    return f"{noun}s {listed(items)} are" if items[1:] else f"{noun} {items[0]} is"


def listed(items: list[str]) -> str:
    """``A``, ``A and B``, or ``A, B and C``."""
    if len(items) > MAX_LISTED:
        items = [*items[: MAX_LISTED - 1], f"{len(items) - MAX_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _describe_columns(layout: Layout) -> Iterator[str]:
    if layout.is_our_own:
        yield "Tabletop's own results are worked out again."
    if layout.pairs is Pairs.UCI:
        yield "The cards are numbers in the UCI layout."
    if kept := [f"{c.letter} ({c.title})" if c.heading else c.letter for c in layout.kept]:
        purpose = "text" if kept[1:] else _purpose(layout.kept[0], layout)
        yield f"{subject('Column', kept)} kept as {purpose}."
    for seat in layout.players if layout.header and not layout.pairs else ():
        used = [c for c in layout.columns if c.place in seat.columns and (c.heading or c.filled)]
        if letters := [column.letter for column in used] * (len(used) > 1):
            is_a_range = len(used) == used[-1].place - used[0].place + 1 > 2
            which = f"{letters[0]} to {letters[-1]}" if is_a_range else listed(letters)
            yield f"Columns {which} are one hand."
    if out := [seat.name for seat in layout.seats if not seat.columns]:
        yield f"No hand wins under {listed(out)}."
    if layout.answers:
        yield f"Column {layout.answers[0].letter} is the expected answer."
    among_seats = range(layout.delimiter == "|", max(layout.card_columns, default=0))
    if spacers := [column.letter for column in layout.spacers if column.place in among_seats]:
        yield f"{subject('Column', spacers)} empty, and so no seat."
    if layout.kept_words:
        yield "Words beside the cards are kept."


def _purpose(column: Column, layout: Layout) -> str:
    if "".join(column.cells).isdigit():
        return "a number"
    is_name = column.place < layout.card_columns[0] or "name" in column.title.lower()
    return "a name" if is_name else "a note"
