"""Gives each column its role, from its heading if that says enough, or else from its cells."""

import re

from poker.reading import uci
from poker.reading.guard import tries_at_cards
from poker.reading.layout import Column, Layout, Role, Seat, headings, most
from poker.reading.layout.seating import find_seats
from poker.reading.phrases import cards_in
from poker.reading.slips import Style, slips
from poker.reading.tokens import FOLDED, TEXT, tokenize
from poker.rules.kinds import Kind
from poker.rules.notation.mistakes import likeness
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import from_spreadsheet

NUMBER = re.compile(r"[-+]?(?:\d+[.,/]?\d*|[.,]\d+)(?:[eE][-+]?\d+|%|st|nd|rd|th|[ap]m)?")
ID = re.compile(r"([A-Za-z]?)([0-9]{1,18})")


def lay_out(kind: Kind, delimiter: str, columns: list[Column]) -> Layout | None:
    """None if the columns make no table of cards."""
    if headings.is_our_own(column.heading for column in columns):
        return lay_out_fields(kind, delimiter, columns)
    plain = [column.plain for column in columns]
    if pairs := headings.suit_and_rank_columns(plain) or _uci_columns(columns):
        return _with_pairs(kind, delimiter, columns, pairs)
    style = Style.of(token for column in columns for _, cell in column.filled for token in cell)
    named, cards = headings.of_cards(plain), list[Column]()
    for column in columns:
        column.only_cards = column.plain in named
        column.role = _by_heading(column, kind) or _by_cells(column, kind, style, bool(cards))
        if column.plain in ("winner", "winners") and _repeats_the_others(column, columns):
            column.role = Role.MARKED_TEXT
        if column.role is Role.CARDS:
            cards.append(column)
    for column in columns:
        if not cards and column.plain in headings.CARDS_OR_NUMBER:
            column.role = Role.CARDS
    if not kind.variant.has_players:
        _keep_to_one_hand(cards, kind)
    seats = find_seats(columns, kind) if any(c.role is Role.CARDS for c in columns) else ()
    return Layout(kind, delimiter, columns, seats) if seats else None


def lay_out_fields(kind: Kind, delimiter: str, columns: list[Column]) -> Layout:
    """For JSON and Tabletop's own CSV, where one field has all the cards."""
    header = [column.heading for column in columns]
    is_own = headings.is_our_own(header)
    for column in columns:
        column.role = _by_heading(column, kind) or (Role.MARKED_TEXT if is_own else Role.TEXT)
        if is_own:
            column.role = Role.UNUSED if column.heading in headings.RESULT_FIELDS else column.role
            column.title = from_spreadsheet(column.title).removesuffix(headings.KEPT_MARK)
    cards = columns[header.index("cards")]
    cards.role = Role.CARDS
    return Layout(kind, delimiter, columns, [Seat([cards])])


def _by_heading(column: Column, kind: Kind) -> Role | None:
    if headings.EXPECTED.search(column.plain):
        return Role.EXPECTED
    if headings.TEXT.fullmatch(column.plain):
        return Role.MARKED_TEXT
    if FOLDED.search(column.plain):
        return Role.OUT if kind.variant.has_players and column.size > 1 else Role.MARKED_TEXT
    if headings.TEXT_UNLESS_HANDS.fullmatch(column.plain) and column.size <= 1:
        return None if _holds_a_hand(column, kind) else Role.MARKED_TEXT
    return Role.CARDS if column.only_cards else None


def _by_cells(column: Column, kind: Kind, style: Style, follows_cards: bool) -> Role:
    """Text outweighs cards only if it is various, as names are, or stands before the cards."""
    if not any(column.cells):
        return Role.SPACER if kind.variant.has_players and not column.plain else Role.CARDS
    cells = [text for text, _ in column.filled]
    # One number alone, under no heading, may be a rank that has lost its suit.
    texts = set(filter(NUMBER.fullmatch, cells) if column.heading or cells[1:] else ())
    texts.update(text for text in cells if not _may_be_cards(text, kind, style))
    cards = [text for text in cells if text not in texts]
    is_mostly_cards = 2 * len(cards) >= len(cells) or (cards and follows_cards and len(texts) < 2)
    is_cards = _holds_a_hand(column, kind) or (is_mostly_cards and not _counts_up(cells))
    return Role.CARDS if is_cards else Role.TEXT


