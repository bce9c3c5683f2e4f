"""Says in a sentence or two how a file was read."""

from collections.abc import Iterator

from poker.reading.batches import Problem, remark
from poker.reading.layout import Layout
from poker.reading.parts import Row

MAX_LISTED = 8


def describe_top(layout: Layout, top: list[Row]) -> Iterator[Problem]:
    """One notice for the title, and one for the header and the columns."""
    if titles := top[:-1] if layout.header else top:
        first, last = titles[0].number, titles[-1].number
        lines = f"Lines {first} to {last} are" if titles[1:] else f"Line {first} is"
        yield remark(f"{lines} skipped as a title.", first, titles[0].text)
    sentences = " ".join(describe_columns(layout))
    if layout.header:
        number, text, _ = top[-1]
        yield remark(f"Row {number} is a header. {sentences}".strip(), number, text)
    elif sentences:
        yield remark(sentences)


def describe_columns(layout: Layout) -> Iterator[str]:
    if layout.is_our_own:
        yield "Tabletop's own results are worked out again."
    if layout.is_uci:
        yield "The cards are numbers in the UCI layout."
    if kept := [f"{c.letter} ({c.title})" if c.heading else c.letter for c in layout.kept]:
        column = layout.kept[0]
        is_name = column.place < layout.card_columns[0] or "name" in column.plain
        purpose = (
            "a number" if "".join(column.cells).isdigit() else "a name" if is_name else "a note"
        )
        yield f"{subject('Column', kept)} kept as {'text' if kept[1:] else purpose}."
    if layout.header and not layout.spell_pair:
        yield from _joined_columns(layout)
    if out := [seat.name for seat in layout.seats if not seat.columns]:
        yield f"{subject('Column', out)} out, and cannot win."
    if layout.answers:
        yield f"Column {layout.answers.letter} is the expected answer."
    among_seats = range(layout.delimiter == "|", max(layout.card_columns, default=0))
    if spacers := [column.letter for column in layout.spacers if column.place in among_seats]:
        yield f"{subject('Column', spacers)} empty, and so no seat."
    if layout.kept_words:
        yield "Words beside the cards are kept."


def _joined_columns(layout: Layout) -> Iterator[str]:
    for seat in layout.players:
        used = [c for c in layout.columns if c.place in seat.columns and (c.heading or c.filled)]
        if used[2:] and len(used) == used[-1].place - used[0].place + 1:
            yield f"Columns {used[0].letter} to {used[-1].letter} are one hand."
        elif used[1:]:
            yield f"{subject('Column', [column.letter for column in used])} one hand."


def subject(noun: str, items: list[str]) -> str:
    """``Column A is``, or ``Columns A, B and C are``."""
    if len(items) > MAX_LISTED:
        items = [*items[: MAX_LISTED - 1], f"{len(items) - MAX_LISTED + 1} more"]
    *others, last = items
    return f"{noun}s {', '.join(others)} and {last} are" if others else f"{noun} {last} is"
