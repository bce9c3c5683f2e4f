"""The plain path: one row and the layout give its hands, or the reason why not."""

from collections.abc import Iterable
from itertools import compress

from poker.reading import phrases, uci
from poker.reading.groups import WALL
from poker.reading.guard import only_cards, tries_at_cards
from poker.reading.layout import Column, Layout, Role
from poker.reading.lines import read_line
from poker.reading.parts import Row
from poker.reading.phrases import cards_in, count_cards, has_no_value, places_of, spell, words_of
from poker.reading.slips import slips
from poker.reading.tokens import ANSWER, COLON, FOLDED, HASH, MARKS, NAME, TEXT, Tokens, tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal, WrongCount
from poker.rules.notation.mistakes import explain
from tabletop.core.escaping import from_spreadsheet

NEXT_SEAT, NO_HAND = tokenize("|"), tokenize(" n/a")
UCI_PAIRS = [(suit, suit + 1) for suit in range(0, uci.NUMBERS, 2)]
LATE_WORDS = "Words beside the cards, as on line {:,}, are not kept: the first rows have none."


def read_row(row: Row, layout: Layout) -> tuple[Deal, list[str]]:
    """The deal, and the row's cells as far as they are known to be in their columns."""
    if not layout.seats:
        return _deal(_with_names_marked(tokenize(row.text), layout), layout), []
    row, expected = (row, "") if layout.header else row.without_answer()
    cells = row.cells_by(layout.delimiter)
    if _is_in_place(cells, layout):
        deal = _read_cells(cells + [""] * (layout.width - len(cells)), layout)
    elif _may_be_a_line(cells, layout):
        deal, cells = _read_as_a_line(row.text, cells, layout)
    else:
        raise InvalidHand(f"the file has {layout.width} columns, but this row has {len(cells)}")
    return deal._replace(expected=expected or deal.expected), cells


def _is_in_place(cells: list[str], layout: Layout) -> bool:
    """Whether a row at most lacks its last cells, or has words after them."""
    start, end = min(layout.card_columns), max(layout.card_columns) + 1
    if len(cells) < layout.width:
        if layout.pairs:
            return len(cells) >= uci.NUMBERS
        may_stop_early = layout.header or (layout.seats[1:] and end == layout.width)
        return bool(may_stop_early) and len(cells) > max(start, 1)
    if not "".join(cells[layout.width :]).strip():
        return True
    first, sizes = tokenize(cells[start]), {*layout.kind.variant.hand_sizes}
    starts_rightly = not first or has_no_value(first) or cards_in(first)
    has_more_cards = any(cards_in(tokenize(c)) or slips(c.strip()) & sizes for c in cells[end:])
    return bool(layout.header and starts_rightly) and not has_more_cards


def _may_be_a_line(cells: list[str], layout: Layout) -> bool:
    """Not if only the columns could say whose a hand is, or which number is a suit."""
    if layout.pairs:
        return layout.pairs == UCI_PAIRS or any(count_cards(tokenize(cell)) for cell in cells)
    return not (layout.header and layout.seats[1:] and len(cells) > layout.width)


def _read_as_a_line(text: str, cells: list[str], layout: Layout) -> tuple[Deal, list[str]]:
    """Only the cells before the cards are taken on trust."""
    start, tokens = min(layout.card_columns), list(map(tokenize, cells))
    if len(cells) <= max(start, 1):
        return _deal(tokenize(text), layout), []
    if initials := next(filter(count_cards, tokens[:start]), None):
        _refuse_initials(initials[0].text, _joined(tokens[start:]), layout)
        start = 0
    if layout.having(Role.SPACER):
        tokens = [cell or NEXT_SEAT for cell in tokens]
    elif layout.seats[1:]:
        firsts = slice(start, None, len(layout.seats[0].columns))
        tokens[firsts] = [cell or NO_HAND for cell in tokens[firsts]]
    line = _with_names_marked(_joined(tokens[start:], layout.delimiter), layout)
    return _deal(line, layout), cells[:start]


def _read_cells(cells: list[str], layout: Layout) -> Deal:
    """The cells of cards make a line, and the other cells must hide no cards."""
    for suit, rank in layout.pairs:
        cells[suit] = layout.spell_pair(cells[suit], cells[rank])
    cards: dict[int, Tokens] = {}
    answer: Tokens = ()
    for place in layout.card_columns:
        tokens = tokenize(from_spreadsheet(cells[place]) if layout.is_our_csv else cells[place])
        cards[place] = [token for token in tokens if token.type is not ANSWER]
        answer = answer or tokens[len(cards[place]) :]
    more = _joined(map(tokenize, cells[layout.width :]))
    line = (_seats if layout.seats[1:] else _one_seat)(cards, more, layout)
    deal = _deal([*line, *answer], layout)
    names = tuple(seat.name for seat in layout.players[: len(deal.hands)])
    still_in = list(compress(names, deal.hands))
    for column in layout.doubtful:
        if doubt := doubt_about(layout, column, still_in, cells[column.place]):
            raise InvalidHand(doubt)
    return deal._replace(names=names) if any(names) else deal