def _holds_a_hand(column: Column, kind: Kind) -> bool:
    """Whether any cell has a hand's worth of cards, and fewer other words than cards."""
    for _, tokens in column.filled:
        words = sum(token.type is TEXT and not likeness(token.text) for token in tokens)
        if cards_in(tokens) >= max(kind.variant.hand_sizes[0], words):
            return True
    return False


def _repeats_the_others(column: Column, columns: list[Column]) -> bool:
    others = {text.upper() for other in columns if other is not column for text in other.cells}
    return all(text.upper() in others for text, _ in column.filled)


def _counts_up(cells: list[str]) -> bool:
    """As the ids H1, H2 and H3 do."""
    ids = list(filter(None, map(ID.fullmatch, cells)))
    starts = {(match[1], int(match[2]) - row) for row, match in enumerate(ids)}
    return len(ids) == len(cells) > 1 and len(starts) == 1


def _may_be_cards(text: str, kind: Kind, style: Style) -> bool:
    if cards_in(tokens := tokenize(text)):
        return any(end.codes or end.rare_codes for end in (tokens[0], tokens[-1]))
    # A slip matters only if no count would show that its cards were gone.
    sizes = kind.variant.hand_sizes
    unseen = sizes if kind.variant.has_players else range(1, len(sizes))
    return bool(tries_at_cards(tokens)) or not slips(text, style).isdisjoint(unseen)


def _keep_to_one_hand(cards: list[Column], kind: Kind) -> None:
    """Where the headings say which columns are the one hand, others with cards may be text."""
    named = [column for column in cards if column.only_cards]
    headed = [c for c in cards if c.only_cards or headings.CARDS.fullmatch(c.plain)]
    whole = [column for column in cards if _holds_a_hand(column, kind)]
    surest_first = [named, headed, whole] if kind is Kind.FIVE else [headed]
    hand = next((some for some in surest_first if sum(c.size or 1 for c in some) >= HAND_SIZE), [])
    for column in (column for column in cards if hand and column.plain and column not in hand):
        are_initials = column.place < hand[0].place and all(t.isalpha() for t, _ in column.filled)
        if kind is Kind.FIVE:
            column.role = Role.MARKED_TEXT
        # A sixth and a seventh card may have any heading. Several cards may be an opponent's.
        elif column.size > 1 or are_initials:
            column.role = Role.TEXT


def _uci_columns(columns: list[Column]) -> list[tuple[int, int]]:
    """Ten columns of numbers with no header, perhaps after an id and perhaps before a class."""
    for start in () if any(column.heading for column in columns) else (0, 1):
        pairs = zip(columns[start:], [uci.SUITS, uci.RANKS] * HAND_SIZE, strict=False)
        fit = (most(text in known for text in column.cells) for column, known in pairs)
        if len(columns) - start in (uci.NUMBERS, uci.NUMBERS + 1) and all(fit):
            return [(suit, suit + 1) for suit in range(start, start + uci.NUMBERS, 2)]
    return []


def _with_pairs(
    kind: Kind, delimiter: str, columns: list[Column], pairs: list[tuple[int, int]]
) -> Layout:
    suits = [columns[suit] for suit, _ in pairs]
    is_uci = most(text[:1].isdigit() for column in suits for text in column.cells)
    for column in columns:
        # A column headed "hand" may also count the rows, but not from 0.
        is_called_so = column.plain in ("hand", "poker hand", "label") and "0" in column.cells
        is_class = column.plain == "class" or (is_called_so and {*column.cells} <= {*uci.CLASSES})
        is_class = is_class if suits[0].heading else column.place > suits[-1].place
        if headings.EXPECTED.search(column.plain) or (is_uci and is_class):
            column.role = Role.EXPECTED
        else:
            column.role = Role.MARKED_TEXT if column.plain or any(column.cells) else Role.SPACER
    for suit, rank in pairs:
        columns[suit].role, columns[rank].role = Role.CARDS, Role.UNUSED
    return Layout(kind, delimiter, columns, [Seat(suits)], pairs, is_uci)
