"""Gives each column its role, from its heading if that says enough, or else from its cells."""

from dataclasses import replace
from enum import Enum, auto

from poker.reading import uci
from poker.reading.guard import Style
from poker.reading.layout import headings
from poker.reading.layout.cells import Column
from poker.reading.layout.roles import Kept, Layout, Pairs, Seat
from poker.reading.layout.seating import find_seats
from poker.reading.tokens import FOLDED
from poker.rules.kinds import Kind
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import for_terminal, from_spreadsheet

UCI_CLASS_HEADINGS = ("class", "hand", "poker hand", "label")


class Role(Enum):
    CARDS = auto()
    MARKED_TEXT = auto()
    # Only its first cells say that it is text.
    TEXT = auto()
    # A seat whose heading says that it folded. It keeps its number, and its cells are kept as text.
    OUT = auto()
    EXPECTED = auto()
    SPACER = auto()
    # One of Tabletop's own results, which is worked out again.
    RESULT = auto()


def lay_out(base: Layout, columns: list[Column]) -> Layout | None:
    """The base layout with a role for each column, or None if they make no table of cards."""
    plain = [column.plain for column in columns]
    if pairs := headings.suit_and_rank_columns(plain) or _uci_columns(base, columns):
        return _with_pairs(base, columns, pairs)
    if headings.is_our_own(base.header):
        return replace(lay_out_fields(base), is_guarded=True)
    named = headings.card_columns(plain)
    roles = _roles(columns, named, base.kind)
    cards = [c for c in columns if roles[c.place] in (Role.CARDS, Role.OUT)]
    names = [
        column.place
        for column in columns
        if headings.PLAYER_NAME.fullmatch(column.plain)
        or (headings.PLAYER_NUMBER.fullmatch(column.plain) and roles[column.place] is Role.TEXT)
    ]
    if Role.CARDS not in roles or not (seats := find_seats(cards, base, names)):
        return None
    seats = tuple(replace(s, columns=()) if roles[s.columns[0]] is Role.OUT else s for s in seats)
    return replace(_with_roles(base, roles), seats=seats, only_cards=tuple(named))


def lay_out_fields(base: Layout) -> Layout:
    """For JSON and Tabletop's own CSV, where one field has all the cards."""
    header, is_own = base.header, headings.is_our_own(base.header)
    known = {"cards": Role.CARDS, **dict.fromkeys(headings.RESULT_FIELDS * is_own, Role.RESULT)}
    text = Role.MARKED_TEXT if is_own else Role.TEXT
    columns = [Column(place, heading, []) for place, heading in enumerate(header)]
    roles = [known.get(c.heading) or _by_heading(c, base.kind) or text for c in columns]
    names = [header.index(field) for field in ("seat_names", "winners") if field in header]
    return replace(
        _with_roles(replace(base, is_our_own=is_own), roles),
        seats=(Seat((header.index("cards"),)),),
        own_names=tuple(names) if is_own and names[1:] else (),
    )


def _roles(columns: list[Column], named: set[int], kind: Kind) -> list[Role]:
    """``named`` are the columns whose headings name cards."""
    style = Style.of(token for column in columns for _, tokens in column.cells for token in tokens)
    roles: list[Role] = []
    for column in columns:
        role = _by_heading(column, kind) or (Role.CARDS if column.place in named else None)
        roles.append(role or _by_cells(column, kind, style, follows_cards=Role.CARDS in roles))
    if Role.CARDS not in roles:
        return [
            Role.CARDS if column.plain in headings.CARDS_OR_NUMBER else role
            for column, role in zip(columns, roles, strict=True)
        ]
    if not kind.variant.has_players:
        for place, role in _beside_the_hand(columns, roles, named, kind).items():
            roles[place] = role
    return roles


def _by_heading(column: Column, kind: Kind) -> Role | None:
    if headings.EXPECTED.search(column.plain):
        return Role.EXPECTED
    if headings.TEXT.fullmatch(column.plain):
        return Role.MARKED_TEXT
    if FOLDED.search(column.plain):
        return Role.OUT if kind.variant.has_players and column.size > 1 else Role.MARKED_TEXT
    may_be_a_seat = column.size > 1 or column.holds_a_hand(kind)
    is_text = headings.TEXT_UNLESS_HANDS.fullmatch(column.plain) and not may_be_a_seat
    return Role.MARKED_TEXT if is_text else None


