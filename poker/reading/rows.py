"""The plain path: one row and the layout give its hands, or the reason why not."""

from collections.abc import Iterable, Sequence
from itertools import chain

from poker.reading import phrases, uci
from poker.reading.guard import only_cards, tries_at_cards
from poker.reading.kept import doubt_about
from poker.reading.layout import Layout, Pairs
from poker.reading.layout.columns import Role
from poker.reading.layout.seating import Seat
from poker.reading.lines import read_line
from poker.reading.parts import Row
from poker.reading.phrases import cards_in, count_cards, has_no_value, is_a_name, spell, words_of
from poker.reading.slips import slips
from poker.reading.tokens import ANSWER, HASH, MARKS, NAME, TEXT, Token, Tokens, tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal, WrongCount
from poker.rules.notation.mistakes import explain
from poker.rules.notation.spelling import spell_card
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
    each = list(map(tokenize, map(from_spreadsheet, cells) if layout.is_guarded else cells))
    if layout.pairs:
        return _deal(_joined(map(only_cards, each)), layout)
    tokens = dict(zip(layout.card_columns, each, strict=True))
    answers = [cell.pop() for cell in each if cell and cell[-1].type is ANSWER][:1]
    if len(layout.seats) == 1:
        hands = _with_names_marked(_one_seat(tokens, layout), layout)
        return _deal([*hands, *more, *answers], layout)
    seats, comments = zip(*(_seat(tokens, seat, layout) for seat in layout.seats), strict=True)
    last = max((place for place, seat in enumerate(seats) if seat[-1] is not NO_HAND), default=0)
    stretches = [*seats[: last + 1], *filter(None, [more])]
    hands = [token for stretch in stretches for token in (NEXT_SEAT, *stretch)][1:]
    # Beside a board, a single column may hold all the hands.
    is_marked_off = len(seats) > 2 or not layout.kind.variant.has_board
    deal = _deal([*hands, *chain(*comments), *answers], layout, is_marked_off=is_marked_off)
    names = tuple(seat.name for seat in layout.players[: len(deal.hands)])
    return deal._replace(names=names) if any(names) else deal


def _is_in_place(cells: list[str], layout: Layout) -> bool:
    """Whether a row only lacks its last cells, or has more after them. If not, some have moved."""
    start, end = min(layout.card_columns), max(layout.card_columns) + 1
    if len(cells) < layout.width:
        ends_in_seats = len(layout.seats) > 1 and end == layout.width
        return len(cells) >= end if layout.pairs else bool(layout.header) or ends_in_seats
    if not "".join(cells[layout.width :]).strip():
        return True
    first, sizes = tokenize(cells[start]), layout.kind.variant.hand_sizes
    starts_rightly = not first or has_no_value(first) or cards_in(first)
    may_be_hands = (cards_in(tokenize(c)) or slips(c.strip()) & {*sizes} for c in cells[end:])
    return bool(layout.header and starts_rightly) and not any(may_be_hands)


def _read_cells(cells: list[str], layout: Layout) -> Deal:
    cards = [cells[place] for place in layout.card_columns]
    if layout.pairs:
        card_of = uci.spell_card if layout.pairs is Pairs.UCI else spell_card
        pairs = zip(map(str.strip, cards[1::2]), map(str.strip, cards[::2]), strict=True)
        cards = [card_of(*pair) for pair in pairs if any(pair)]
    deal = read_cards(cards, layout, _joined(map(tokenize, cells[layout.width :])))
    for column in layout.doubtful:
        if doubt := doubt_about(layout, column, cells[column.place]):
            raise InvalidHand(doubt)
    return deal


def _read_shifted_cells(cells: list[str], layout: Layout) -> tuple[Deal, list[str]]:
    """Only the cells before the cards are taken on trust."""
    start, tokens = min(layout.card_columns), list(map(tokenize, cells))
    is_usual_uci = layout.pairs is Pairs.UCI and layout.card_columns == tuple(range(uci.NUMBERS))
    if layout.pairs and not (is_usual_uci or any(map(count_cards, tokens))):
        raise InvalidHand(f"its cells do not match the file's {layout.width} columns")
    if layout.header and len(layout.seats) > 1:
        raise InvalidHand(f"{len(cells)} cells, but the header has {layout.width}")
    if initials := next(filter(count_cards, tokens[:start]), None):
        _refuse_initials(initials[0], _joined(tokens[start:]), layout)
        start = 0
    if layout.spacers or len(layout.seats) == len(layout.card_columns) > 1:
        tokens = [cell or [NEXT_SEAT if layout.spacers else NO_HAND] for cell in tokens]
    line = _with_names_marked(_joined(tokens[start:], layout.delimiter), layout)
    return _deal(line, layout), cells[:start]


