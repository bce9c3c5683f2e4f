"""The plain path: one row and the layout give its hands, or the reason why not."""

from collections.abc import Iterable, Sequence
from itertools import chain

from poker.reading import phrases, uci
from poker.reading.batches import Entry
from poker.reading.guard import Style, slips, tries_at_cards
from poker.reading.layout.cells import has_no_value
from poker.reading.layout.headings import column_letter
from poker.reading.layout.roles import Kept, Layout, Pairs, Seat
from poker.reading.layout.settling import is_a_name
from poker.reading.lines import read_line
from poker.reading.parts import Row
from poker.reading.phrases import cards_in, count_cards, spell, words_of
from poker.reading.seats import LONGEST_LABEL
from poker.reading.tokens import ANSWER, FOLD, MARKS, NAME, TEXT, Token, Tokens, tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import WrongCount
from poker.rules.notation.mistakes import explain
from poker.rules.notation.spelling import spell_card
from tabletop.core.escaping import for_terminal, from_spreadsheet

NEXT_SEAT, NO_HAND = tokenize("| n/a")


def read_row(row: Row, layout: Layout) -> Entry:
    """A row that has the layout's shape is held to it. Any other is read alone."""
    if not layout.seats:
        return _entry(_with_names_marked(tokenize(row.text), layout), layout)
    row, expected = (row, "") if layout.header else row.without_answer()
    cells = row.cells_by(layout.delimiter)
    if layout.is_guarded:
        cells = list(map(from_spreadsheet, cells))
    if len(cells) == 1 < layout.width or len(cells) <= min(layout.card_columns):
        entry = _entry(tokenize(row.text), layout)
    elif len(cells) == layout.width or _only_lacks_or_adds_blanks(cells, layout):
        entry = _read_cells([*cells, *[""] * (layout.width - len(cells))], layout)
    else:
        entry = _read_uneven_row(cells, layout)
    return entry._replace(deal=entry.deal._replace(expected=expected)) if expected else entry


def read_cards(cells: Sequence[str], layout: Layout, more: Tokens = ()) -> Entry:
    """The hands in a row's card columns. ``more`` is text that must not hide any others."""
    if layout.pairs:
        card_of = uci.spell_card if layout.pairs is Pairs.UCI else spell_card
        ranks, suits = ([cells[n].strip() for n in layout.card_columns[k::2]] for k in (1, 0))
        cards = [card_of(*pair) for pair in zip(ranks, suits, strict=True) if any(pair)]
        return _entry(_joined(map(only_cards, map(tokenize, cards))), layout)
    tokens = {column: tokenize(cells[column]) for column in layout.card_columns}
    answers = [cell.pop() for cell in tokens.values() if cell and cell[-1].type is ANSWER][:1]
    if len(layout.seats) == 1:
        hands = _with_names_marked(_one_seat(tokens, layout), layout)
        return _entry([*hands, *more, *answers], layout)
    seats, comments = zip(*(_seat(tokens, seat) for seat in layout.seats), strict=True)
    last = max((place for place, seat in enumerate(seats) if seat[-1] is not NO_HAND), default=0)
    stretches = [*seats[: last + 1], *filter(None, [more])]
    hands = [token for stretch in stretches for token in (NEXT_SEAT, *stretch)][1:]
    # Beside a board, a single column may hold all the hands.
    is_marked_off = len(seats) > 2 or not layout.kind.variant.has_board
    return _entry([*hands, *chain(*comments), *answers], layout, is_marked_off=is_marked_off)


def only_cards(tokens: Tokens) -> Tokens:
    """For a place where no word can be a note."""
    words = words_of(tokens)
    if others := [word.text for word in words if not (word.codes or word.rare_codes)]:
        raise InvalidHand(explain(tries_at_cards(words) or others[0]))
    return tokens


