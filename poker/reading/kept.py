"""The cells of a table that hold no cards: kept text, players' names and expected answers."""

from functools import cache, partial

import numpy as np

from poker.reading import uci
from poker.reading.batches import Arrays, Texts, array_of
from poker.reading.guard import tries_at_cards
from poker.reading.layout import Layout
from poker.reading.layout.columns import Column, Role
from poker.reading.parts import Columns
from poker.reading.phrases import cards_in
from poker.reading.seats import LONGEST_LABEL
from poker.reading.shapes import Places
from poker.reading.slips import slips
from poker.reading.tokens import FOLD, tokenize
from poker.rules.kinds import Kind
from tabletop.core.escaping import for_terminal, from_spreadsheet


def doubt_about(layout: Layout, column: Column, cell: str) -> str | None:
    """Why a cell that is no seat might still change the answer."""
    cell, sizes = cell.strip(), layout.kind.variant.hand_sizes
    cards = cards_in(tokens := tokenize(cell))
    if column.role is Role.SPACER and (cards or tries_at_cards(tokens)):
        return f"{column.title} is empty in the first rows, so it is no seat"
    if layout.players[1:] and [token.type for token in tokens] == [FOLD]:
        return f'"{cell}" under {column.title} may say that a hand is out: write - in its place'
    if column.role is not Role.TEXT:
        return None
    if cards >= sizes[0] or (not cell.isalpha() and not slips(cell).isdisjoint(sizes)):
        return f"{column.title} holds a hand, but is kept as text and not scored"
    # One word is a name or an id, even if it is JD, unless it might be the hand running on.
    is_apart = bool(layout.header) or column.place < min(layout.card_columns)
    is_at_an_end = cards and (tokens[0].codes or tokens[-1].codes)
    if layout.kind is Kind.BEST and is_at_an_end and not (is_apart and cards == 1 == len(tokens)):
        return f"{column.title} holds cards that may be part of the hand: head it cards, or note"
    return None


def with_other_cells(arrays: Arrays, columns: Columns, layout: Layout) -> Arrays:
    """The hands of some rows, whose ``lines`` are their places in the columns, and the rest."""
    places: Places = arrays["lines"]
    count, seats, _ = arrays["hands"].shape
    blank = np.broadcast_to(np.array("", object), count)

    def cells(place: int) -> Texts:
        texts = map(str.strip, columns[place])
        texts = map(from_spreadsheet, texts) if layout.is_our_csv else texts
        return np.array(list(texts), object)[places]

    words = {"label": arrays.pop("before", blank), "note": arrays.pop("after", blank)}
    if kept := [*(cells(c.place) for c in layout.kept), *(words[w] for w in layout.kept_words)]:
        arrays["kept"] = np.stack(kept, axis=1)
    if layout.answers:
        given = cells(layout.answers.place)
        given = np.array(list(map(uci.name_class, given)), object) if layout.is_uci else given
        arrays["expected"] = np.where(given != "", given, arrays.get("expected", blank))
    if layout.name_columns and count:
        rows = zip(*map(cells, layout.name_columns), strict=True)
        names, beside = zip(*map(cache(partial(_names_in, layout)), rows), strict=True)
        arrays |= array_of("names", names, seats) | array_of("beside", beside, seats)
    return arrays


def _names_in(layout: Layout, cells: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """From the cells of the name columns: the seats' names, or those that stood beside them."""
    own = [name.replace(r"\|", "|") for name in cells[0].split(" | ")] if layout.is_our_own else ()
    names = tuple(for_terminal(name.strip())[:LONGEST_LABEL] for name in own or cells)
    # Our own winners go by the names of headings, but not by those that stood beside the cards.
    return ((), names) if own and cells[1].lstrip('["').startswith("Player ") else (names, ())
