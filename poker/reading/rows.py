"""The plain path: one row and the layout give its hands, or the reason why not."""

from collections.abc import Iterable, Sequence

from poker.reading import phrases, uci
from poker.reading.guard import only_cards, tries_at_cards
from poker.reading.kept import doubt_about
from poker.reading.layout import Layout
from poker.reading.layout.columns import Role
from poker.reading.layout.seating import Seat
from poker.reading.lines import read_line
from poker.reading.parts import Row
from poker.reading.phrases import cards_in, count_cards, has_no_value, places_of, spell, words_of
from poker.reading.slips import slips
from poker.reading.tokens import ANSWER, COLON, HASH, MARKS, NAME, TEXT, Token, Tokens, tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal, WrongCount
from poker.rules.notation.mistakes import explain
from tabletop.core.escaping import from_spreadsheet

NEXT_SEAT, NO_HAND = tokenize("| n/a")
LATE_WORDS = "Words beside the cards, as on line {:,}, are not kept: the first rows have none."


def read_row(row: Row, layout: Layout) -> tuple[Deal, list[str]]:
    """The deal, and the row's cells as far as they are known to be in their columns.

    A row that has the layout's shape is held to it. Any other is read as a line.
    """
    if not layout.seats:
        return _deal(_with_names_marked(tokenize(row.text), layout), layout), []
    row, expected = (row, "") if layout.header else row.without_answer()
    cells = row.cells_by(layout.delimiter)
    if len(cells) == 1 < layout.width or len(cells) <= min(layout.card_columns):
        deal, cells = _deal(tokenize(row.text), layout), []
    elif _is_in_place(cells, layout):
        deal = _read_cells(cells + [""] * (layout.width - len(cells)), layout)
    else:
        deal, cells = _read_shifted_cells(cells, layout)
    return deal._replace(expected=expected or deal.expected), cells


def read_cards(cells: Sequence[str], layout: Layout, more: Tokens = ()) -> Deal:
    """The hands in a row's cells of cards. ``more`` is text that must not hide any others."""
    each = list(map(tokenize, map(from_spreadsheet, cells) if layout.is_our_csv else cells))
    if layout.spell_pair:
        return _deal(_joined(map(only_cards, each)), layout)
    answers = [token for cell in each for token in cell if token.type is ANSWER][:1]
    each = [[token for token in cell if token.type is not ANSWER] for cell in each]
    columns = dict(zip(layout.card_columns, each, strict=True))
    if len(layout.seats) == 1:
        return _deal([*_one_seat(columns, layout), *more, *answers], layout)
    line: list[Token] = []
    comments: list[Token] = []
    for seat in layout.seats:
        hand, comment = _seat([columns[place] for place in seat.columns], seat, layout)
        line, comments = [*line, NEXT_SEAT, *hand], [*comments, *comment]
    line += [NEXT_SEAT, *more] if more else []
    # Beside a board, a single column may hold all the hands.
    is_marked_off = len(layout.seats) > 2 or not layout.kind.variant.has_board
    deal = _deal([*line[1:], *comments, *answers], layout, is_marked_off=is_marked_off)
    names = tuple(seat.name for seat in layout.players[: len(deal.hands)])
    return deal._replace(names=names) if any(names) else deal


def _is_in_place(cells: list[str], layout: Layout) -> bool:
    """Whether a row only lacks its last cells, or has more after them. If not, some have moved."""
    start, end = min(layout.card_columns), max(layout.card_columns) + 1
    if len(cells) < layout.width:
        ends_in_seats = len(layout.seats) > 1 and end == layout.width
        return len(cells) >= end if layout.spell_pair else bool(layout.header) or ends_in_seats
    if not "".join(cells[layout.width :]).strip():
        return True
    first, sizes = tokenize(cells[start]), {*layout.kind.variant.hand_sizes}
    has_more_cards = any(cards_in(tokenize(c)) or slips(c.strip()) & sizes for c in cells[end:])
    starts_rightly = not first or has_no_value(first) or cards_in(first)
    return bool(layout.header and starts_rightly) and not has_more_cards


def _read_cells(cells: list[str], layout: Layout) -> Deal:
    cards = [cells[place] for place in layout.card_columns]
    if layout.spell_pair:
        pairs = zip(cards[1::2], cards[::2], strict=True)
        cards = [layout.spell_pair(*pair) for pair in pairs if "".join(pair).strip()]
    deal = read_cards(cards, layout, more=_joined(map(tokenize, cells[layout.width :])))
    for column in layout.doubtful:
        if doubt := doubt_about(layout, column, cells[column.place]):
            raise InvalidHand(doubt)
    return deal


