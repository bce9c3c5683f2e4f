"""Settles a file's layout from its first rows: its title, its header and its columns."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from poker.reading.layout import headings
from poker.reading.layout.cells import (
    MAX_COLUMNS,
    are_only_words,
    counts_up,
    holds_no_cards,
    is_number,
    is_try_at_a_hand,
)
from poker.reading.layout.columns import Column, lay_out, lay_out_uci
from poker.reading.layout.roles import FirstWord, Layout
from poker.reading.notation import uci
from poker.reading.notation.labels import LABEL_END
from poker.reading.notation.lines import cut_off_answer
from poker.reading.notation.runs import count_cards
from poker.reading.rows import COMMENT, is_nothing, split_cells
from poker.rules.kinds import Kind
from poker.rules.notation.spelling import join_spaced_cards, tidy

SAMPLE_ROWS = 100
# After this many lines without a hand, further text is invalid and no longer a title.
MAX_TITLES = 30
# Where rows have several of these, the rarer is the one that parts their cells.
DELIMITERS = "\t;|,"


class Line(NamedTuple):
    number: int
    text: str


class Top(NamedTuple):
    """A file's layout, and the lines that were set aside on the way to its first row."""

    layout: Layout
    titles: list[Line]
    header: Line | None
    rows: list[Line]


@lru_cache(maxsize=1024)
def says_something(line: str) -> bool:
    """Whether a line counts as a row. A header may call its first column ``#``."""
    is_hash_column = line.lstrip('"')[:1] == "#" and line.replace('"', "")[1:2] in set(",;\t")
    return not is_nothing(line) and (is_hash_column or not COMMENT.match(line))


def settle(lines: list[Line], kind: Kind, delimiters: str = DELIMITERS) -> Top:
    """``lines`` are the first that say something."""
    count = 0
    for line in lines[:MAX_TITLES]:
        if is_try_at_a_hand(line.text, kind):
            break
        count += 1
        if headings.suit_and_rank_columns(_plain_headings(line.text)):
            break
    # The header has the most to say. Where two lines say as much, it is the later.
    for place in sorted(range(count), key=lambda n: (_weight(lines[n].text), n), reverse=True)[:3]:
        header, rows = lines[place], lines[count : count + SAMPLE_ROWS]
        if layout := _under_a_header(header.text, [row.text for row in rows], kind, delimiters):
            return Top(layout, lines[:place], header, lines[place + 1 :])
    texts = [row.text for row in lines[count : count + SAMPLE_ROWS]]
    return Top(_without_a_header(texts, kind, delimiters), lines[:count], None, lines[count:])


def _delimiter_of(header: str, delimiters: str = DELIMITERS) -> str:
    return max(delimiters, key=lambda delimiter: len(split_cells(header, delimiter)))


def _plain_headings(header: str) -> list[str]:
    return list(map(headings.plain, split_cells(header, _delimiter_of(header))[:MAX_COLUMNS]))


def _weight(header: str) -> tuple[int, int]:
    plain = _plain_headings(header)
    return sum(map(headings.says_something, plain)), sum(map(bool, plain))


def _under_a_header(header: str, texts: list[str], kind: Kind, delimiters: str) -> Layout | None:
    delimiter = _delimiter_of(header, delimiters)
    names = [" ".join(cell.split()) for cell in split_cells(header, delimiter)]
    if sum(map(bool, names)) < 2 or len(names) > MAX_COLUMNS:
        return None
    rows = [cells for text in texts if len(cells := split_cells(text, delimiter)) > 1]
    rows_within = [cells for cells in rows if are_only_words(cells[len(names) :])]
    has_pairs = headings.suit_and_rank_columns(list(map(headings.plain, names)))
    if not has_pairs and (not rows or 2 * len(rows_within) < len(rows)):
        return None
    columns = [Column(name, _cells_at(rows_within or rows, n)) for n, name in enumerate(names)]
    return lay_out(Layout(kind, delimiter, len(names), header), columns)


def _without_a_header(texts: list[str], kind: Kind, delimiters: str) -> Layout:
    texts = [cut_off_answer(text)[0] for text in texts]
    has_players = kind.variant.has_players
    is_labelled = has_players and _most([bool(LABEL_END.search(text)) for text in texts])
    is_spaced = _most([join_spaced_cards(line) != line for line in map(tidy, texts)])
    if is_labelled or is_spaced:
        return Layout(kind)
    for delimiter in delimiters.replace("|", "") if has_players else delimiters:
        rows = [split_cells(text, delimiter) for text in texts]
        if _most([sum(map(bool, map(str.strip, cells))) > 1 for cells in rows]):
            rows = [cells for cells in rows if 1 < len(cells) <= MAX_COLUMNS]
            return (rows and _in_columns(Layout(kind, delimiter), rows, texts)) or Layout(kind)
    return without_columns(texts, kind)


def without_columns(texts: list[str], kind: Kind) -> Layout:
    """The layout under which each line is read alone."""
    if kind.variant.has_players:
        return Layout(kind)
    return Layout(kind, first_word=_first_word(texts, kind))


def _in_columns(base: Layout, rows: list[list[str]], texts: list[str]) -> Layout | None:
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width))
    usual = [cells for cells in rows if len(cells) == width]
    columns = [Column("", _cells_at(usual, index)) for index in range(width)]
    base = replace(base, width=width)
    if _most([not count_cards(text) and uci.is_row(text) for text in texts]):
        return lay_out_uci(base, columns)
    # Rows of every length agree on the columns that come before their cards.
    for index in range(width):
        if not holds_no_cards(cells := _cells_at(rows, index), base.kind):
            break
        columns[index] = Column("", cells)
    layout = lay_out(base, columns)
    # One row is too little to show that words beside its cards are a column of their own.
    return None if layout and layout.kept and len(rows) == 1 else layout


def _first_word(texts: list[str], kind: Kind) -> FirstWord:
    words = [word.rstrip(".):") for text in texts for word in text.split()[:1]]
    if len(words) < 2 or not holds_no_cards(words, kind):
        return FirstWord.ANYTHING
    if counts_up(words) or _most(list(map(is_number, words))):
        return FirstWord.NUMBER
    return FirstWord.NAME if _most(list(map(str.isalpha, words))) else FirstWord.ANYTHING


def _cells_at(rows: list[list[str]], index: int) -> list[str]:
    return [cells[index] for cells in rows if index < len(cells)]


def _most(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)
