"""Settles a file's layout from its first rows: its title, its header and its columns."""

from collections.abc import Callable, Iterator
from itertools import chain, takewhile

from poker.reading import phrases, uci
from poker.reading.guard import tries_at_cards
from poker.reading.layout import Column, Layout, headings, most
from poker.reading.layout.roles import lay_out
from poker.reading.parts import Row
from poker.reading.phrases import cards_in, count_cards, has_no_value, places_of, words_of
from poker.reading.slips import misspelt_card
from poker.reading.tokens import COLON, TEXT, cut_off_answer, tokenize
from poker.rules.kinds import Kind
from poker.rules.notation.mistakes import JOKER
from poker.rules.notation.spelling import split_words

SAMPLE_ROWS = 100
# After this many lines without a hand, further text is invalid and no longer a title.
MAX_TITLES = 30
TOP_ROWS = MAX_TITLES + SAMPLE_ROWS
MAX_COLUMNS = 300
# Where rows have several of these, the rarer is the one that parts their cells.
DELIMITERS = "\t;|,"
# Among a line's words: a name, a number and a name, or a name after the cards.
PLACES_OF_NAMES = (0, 1, -1)


def settle(rows: list[Row], kind: Kind) -> Layout:
    """``rows`` are the first that say something."""
    titles = list(takewhile(lambda row: not tries_at_a_hand(row, kind), rows[:MAX_TITLES]))
    sample = rows[len(titles) :][:SAMPLE_ROWS]
    # Of the lines before the hands, the header has the most headings. Of two, it is the later.
    for header in sorted(titles, key=_weight)[::-1][:3]:
        if layout := _under_a_header(header, sample, kind):
            layout.top = {row.number: row for row in titles if row.number <= header.number}
            return layout
    layout = _without_a_header(sample, kind) or Layout(kind)
    layout.top = {row.number: row for row in titles}
    if not layout.seats[1:]:
        layout.named_places = list(_named_places(sample, layout))
    return layout


def says_something(row: Row) -> bool:
    """A header may call its first column ``#``, and be no comment."""
    return not row.is_silent or row.text.replace('"', "").startswith(("#,", "#;", "#\t"))


def tries_at_a_hand(row: Row, kind: Kind) -> bool:
    """Whether a row is a hand, even a mistyped one, and so no title or header."""
    tokens = tokenize(cut_off_answer(row.text)[0].replace('":', '"'))  # Quotes hide no cards.
    words = [word.lower() for word in split_words(phrases.spell(tokens))]
    if not count_cards(tokens) and headings.are_numbered(words):
        return False
    if uci.numbers_in(row.text) or phrases.is_empty_seat(tokens):
        return True
    cards = count_cards(phrases.with_cards_settled(tokens))
    if kind.variant.has_players and "".join(words).isalpha() and len(words) > max(cards, 1):
        # Players' names head the seats, and some are called Al or JD.
        return cards > 2 or bool(misspelt_card(words))
    return bool(cards or tries_at_cards(tokens))


def _delimiter_of(header: Row) -> str:
    return max(DELIMITERS, key=lambda delimiter: len(header.cells_by(delimiter)))


def _weight(row: Row) -> tuple[int, int]:
    plain = list(map(headings.plain, row.cells_by(_delimiter_of(row))[:MAX_COLUMNS]))
    return sum(map(headings.is_known, plain)), sum(map(bool, plain))


def _under_a_header(header: Row, sample: list[Row], kind: Kind) -> Layout | None:
    names = header.headings_by(delimiter := _delimiter_of(header))
    rows = [cells for row in sample if len(cells := row.cells_by(delimiter)) > 1]
    within = [cells for cells in rows if not cards_in(tokenize(",".join(cells[len(names) :])))]
    fits = within and 2 * len(within) >= len(rows) and sum(map(bool, names)) > 1
    return _lay_out(kind, delimiter, names, within) if fits else None


def _without_a_header(sample: list[Row], kind: Kind) -> Layout | None:
    """Columns, if most rows have a delimiter. Bars and labels part hands, not columns."""
    sample = [row.without_answer()[0] for row in sample]
    if not kind.variant.has_players:
        delimiters = f"{DELIMITERS} " if all(uci.numbers_in(r.text) for r in sample) else DELIMITERS
    elif most(places_of(COLON, tokenize(row.text)) for row in sample):
        return None
    else:
        delimiters = DELIMITERS.replace("|", "")
    for delimiter in delimiters:
        rows = [row.cells_by(delimiter) for row in sample]
        if most(sum(bool(cell.strip()) for cell in cells) > 1 for cells in rows):
            break
    else:
        return None
    widths = sorted((len(cells) for cells in rows if len(cells) > 1), reverse=True)
    width = max(widths, key=widths.count)
    layout = _lay_out(kind, delimiter, [""] * width, [r for r in rows if len(r) == width])
    if not layout or layout.pairs:
        return layout
    cells = [tokenize(cell) for column in layout.columns for cell in column.cells]
    # Columns that are only one hand's cards say no more than plain lines do.
    is_a_table = layout.kept or layout.seats[1:] or any(map(has_no_value, cells))
    # One row is too little to show that words beside its cards are a column of their own.
    is_sure = any(map(cards_in, cells)) and not (layout.kept and len(rows) == 1)
    return layout if is_a_table and is_sure else None


def _lay_out(kind: Kind, delimiter: str, names: list[str], rows: list[list[str]]) -> Layout | None:
    columns = (
        Column(place, name, [cells[place].strip() for cells in rows if place < len(cells)])
        for place, name in enumerate(names)
    )
    return lay_out(kind, delimiter, list(columns)) if len(names) <= MAX_COLUMNS else None


def _named_places(sample: list[Row], layout: Layout) -> Iterator[tuple[int, Callable[[str], bool]]]:
    """Each place at which most lines have their various names or numbers, and how to know one."""
    kept = {column.place for column in layout.kept}
    rows = (enumerate(row.cells_by(layout.delimiter)) for row in sample)
    cells = ([tokenize(cell) for place, cell in row if place not in kept] for row in rows)
    lines = [words_of([*chain(*row)]) for row in cells]
    for place in PLACES_OF_NAMES:
        words = [line[place].text for line in lines if line[1:] and line[place].type is TEXT]
        for is_one in str.isdigit, _is_a_name:
            alike = list(filter(is_one, words))
            if 2 * len(alike) > len(lines) and len(set(alike)) > 1:
                yield place, is_one


def _is_a_name(word: str) -> bool:
    return word.isalpha() and word.istitle() and not JOKER.fullmatch(word)
