"""The plain path: one row, the layout and the kind give hands, or the reason why not."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from poker.reading.batches import Entry
from poker.reading.layout.cells import (
    NO_VALUE,
    are_only_words,
    has_a_card_at_an_end,
    is_number,
    is_plainly_no_cards,
    may_lose_a_card,
    says_nothing,
)
from poker.reading.layout.headings import column_letter
from poker.reading.layout.roles import FirstWord, Kept, Layout, Pairs, Seat
from poker.reading.notation import uci
from poker.reading.notation.groups import EMPTY_SEAT
from poker.reading.notation.labels import LONGEST_LABEL, Part
from poker.reading.notation.lines import (
    cut_off_answer,
    naming_another_kind,
    parse_line,
    without_remarks,
)
from poker.reading.notation.runs import count_cards, failed_card, refuse_other_words, spellings_for
from poker.reading.notation.seats import read_seats, split_seats
from poker.reading.rows import split_cells
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from poker.rules.notation.mistakes import explain, misspelt_card
from poker.rules.notation.spelling import (
    CARD_CODES,
    SUIT_FIRST_CODES,
    join_spaced_cards,
    spell_card,
    split_words,
    tidy,
)
from tabletop.core.escaping import for_terminal, from_spreadsheet


def read_line(text: str, layout: Layout) -> Entry:
    """A row that has the layout's shape is held to it. Any other is read alone."""
    if not layout.delimiter:
        return _read_alone(text, layout)
    row, expected = (text, "") if layout.header else cut_off_answer(text)
    cells = split_cells(row, layout.delimiter)
    if len(cells) == layout.width and not any(
        runs_on(cells[k.column], k, layout) for k in layout.kept
    ):
        entry = read_cells(cells, layout)
    elif len(cells) == 1 or len(cells) <= min(layout.card_columns):
        return _read_alone(text, layout)
    elif layout.header:
        return _read_uneven_row(text, cells, layout)
    else:
        entry = _read_both_ways(text, cells, layout)
    return entry._replace(deal=entry.deal._replace(expected=expected)) if expected else entry


def read_cells(cells: Sequence[str], layout: Layout) -> Entry:
    """A row that has a cell for each of the layout's columns."""
    if layout.is_guarded:
        cells = list(map(from_spreadsheet, cells))
    _refuse_stray_hands(cells, layout)
    deal = read_cards([cells[column] for column in layout.card_columns], layout)
    if layout.expected is not None and (expected := cells[layout.expected].strip()):
        is_class = layout.pairs is Pairs.UCI
        deal = deal._replace(expected=uci.name_class(expected) if is_class else expected)
    names = tuple(
        seat.name if seat.name_column is None else as_a_name(cells[seat.name_column])
        for seat in layout.players
    )
    kept = [cells[kept.column].strip() for kept in layout.kept]
    return _entry(deal, layout, kept, names if any(names) else ())


def read_cards(cells: Sequence[str], layout: Layout) -> Deal:
    """The deal in the cells of the layout's card columns."""
    if layout.pairs:
        spell = uci.spell_card if layout.pairs is Pairs.UCI else spell_card
        pairs = zip(cells[1::2], cells[::2], strict=True)
        cells = [spell(rank, suit) for rank, suit in pairs if rank.strip() or suit.strip()]
        refuse_other_words(",".join(cells))
        return parse_line(" ".join(cells), layout.kind)
    if len(layout.seats) > 1:
        return naming_another_kind(
            partial(_read_seats, cells, layout), layout.kind, " ".join(cells)
        )
    if not layout.kind.variant.has_players:
        cells = ["" if cell.strip().lower() in NO_VALUE else cell for cell in cells]
        if may_lose_a_card(layout.kind):
            columns = zip(layout.card_columns, cells, strict=True)
            strict = [cell for column, cell in columns if column in layout.only_cards]
            refuse_other_words(without_remarks(",".join(strict)))
    if not "".join(cells).strip():
        raise InvalidHand("its hand is empty")
    return parse_line(",".join(cells), layout.kind)