def names_in(cells: Sequence[str], layout: Layout) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """From the cells of the name columns: the seats' names, or those that stood beside them."""
    names = cells or [seat.name for seat in layout.players]
    if layout.own_names:
        names = [name.replace(r"\|", "|") for name in cells[0].split(" | ")]
    names = tuple(for_terminal(name.strip())[:LONGEST_LABEL] for name in names) * any(names)
    # Our own winners go by the names of headings, but not by those that stood beside the cards.
    stood_beside = layout.own_names and cells[1].lstrip('["').startswith("Player ")
    return ((), names) if stood_beside else (names, ())


def doubt_about(cell: str, kept: Kept, layout: Layout) -> str | None:
    """Why a cell that is no seat might still change the answer."""
    sizes, cell = layout.kind.variant.hand_sizes, cell.strip()
    follows_a_hand = any(kept.column - 1 in seat.columns for seat in layout.players)
    if layout.players[1:] and follows_a_hand and [t.type for t in tokenize(cell)] == [FOLD]:
        return f'"{cell}" under {kept.heading} may say that a hand is out: write - in its place'
    if kept.is_marked or not cell:
        return None
    cards = cards_in(tokens := tokenize(cell))
    if cards >= sizes[0] or (not cell.isalpha() and not slips(cell, Style()).isdisjoint(sizes)):
        return f"{kept.heading} holds a hand, but is kept as text and not scored"
    # One word is a name or an id, even if it is JD, unless it might be the hand running on.
    is_apart = bool(layout.header) or kept.column < min(layout.card_columns)
    is_at_an_end = cards and (tokens[0].codes or tokens[-1].codes)
    if layout.kind is Kind.BEST and is_at_an_end and not (is_apart and cards == 1 == len(tokens)):
        return f"{kept.heading} holds cards that may be part of the hand: head it cards, or note"
    return None


def _read_cells(cells: Sequence[str], layout: Layout, more: Tokens = ()) -> Entry:
    kind, deal, notes, *_ = read_cards(cells, layout, more)
    for kept in layout.kept:
        if doubt := doubt_about(cells[kept.column], kept, layout):
            raise InvalidHand(doubt)
    for column in layout.spacers:
        if cards_in(tokens := tokenize(cells[column])) or tries_at_cards(tokens):
            letter = column_letter(column)
            raise InvalidHand(f"column {letter} is empty in the first rows, so it is no seat")
    if layout.expected is not None and (expected := cells[layout.expected].strip()):
        is_class = layout.pairs is Pairs.UCI
        deal = deal._replace(expected=uci.name_class(expected) if is_class else expected)
    names, beside = names_in([cells[column] for column in layout.name_columns], layout)
    deal = deal._replace(beside=beside) if beside else deal
    texts = [cells[kept.column].strip() for kept in layout.kept]
    return Entry(kind, deal, (*texts, *notes[len(texts) :]), names)


def _only_lacks_or_adds_blanks(cells: list[str], layout: Layout) -> bool:
    """Under a header a short row lacks its last cells, as it does anywhere if they are seats."""
    if len(cells) > layout.width:
        return not "".join(cells[layout.width :]).strip()
    if layout.pairs:
        return len(cells) > max(layout.card_columns)
    ends_in_seats = len(layout.seats) > 1 and layout.width - 1 in layout.card_columns
    return bool(layout.header) or ends_in_seats