def _read_shifted_cells(cells: list[str], layout: Layout) -> tuple[Deal, list[str]]:
    """Only the cells before the cards are taken on trust."""
    start, tokens = min(layout.card_columns), list(map(tokenize, cells))
    is_usual = layout.card_columns == tuple(range(uci.NUMBERS)) or any(map(count_cards, tokens))
    if (layout.header and len(layout.seats) > 1) or (layout.spell_pair and not is_usual):
        raise InvalidHand(f"{len(cells)} cells, but the file has {layout.width} columns")
    if initials := next(filter(count_cards, tokens[:start]), None):
        _refuse_initials(initials[0], _joined(tokens[start:]), layout)
        start = 0
    if layout.spacers or len(layout.seats) == len(layout.card_columns) > 1:
        tokens = [cell or [NEXT_SEAT if layout.spacers else NO_HAND] for cell in tokens]
    line = _with_names_marked(_joined(tokens[start:], layout.delimiter), layout)
    return _deal(line, layout), cells[:start]


def _one_seat(columns: dict[int, Tokens], layout: Layout) -> Tokens:
    """All the row's cards, in one column or in several."""
    if not layout.kind.variant.has_players:
        columns = {n: tokens for n, tokens in columns.items() if not has_no_value(tokens)}
    for place, tokens in columns.items():
        if layout.kind is Kind.BEST and layout.columns[place].role is Role.ONLY_CARDS:
            only_cards(tokens)
    if not any(columns.values()):
        raise InvalidHand("its hand is empty")
    return _with_names_marked(_joined(columns.values(), layout.delimiter), layout)


def _seat(cells: list[Tokens], seat: Seat, layout: Layout) -> tuple[Tokens, Tokens]:
    """A seat's label and cards, and any comment. Unlike a line's end, it is never a mere note."""
    tokens, comment = phrases.split_comment(_joined(cells, gap=" "))
    has_a_label = places_of(COLON, tokens)
    label = tokenize(f" {seat.label}:") if seat.label and not has_a_label else ()
    if not tokens or phrases.is_empty_seat(tokens):
        return [*label, NO_HAND], ()
    # After another seat's cards, a # before these would make the rest of the row a comment.
    hides_the_rest = seat is not layout.seats[0] and places_of(HASH, tokens)
    if hides_the_rest or not (has_a_label or cards_in(tokens)):
        whose = seat.name or f"column {layout.columns[seat.columns[0]].letter}"
        is_no_hand = f'"{spell(tokens).strip():.24}" under {whose} is no hand, - or fold'
        raise InvalidHand(explain(word) if (word := tries_at_cards(tokens)) else is_no_hand)
    return [*label, tokens[0]._replace(gap=" "), *tokens[1:]], comment


def _joined(cells: Iterable[Tokens], gap: str = ",") -> list[Token]:
    tokens: list[Token] = []
    for cell in filter(None, cells):
        tokens += [cell[0]._replace(gap=gap + cell[0].gap) if tokens else cell[0], *cell[1:]]
    return tokens


def _with_names_marked(tokens: Tokens, layout: Layout) -> Tokens:
    """Where most lines have a name or a number, so does this one, even if it is Al or 10."""
    before_comment = phrases.split_comment(tokens)[0] if layout.named_places else ()
    words = [place for place, token in enumerate(before_comment) if token.type not in MARKS]
    for place, is_like_them in layout.named_places if words[1:] else ():
        word = tokens[at := words[place]]
        if word.type is TEXT and is_like_them(word.text):
            tokens = [*tokens[:at], word._replace(type=NAME), *tokens[at + 1 :]]
        elif place == 0 and len(word.codes) == 1 and is_like_them(word.text.title()):
            _refuse_initials(word, tokens[at + 1 :], layout)
    return tokens


def _refuse_initials(word: Token, rest: Tokens, layout: Layout) -> None:
    variant = layout.kind.variant
    fits_without = count_cards(words_of(rest)) in variant.hand_sizes
    if fits_without and not (variant.has_players or places_of(COLON, rest)):
        raise InvalidHand(f'"{word.text}" may be a name or a card: put a colon after a name')


def _deal(tokens: Tokens, layout: Layout, *, is_marked_off: bool = False) -> Deal:
    try:
        deal = read_line(tokens, layout.kind, is_marked_off=is_marked_off)
    except WrongCount as error:
        # What Tabletop writes of a history has a label on every hand, and may hold both games.
        is_answered = layout.is_our_own or places_of(ANSWER, tokens)
        if not (is_answered and layout.kind.variant.has_board and error.fits):
            raise
        deal = read_line(tokens, error.fits, is_marked_off=is_marked_off)
        if not (deal.board and deal.labels and all(deal.labels)):
            raise
    is_late = deal.words.keys() - layout.kept_words and not (deal.beside or deal.left_out)
    return deal._replace(left_out=LATE_WORDS) if is_late else deal
