"""Says in a sentence or two how a file was read."""

from poker.reading.batches import Problem, remark
from poker.reading.layout.headings import column_letter
from poker.reading.layout.roles import Kept, Layout, Pairs
from poker.reading.layout.settling import Top

MAX_LISTED = 8


def describe_top(top: Top) -> list[Problem]:
    """One notice for the title, and one for the header and the columns."""
    remarks = []
    if titles := top.titles:
        first, last = titles[0], titles[-1]
        lines = (
            f"Lines {first.number} to {last.number} are"
            if titles[1:]
            else f"Line {first.number} is"
        )
        remarks.append(remark(f"{lines} skipped as a title.", first.number, first.text))
    sentences = _describe_columns(top)
    if top.header:
        sentences.insert(0, f"Row {top.header.number} is a header.")
        remarks.append(remark(" ".join(sentences), top.header.number, top.header.text))
    elif sentences:
        remarks.insert(0, remark(" ".join(sentences)))
    return remarks


def listed(items: list[str]) -> str:
    """``A``, ``A and B``, or ``A, B and C``."""
    if len(items) > MAX_LISTED:
        items = [*items[: MAX_LISTED - 1], f"{len(items) - MAX_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _describe_columns(top: Top) -> list[str]:
    layout, sentences = top.layout, []
    if layout.is_our_own:
        sentences.append("Tabletop's own results are worked out again.")
    if layout.pairs is Pairs.UCI:
        sentences.append("The cards are numbers in the UCI layout.")
    if len(layout.kept) == 1:
        [kept] = layout.kept
        sentences.append(f"Column {_column(kept)} is kept as {_purpose(kept, top)}.")
    elif layout.kept:
        sentences.append(f"Columns {listed(list(map(_column, layout.kept)))} are kept as text.")
    if layout.header and not layout.pairs:
        joined = [seat.columns for seat in layout.seats if not seat.is_board]
        sentences += [f"Columns {_letters(some)} are one hand." for some in joined if some[1:]]
    if out := [seat.name for seat in layout.seats if not seat.columns]:
        sentences.append(f"No hand wins under {listed(out)}.")
    if layout.expected is not None:
        sentences.append(f"Column {column_letter(layout.expected)} is the expected answer.")
    if spacers := _spacers_among_seats(layout):
        which = f"Columns {listed(spacers)} are" if spacers[1:] else f"Column {spacers[0]} is"
        sentences.append(f"{which} empty, and so no seat.")
    if layout.keeps_label or layout.keeps_note:
        sentences.append("Words beside the cards are kept.")
    return sentences


def _spacers_among_seats(layout: Layout) -> list[str]:
    is_edge = {0} if layout.delimiter == "|" else set()
    last = max(layout.card_columns, default=0)
    return [column_letter(n) for n in layout.spacers if n < last and n not in is_edge]


def _letters(columns: tuple[int, ...]) -> str:
    letters = list(map(column_letter, columns))
    is_a_range = len(columns) == columns[-1] - columns[0] + 1 > 2
    return f"{letters[0]} to {letters[-1]}" if is_a_range else listed(letters)


def _column(kept: Kept) -> str:
    letter = column_letter(kept.column)
    return letter if kept.heading == f"column {letter}" else f"{letter} ({kept.heading})"


def _purpose(kept: Kept, top: Top) -> str:
    rows = (row.cells_by(top.layout.delimiter) for row in top.rows)
    cells = [cell.strip() for cells in rows for cell in cells[kept.column : kept.column + 1]]
    if all(map(str.isdigit, filter(None, cells))) and any(cells):
        return "a number"
    is_name = kept.column < top.layout.card_columns[0] or "name" in kept.heading.lower()
    return "a name" if is_name else "a note"