def _read_uneven_row(cells: list[str], layout: Layout) -> Entry:
    """Its cells may have shifted, so only those before the cards are taken on trust."""
    start, end = min(layout.card_columns), max(layout.card_columns) + 1
    tokens = list(map(tokenize, cells))
    is_in_place = not tokens[start] or has_no_value(tokens[start]) or cards_in(tokens[start])
    if layout.header and is_in_place and not any(map(cards_in, tokens[end:])):
        return _read_cells(cells, layout, _joined(tokens[layout.width :]))
    is_usual_uci = layout.pairs is Pairs.UCI and layout.card_columns == tuple(range(uci.NUMBERS))
    if layout.pairs and not (is_usual_uci or any(map(count_cards, tokens))):
        raise InvalidHand(f"its cells do not match the file's {layout.width} columns")
    if layout.header and len(layout.seats) > 1:
        raise InvalidHand(f"{len(cells)} cells, but the header has {layout.width}")

    if initials := next((cell for cell in tokens[:start] if count_cards(cell)), None):
        _refuse_initials(initials[0], _joined(tokens[start:], layout.delimiter), layout)
        start = 0
    if layout.spacers:
        tokens = [cell or [NEXT_SEAT] for cell in tokens]
    elif len(layout.seats) == len(layout.card_columns) > 1:
        tokens = [cell or [NO_HAND] for cell in tokens]
    entry = _entry(_with_names_marked(_joined(tokens[start:], layout.delimiter), layout), layout)
    texts = [cells[kept.column].strip() if kept.column < start else "" for kept in layout.kept]
    return entry._replace(kept=(*texts, *entry.kept[len(texts) :]))


def _one_seat(columns: dict[int, list[Token]], layout: Layout) -> list[Token]:
    """All the row's cards, in one column or in several."""
    if not layout.kind.variant.has_players:
        columns = {n: tokens for n, tokens in columns.items() if not has_no_value(tokens)}
    if layout.kind is Kind.BEST:
        for column in columns.keys() & layout.only_cards:
            only_cards(columns[column])
    if not any(columns.values()):
        raise InvalidHand("its hand is empty")
    return _joined(columns.values(), layout.delimiter)


def _seat(columns: dict[int, list[Token]], seat: Seat) -> tuple[Tokens, Tokens]:
    """A seat's label and cards, and any comment. Unlike a line's end, it is never a mere note."""
    own = [columns[column] for column in seat.columns]
    tokens, comment = phrases.split_comment(_joined(own, gap=" "))
    label = "board" if seat.is_board else seat.label
    labelled = tokenize(f" {label}:") if label and not phrases.has_a_label(tokens) else []
    if all(not cell or phrases.is_empty_seat(cell) for cell in own):
        return [*labelled, NO_HAND], ()
    if not (phrases.has_a_label(tokens) or cards_in(tokens)):
        whose = seat.name or f"column {column_letter(seat.columns[0])}"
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
    for place, is_a_number in layout.named_places if words[1:] else ():
        word = tokens[words[place]]
        if word.type is TEXT and (word.text.isdigit() if is_a_number else is_a_name(word.text)):
            tokens[words[place]] = word._replace(type=NAME)
        elif place == 0 and not is_a_number and word.text.isalpha() and len(word.codes) == 1:
            _refuse_initials(word, tokens[words[0] + 1 :], layout)
    return tokens


def _refuse_initials(word: Token, rest: Tokens, layout: Layout) -> None:
    variant = layout.kind.variant
    fits_without = count_cards(words_of(rest)) in variant.hand_sizes
    if fits_without and not (variant.has_players or phrases.has_a_label(rest)):
        raise InvalidHand(f'"{word.text}" may be a name or a card: put a colon after a name')


def _entry(tokens: Tokens, layout: Layout, *, is_marked_off: bool = False) -> Entry:
    kind = layout.kind
    try:
        deal = read_line(tokens, kind, layout.miscounts, is_marked_off=is_marked_off)
    except WrongCount as error:
        # What Tabletop writes of a history has a label on every hand, and may hold both games.
        is_answered = layout.is_our_own or any(token.type is ANSWER for token in tokens)
        if not (is_answered and kind.variant.has_board and error.fits):
            raise
        kind = error.fits
        deal = read_line(tokens, kind, layout.miscounts, is_marked_off=is_marked_off)
        if not (deal.board and deal.labels and all(deal.labels)):
            raise
    notes = [deal.before] * layout.keeps_label + [deal.after] * layout.keeps_note
    return Entry(kind, deal, (*[""] * len(layout.kept), *notes))
