"""Says in a sentence or two how a file was read."""

from collections.abc import Iterator

from poker.reading.batches import Problem, remark
from poker.reading.layout import Layout, Role

MAX_LISTED = 8


def describe(layout: Layout) -> Iterator[Problem]:
    """One notice for the title, and one for the header and the columns."""
    titles, sentences = list(layout.top.values()), " ".join(_sentences(layout))
    if layout.header:
        number, text, _ = titles.pop()
        yield remark(f"Row {number} is a header. {sentences}".strip(), number, text)
    elif sentences:
        yield remark(sentences)
    if titles:
        lines = subject("Line", [str(title.number) for title in titles])
        yield remark(f"{lines} skipped as a title.", titles[0].number, titles[0].text)


def _sentences(layout: Layout) -> Iterator[str]:
    if layout.is_our_own:
        yield "Tabletop's own results are worked out again."
    if layout.is_uci:
        yield "The cards are numbers in the UCI layout."
    if kept := [f"{c.letter} ({c.title})" if c.heading else c.letter for c in layout.kept]:
        yield f"{subject('Column', kept)} kept as text."
    for seat in layout.players if layout.header and not layout.pairs else ():
        if len(used := [c.letter for c in seat.columns if c.heading or c.filled]) > 1:
            yield f"{subject('Column', used)} one hand."
    if out := [column.letter for column in layout.having(Role.OUT)]:
        yield f"{subject('Column', out)} out, and cannot win."
    if layout.answers:
        yield f"Column {layout.answers.letter} is the expected answer."
    among_seats = range(layout.delimiter == "|", max(layout.card_columns, default=0))
    if spacers := [c.letter for c in layout.having(Role.SPACER) if c.place in among_seats]:
        yield f"{subject('Column', spacers)} empty, and so no seat."
    if layout.kept_words:
        yield "Words beside the cards are kept."


def subject(noun: str, items: list[str]) -> str:
    """``Column A is``, or ``Columns A, B and C are``."""
    if len(items) > MAX_LISTED:
        items = [*items[: MAX_LISTED - 1], f"{len(items) - MAX_LISTED + 1} more"]
    *others, last = items
    return f"{noun}s {', '.join(others)} and {last} are" if others else f"{noun} {last} is"