def as_a_name(cell: str) -> str:
    return for_terminal(cell.strip())[:LONGEST_LABEL]


def holds_a_hand(cell: str, kind: Kind) -> bool:
    return count_cards(join_spaced_cards(tidy(cell))) >= kind.variant.hand_sizes[0]


def runs_on(cell: str, kept: Kept, layout: Layout) -> bool:
    """With no header, whether a kept cell may hold one more card of the hand beside it."""
    if layout.header or not (layout.delimiter and may_lose_a_card(layout.kind)):
        return False
    if kept.column == layout.card_columns[0] - 1 and not cell.strip().isalnum():
        return count_cards(cell) > 0  # One word here is a name or an id, even if it is JD.
    return kept.column == layout.card_columns[-1] + 1 and has_a_card_at_an_end(cell)


def _entry(deal: Deal, layout: Layout, kept: list[str], names: tuple[str, ...] = ()) -> Entry:
    notes = [deal.before] * layout.keeps_label + [deal.after] * layout.keeps_note
    return Entry(layout.kind, deal, (*kept, *notes), names)


def _read_alone(text: str, layout: Layout) -> Entry:
    is_reordered = layout.pairs is Pairs.UCI and layout.card_columns != tuple(range(uci.NUMBERS))
    if is_reordered and not count_cards(text):
        raise InvalidHand(f"its cells do not match the file's {layout.width} columns")
    first, rest = _split_first_word(text, layout)
    deal = parse_line(rest, layout.kind)
    if first:
        deal = deal._replace(before=f"{first} {deal.before}".strip())
    return _entry(deal, layout, [""] * len(layout.kept))


def _split_first_word(text: str, layout: Layout) -> tuple[str, str]:
    """Where most lines begin with a number or a name, so do ``10 …`` and ``Al …``."""
    first, _, rest = text.strip().partition(" ")
    if layout.first_word is FirstWord.NUMBER and is_number(first):
        return first, rest
    if layout.first_word is FirstWord.NAME and first.isalpha() and first.lower() != "joker":
        if not count_cards(first) and not misspelt_card(split_words(text)[:3]):
            return (first, rest) if first.istitle() and len(first) <= 3 else ("", text)
        if first in CARD_CODES and _fits(rest, layout.kind):
            raise InvalidHand(f'"{first}" may be a name or a card: put a colon after a name')
    return "", text


def _fits(text: str, kind: Kind) -> bool:
    return count_cards(without_remarks(text)) in kind.variant.hand_sizes


def _read_uneven_row(text: str, cells: list[str], layout: Layout) -> Entry:
    """Under a header, a short row lacks only its last cells. A long one may have shifted."""
    if len(cells) < layout.width and not layout.pairs:
        return _read_padded(cells, layout)
    extra, first = cells[layout.width :], cells[min(layout.card_columns)]
    is_in_place = says_nothing(first) or count_cards(first) or first.strip() in SUIT_FIRST_CODES
    if extra and are_only_words(extra) and (is_in_place or not "".join(extra).strip()):
        return _with_note(read_cells(cells[: layout.width], layout), extra, layout)
    if len(cells) > max(layout.card_columns) and not extra:
        return _read_padded(cells, layout)
    if len(layout.seats) > 1:
        raise InvalidHand(f"{len(cells)} cells, but the header has {layout.width}")
    return _read_alone(text, layout)


def _read_padded(cells: list[str], layout: Layout) -> Entry:
    return read_cells(cells + [""] * (layout.width - len(cells)), layout)


def _with_note(entry: Entry, cells: list[str], layout: Layout) -> Entry:
    note = ",".join([entry.deal.after, *cells]).strip(" ,")
    kept = list(entry.kept[: len(layout.kept)])
    return _entry(entry.deal._replace(after=note), layout, kept, entry.names)