def _by_cells(column: Column, kind: Kind, style: Style, *, follows_cards: bool) -> Role:
    if column.is_empty:
        return Role.SPACER if kind.variant.has_players and not column.plain else Role.CARDS
    if column.holds_a_hand(kind):
        return Role.CARDS
    if column.is_numbers or not column.is_mostly_cards(kind, style, follows_cards=follows_cards):
        return Role.TEXT
    return Role.CARDS


def _beside_the_hand(
    columns: list[Column], roles: list[Role], named: set[int], kind: Kind
) -> dict[int, Role]:
    """Where the headings say which columns are the one hand, the roles of others with cards."""
    cards = [column for column in columns if roles[column.place] is Role.CARDS]
    headed = [c for c in cards if c.place in named or headings.CARDS.fullmatch(c.plain)]
    surest_first = [headed]
    if kind is Kind.FIVE:
        whole = [column for column in cards if column.holds_a_hand(kind)]
        surest_first = [[column for column in cards if column.place in named], headed, whole]
    hand = next((some for some in surest_first if sum(c.size or 1 for c in some) >= HAND_SIZE), [])
    others = [column for column in cards if hand and column.plain and column not in hand]
    if kind is Kind.FIVE:
        return {column.place: Role.MARKED_TEXT for column in others}
    # A sixth and a seventh card may have any heading. Several cards may be an opponent's.
    initials = [c for c in others if all(text.isalpha() for text, _ in c.filled)]
    doubtful = [c for c in others if c.size > 1 or (c in initials and c.place < hand[0].place)]
    return {column.place: Role.TEXT for column in doubtful}


def _uci_columns(base: Layout, columns: list[Column]) -> tuple[int, ...]:
    """Ten columns of numbers with no header, perhaps after an id and perhaps before a class."""
    for start in () if base.header else (0, 1):
        some = columns[start : start + uci.NUMBERS]
        if len(columns) - start in (uci.NUMBERS, uci.NUMBERS + 1) and all(
            2 * sum(text in known for text, _ in column.cells) > len(column.cells)
            for column, known in zip(some, [uci.SUITS, uci.RANKS] * HAND_SIZE, strict=True)
        ):
            return tuple(column.place for column in some)
    return ()


def _with_pairs(base: Layout, columns: list[Column], pairs: tuple[int, ...]) -> Layout:
    suits = [text for place in pairs[::2] for text, _ in columns[place].cells]
    is_uci = 2 * sum(text[:1].isdigit() for text in suits) > len(suits)

    def role(column: Column) -> Role:
        if column.place in pairs:
            return Role.CARDS
        is_class = _holds_classes(column) if base.header else column.place > pairs[-1]
        if headings.EXPECTED.search(column.plain) or (is_uci and is_class):
            return Role.EXPECTED
        return Role.SPACER if column.is_empty and not column.plain else Role.MARKED_TEXT

    layout = _with_roles(base, list(map(role, columns)))
    return replace(layout, seats=(Seat(pairs),), pairs=Pairs.UCI if is_uci else Pairs.WORDS)


def _holds_classes(column: Column) -> bool:
    """A column headed "hand" may also count the rows."""
    numbers = {text for text, _ in column.cells}
    are_classes = "0" in numbers and numbers <= uci.CLASSES.keys()
    return column.plain == "class" or (column.plain in UCI_CLASS_HEADINGS and are_classes)


def _with_roles(base: Layout, roles: list[Role]) -> Layout:
    answers = [place for place, role in enumerate(roles) if role is Role.EXPECTED]
    kept = [
        Kept(place, _heading(base, place), is_marked=role is not Role.TEXT)
        for place, role in enumerate(roles)
        if role in (Role.MARKED_TEXT, Role.TEXT, Role.OUT) or place in answers[1:]
    ]
    return replace(
        base,
        kept=tuple(kept),
        expected=answers[0] if answers else None,
        spacers=tuple(place for place, role in enumerate(roles) if role is Role.SPACER),
    )


def _heading(layout: Layout, place: int) -> str:
    heading = layout.header[place] if layout.header else ""
    if layout.is_our_own:
        heading = from_spreadsheet(heading).removesuffix(headings.KEPT_MARK)
    heading = for_terminal(heading)[: headings.LONGEST_HEADING]
    return heading or f"column {headings.column_letter(place)}"