def _one_seat(columns: dict[int, list[Token]], layout: Layout) -> list[Token]:
    """All the row's cards, in one column or in several."""
    if not layout.kind.variant.has_players:
        columns = {n: tokens for n, tokens in columns.items() if not has_no_value(tokens)}
    for place, tokens in columns.items():
        if layout.kind is Kind.BEST and layout.columns[place].role is Role.ONLY_CARDS:
            only_cards(tokens)
    if not any(columns.values()):
        raise InvalidHand("its hand is empty")
    return _joined(columns.values(), layout.delimiter)


def _seat(columns: dict[int, list[Token]], seat: Seat, layout: Layout) -> tuple[Tokens, Tokens]:
    """A seat's label and cards, and any comment. Unlike a line's end, it is never a mere note."""
    own = [columns[place] for place in seat.columns]
    tokens, comment = phrases.split_comment(_joined(own, gap=" "))
    label = "board" if seat.is_board else seat.label
    labelled = tokenize(f" {label}:") if label and not phrases.has_a_label(tokens) else []
    if all(not cell or phrases.is_empty_seat(cell) for cell in own):
        return [*labelled, NO_HAND], ()
    # After another seat's cards, a # before these would make the rest of the row a comment.
    hides_the_rest = seat is not layout.seats[0] and any(token.type is HASH for token in tokens)
    if hides_the_rest or not (phrases.has_a_label(tokens) or cards_in(tokens)):
        whose = seat.name or f"column {layout.columns[seat.columns[0]].letter}"
        is_no_hand = f'"{spell(tokens).strip():.24}" under {whose} is no hand, - or fold'
        raise InvalidHand(explain(word) if (word := tries_at_cards(tokens)) else is_no_hand)
    return [*labelled, tokens[0]._replace(gap=" "), *tokens[1:]], comment


def _joined(cells: Iterable[Tokens], gap: str = ",") -> list[Token]:
    tokens: list[Token] = []
    for cell in filter(None, cells):
        tokens += [cell[0]._replace(gap=gap + cell[0].gap) if tokens else cell[0], *cell[1:]]
    return tokens


def _with_names_marked(tokens: list[Token], layout: Layout) -> Tokens:
    """Where most lines have a name or a number, so does this one, even if it is Al or 10."""
    before_comment = phrases.split_comment(tokens)[0] if layout.named_places else ()
    words = [place for place, token in enumerate(before_comment) if token.type not in MARKS]
    for place, is_like_them in layout.named_places if words[1:] else ():
        word = tokens[words[place]]
        if word.type is TEXT and is_like_them(word.text):
            tokens[words[place]] = word._replace(type=NAME)
        elif (place, is_like_them, len(word.codes)) == (0, is_a_name, 1) and word.text.isalpha():
            _refuse_initials(word, tokens[words[0] + 1 :], layout)
    return tokens


def _refuse_initials(word: Token, rest: Tokens, layout: Layout) -> None:
    variant = layout.kind.variant
    fits_without = count_cards(words_of(rest)) in variant.hand_sizes
    if fits_without and not (variant.has_players or phrases.has_a_label(rest)):
        raise InvalidHand(f'"{word.text}" may be a name or a card: put a colon after a name')


def _deal(tokens: Tokens, layout: Layout, *, is_marked_off: bool = False) -> Deal:
    try:
        deal = read_line(tokens, layout.kind, is_marked_off=is_marked_off)
    except WrongCount as error:
        # What Tabletop writes of a history has a label on every hand, and may hold both games.
        is_answered = layout.is_our_own or any(token.type is ANSWER for token in tokens)
        if not (is_answered and layout.kind.variant.has_board and error.fits):
            raise
        deal = read_line(tokens, error.fits, is_marked_off=is_marked_off)
        if not (deal.board and deal.labels and all(deal.labels)):
            raise
    is_late = any(words not in layout.kept_words for words in deal.words) and not deal.beside
    return deal._replace(left_out=deal.left_out or LATE_WORDS) if is_late else deal
