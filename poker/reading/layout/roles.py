"""Gives each column its role, from its heading if that says enough, or else from its cells."""

from poker.reading import uci
from poker.reading.layout import Layout, headings
from poker.reading.layout.columns import Column, Role
from poker.reading.layout.seating import Seat, find_seats
from poker.reading.slips import Style
from poker.rules.kinds import Kind
from poker.rules.notation.spelling import spell_card
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import from_spreadsheet


def lay_out(kind: Kind, delimiter: str, columns: list[Column]) -> Layout | None:
    """None if the columns make no table of cards."""
    plain = [column.plain for column in columns]
    if pairs := headings.suit_and_rank_columns(plain) or _uci_columns(columns):
        return _with_pairs(kind, delimiter, columns, pairs)
    if headings.is_our_own(column.heading for column in columns):
        return lay_out_fields(kind, delimiter, columns)
    named, cards = headings.card_columns(plain), list[Column]()
    style = Style.of(token for column in columns for _, cell in column.filled for token in cell)
    for column in columns:
        role = column.role_by_heading(kind) or (Role.ONLY_CARDS if column.place in named else None)
        column.role = role or column.role_by_cells(kind, style, follows_cards=bool(cards))
        cards += [column] if column.holds_cards else []
    for column in columns:
        if not cards and column.plain in headings.CARDS_OR_NUMBER:
            column.role = Role.CARDS
    if not kind.variant.has_players:
        _keep_to_one_hand(cards, kind)
    seats = find_seats(columns, kind) if any(column.holds_cards for column in columns) else ()
    return Layout(kind, delimiter, columns, seats) if seats else None


def lay_out_fields(kind: Kind, delimiter: str, columns: list[Column]) -> Layout:
    """For JSON and Tabletop's own CSV, where one field has all the cards."""
    header = [column.heading for column in columns]
    is_own = headings.is_our_own(header)
    for column in columns:
        column.role = column.role_by_heading(kind) or (Role.MARKED_TEXT if is_own else Role.TEXT)
        if is_own:
            column.role = Role.RESULT if column.heading in headings.RESULT_FIELDS else column.role
            column.title = from_spreadsheet(column.title).removesuffix(headings.KEPT_MARK)
    columns[place := header.index("cards")].role = Role.CARDS
    return Layout(kind, delimiter, columns, [Seat((place,))])


def _keep_to_one_hand(cards: list[Column], kind: Kind) -> None:
    """Where the headings say which columns are the one hand, others with cards may be text."""
    named = [column for column in cards if column.role is Role.ONLY_CARDS]
    headed = [c for c in cards if c in named or headings.CARDS.fullmatch(c.plain)]
    whole = [column for column in cards if column.holds_a_hand(kind)]
    surest_first = [named, headed, whole] if kind is Kind.FIVE else [headed]
    hand = next((some for some in surest_first if sum(c.size or 1 for c in some) >= HAND_SIZE), [])
    for column in (column for column in cards if hand and column.plain and column not in hand):
        are_initials = column.place < hand[0].place and all(t.isalpha() for t, _ in column.filled)
        if kind is Kind.FIVE:
            column.role = Role.MARKED_TEXT
        # A sixth and a seventh card may have any heading. Several cards may be an opponent's.
        elif column.size > 1 or are_initials:
            column.role = Role.TEXT


def _uci_columns(columns: list[Column]) -> tuple[int, ...]:
    """Ten columns of numbers with no header, perhaps after an id and perhaps before a class."""
    for start in () if any(column.heading for column in columns) else (0, 1):
        pairs = zip(columns[start:], [uci.SUITS, uci.RANKS] * HAND_SIZE, strict=False)
        fit = (2 * sum(text in known for text in c.cells) > len(c.cells) for c, known in pairs)
        if len(columns) - start in (uci.NUMBERS, uci.NUMBERS + 1) and all(fit):
            return tuple(range(start, start + uci.NUMBERS))
    return ()


def _with_pairs(
    kind: Kind, delimiter: str, columns: list[Column], pairs: tuple[int, ...]
) -> Layout:
    suits = [text for place in pairs[::2] for text in columns[place].cells]
    is_uci = 2 * sum(text[:1].isdigit() for text in suits) > len(suits)
    for column in (column for column in columns if column.place not in pairs):
        # A column headed "hand" may also count the rows, but not from 0.
        is_called_so = column.plain in ("hand", "poker hand", "label") and "0" in column.cells
        is_class = column.plain == "class" or (is_called_so and {*column.cells} <= {*uci.CLASSES})
        is_class = is_class if columns[pairs[0]].heading else column.place > pairs[-1]
        if headings.EXPECTED.search(column.plain) or (is_uci and is_class):
            column.role = Role.EXPECTED
        else:
            column.role = Role.MARKED_TEXT if column.plain or any(column.cells) else Role.SPACER
    return Layout(kind, delimiter, columns, [Seat(pairs)], uci.spell_card if is_uci else spell_card)