def _one_seat(cards: dict[int, Tokens], more: Tokens, layout: Layout) -> Tokens:
    if not layout.kind.variant.has_players:
        cards = {place: tokens for place, tokens in cards.items() if not has_no_value(tokens)}
    for place, tokens in cards.items():
        if layout.pairs or (layout.kind is Kind.BEST and layout.columns[place].only_cards):
            only_cards(tokens)
    if not any(cards.values()):
        raise InvalidHand("its hand is empty")
    return [*_with_names_marked(_joined(cards.values(), layout.delimiter), layout), *more]


def _seats(cards: dict[int, Tokens], more: Tokens, layout: Layout) -> Tokens:
    """Each seat's label and cards, with bars between. Unlike a line's end, a seat is no note."""
    line: Tokens = ()
    comments: Tokens = ()
    # Beside a board, a single column may hold all the hands.
    bar = NEXT_SEAT if layout.kind.variant.has_board and not layout.seats[2:] else [WALL]
    for seat in layout.seats:
        cells = (cards.get(column.place, ()) for column in seat.columns)
        hand, comment = phrases.split_comment(_joined(cells, gap=" "))
        has_a_label = places_of(COLON, hand)
        # After another seat's cards, a # before these would make the rest of the row a comment.
        hides_the_rest = line and places_of(HASH, hand)
        if not hand or phrases.is_empty_seat(hand):
            hand = NO_HAND
        elif hides_the_rest or not (has_a_label or cards_in(hand)):
            whose = seat.name or seat.columns[0].title
            no_cards = f'"{spell(hand).strip():.24}" under {whose} is neither cards nor -'
            raise InvalidHand(explain(word) if (word := tries_at_cards(hand)) else no_cards)
        label = tokenize(f" {seat.label}:") if seat.label and not has_a_label else ()
        line = [*line, *bar, *label, hand[0]._replace(gap=" "), *hand[1:]]
        comments = [*comments, *comment]
    return [*line[1:], *(NEXT_SEAT if more else ()), *more, *comments]


def doubt_about(layout: Layout, column: Column, still_in: list[str], cell: str) -> str | None:
    """Why a cell that is no seat might still change the answer."""
    cell, sizes = cell.strip(), layout.kind.variant.hand_sizes
    cards = cards_in(tokens := tokenize(cell))
    if column.role is Role.SPACER and (cards or tries_at_cards(tokens)):
        return f"{column.title} is empty in the first rows, so it is no seat"
    # It may be "Bo folded", or Bo under Folded, or yes under "Bo folded".
    before, *after = FOLDED.split(f"{cell} {column.heading}")
    is_named = any(name and before.strip(" _").endswith(name) for name in still_in)
    says_who = after and is_named and cell.lower() not in ("", "-", "0", "no", "false")
    if layout.players[1:] and (says_who or FOLDED.fullmatch(cell.strip("()"))):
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


def _joined(cells: Iterable[Tokens], gap: str = ",") -> Tokens:
    tokens = list(next(cells := filter(None, cells), ()))
    for first, *others in cells:
        tokens += [first._replace(gap=gap + first.gap), *others]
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
            _refuse_initials(word.text, tokens[at + 1 :], layout)
    return tokens


def _refuse_initials(word: str, rest: Tokens, layout: Layout) -> None:
    variant = layout.kind.variant
    fits_without = count_cards(words_of(rest)) in variant.hand_sizes
    if fits_without and not (variant.has_players or places_of(COLON, rest)):
        raise InvalidHand(f'"{word}" may be a name or a card: put a colon after a name')


def _deal(tokens: Tokens, layout: Layout) -> Deal:
    try:
        deal = read_line(tokens, layout.kind)
    except WrongCount as error:
        # What Tabletop writes of a history has a label on every hand, and may hold both games.
        is_answered = layout.is_our_own or places_of(ANSWER, tokens)
        if not (is_answered and layout.kind.variant.has_board and error.fits):
            raise
        deal = read_line(tokens, error.fits)
        if not (deal.board and deal.labels and all(deal.labels)):
            raise
    is_late = deal.words.keys() - layout.kept_words and not (deal.beside or deal.left_out)
    return deal._replace(left_out=LATE_WORDS) if is_late else deal