def _read_both_ways(text: str, cells: list[str], layout: Layout) -> Entry:
    """With no header, a row of another length may follow the columns or not."""
    try:
        held = None if layout.pairs else _read_stretched(cells, layout)
    except InvalidHand:
        held = None
    try:
        alone = _read_alone(text, layout)
    except InvalidHand:
        if held is None:
            raise
        # A cell that was kept may have been a card that has shifted.
        if all(map(is_plainly_no_cards, filter(None, _kept_after_cards(held, layout)))):
            return held
        raise
    if held is None or _cards(held) == _cards(alone):
        return held or alone
    for kept, cell in zip(layout.kept, held.kept, strict=False):
        if kept.column < layout.card_columns[0] and count_cards(cell):
            raise InvalidHand(f'"{cell:.24}" may be a name or a card: add a header to say which')
    return alone


def _read_stretched(cells: list[str], layout: Layout) -> Entry:
    """The row, padded to the layout's width, or with the layout's last seat repeated to fit it."""
    last, extra = layout.seats[-1], range(layout.width, len(cells))
    if extra and len(layout.seats) > 1 and not are_only_words(cells[layout.width :]):
        size = len(last.columns)
        more = [Seat(tuple(extra[start : start + size])) for start in range(0, len(extra), size)]
        layout = replace(layout, seats=(*layout.seats, *more))
    elif extra and len(layout.seats) == 1:
        layout = replace(layout, seats=(Seat((*last.columns, *extra)),))
    elif extra:
        return _with_note(read_cells(cells, layout), cells[layout.width :], layout)
    return _read_padded(cells, layout)


def _kept_after_cards(entry: Entry, layout: Layout) -> list[str]:
    cells = zip(layout.kept, entry.kept, strict=False)
    return [cell for kept, cell in cells if kept.column > layout.card_columns[0]]


def _cards(entry: Entry) -> list[int]:
    return sorted(entry.deal.board + b"".join(entry.deal.hands))


def _read_seats(cells: Sequence[str], layout: Layout, kind: Kind) -> Deal:
    if not kind.variant.has_players:
        return parse_line(",".join(cells), kind)
    parts: list[Part] = []
    remaining, expected = iter(cells), ""
    for seat in layout.seats:
        own = [next(remaining) for _ in seat.columns]
        text, answer = cut_off_answer(" ".join(own))
        expected = expected or answer
        cells_alone = [cut_off_answer(cell)[0] for cell in own]
        label = "board" if seat.is_board else seat.label
        if all(not cell.strip() or EMPTY_SEAT.fullmatch(cell) for cell in cells_alone):
            parts.append(Part("-", label))
            continue
        first, *others = split_seats(join_spaced_cards(tidy(without_remarks(text))))
        parts += [first._replace(label=label if seat.is_board else first.label or label), *others]
        _refuse_words_in_seat(parts[-1 - len(others) :], seat)
    # Beside a board, a single column may hold all the hands.
    is_marked_off = len(layout.seats) > 2 or not kind.variant.has_board
    deal = read_seats(parts, kind, {}, is_marked_off=is_marked_off)
    return deal._replace(expected=expected)


def _refuse_words_in_seat(parts: list[Part], seat: Seat) -> None:
    for part in parts:
        words = split_words(part.text)
        if spellings_for(words).keys().isdisjoint(words) and not EMPTY_SEAT.fullmatch(part.text):
            if not SUIT_FIRST_CODES.keys().isdisjoint(words):
                continue
            if word := failed_card(part.text):
                raise InvalidHand(explain(word))
            whose = seat.name or f"column {column_letter(seat.columns[0])}"
            raise InvalidHand(f'"{part.text.strip():.24}" under {whose} is no hand, - or fold')


def _refuse_stray_hands(cells: Sequence[str], layout: Layout) -> None:
    for kept in layout.kept:
        if kept.by_contents and holds_a_hand(cells[kept.column], layout.kind):
            raise InvalidHand(f"{kept.heading} holds a hand, but is kept as text and not scored")
    for column in layout.spacers:
        cell = cells[column].strip()
        if cell and not EMPTY_SEAT.fullmatch(cell) and not is_plainly_no_cards(cell):
            letter = column_letter(column)
            raise InvalidHand(f"column {letter} is empty in the first rows, so it is no seat")
