"""Gives each column its role, from its heading if that says enough, or else from its cells."""

import re
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from poker.reading.layout import headings
from poker.reading.layout.cells import holds_no_cards, is_number, usual_size
from poker.reading.layout.roles import Kept, Layout, Pairs, Seat
from poker.reading.layout.seating import CardColumn, find_seats
from poker.reading.notation import uci
from poker.reading.notation.runs import count_cards
from poker.rules.kinds import Kind
from poker.rules.notation.spelling import split_words
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import for_terminal, from_spreadsheet

LONGEST_HEADING = 60
# With these in its cells, a line marks off its own hands, and its commas are not columns.
OWN_MARKS = re.compile(r"[|\[\]()]|(?<!N)/| [-–—] | vs?\.? | versus ", re.IGNORECASE)


class Role(Enum):
    CARDS = auto()
    KEPT_BY_HEADING = auto()
    KEPT_BY_CONTENTS = auto()
    EXPECTED = auto()
    SPACER = auto()
    # One of Tabletop's own results, which is worked out again.
    RESULT = auto()


class Column(NamedTuple):
    heading: str
    cells: list[str]

    @property
    def is_empty(self) -> bool:
        return not "".join(self.cells).strip()

    @property
    def is_terse(self) -> bool:
        """Whether most of its cells are a single word."""
        counts = [len(split_words(cell)) for cell in self.cells if cell.strip()]
        return 2 * counts.count(1) > len(counts)


def lay_out(base: Layout, columns: list[Column]) -> Layout | None:
    """The base layout with a role for each column, or None if none of them holds cards."""
    plain = [headings.plain(column.heading) for column in columns]
    if pairs := headings.suit_and_rank_columns(plain):
        return _with_pairs(base, columns, pairs)
    roles = _roles(columns, plain, base.kind)
    cards = [
        CardColumn(index, column.heading, usual_size(column.cells))
        for index, column in enumerate(columns)
        if roles[index] is Role.CARDS
    ]
    if not cards or (not base.header and _mark_their_own_hands(cards, columns, base.kind)):
        return None
    names = [
        index
        for index, text in enumerate(plain)
        if headings.PLAYER_NAME.fullmatch(text)
        or (headings.PLAYER_NUMBER.fullmatch(text) and roles[index] is Role.KEPT_BY_CONTENTS)
    ]
    headed = headings.card_columns(plain)
    return replace(
        _with_roles(base, columns, roles),
        seats=find_seats(cards, base.kind, names),
        only_cards=tuple(c.place for c in cards if c.place in headed or columns[c.place].is_terse),
    )


def lay_out_uci(base: Layout, columns: list[Column]) -> Layout | None:
    """Ten columns of numbers with no header, perhaps after an id and perhaps before a class."""
    for start in range(min(2, len(columns) - uci.NUMBERS + 1)):
        pairs = tuple(range(start, start + uci.NUMBERS))
        kinds = [uci.SUITS, uci.RANKS] * HAND_SIZE
        fits = [_are_mostly(columns[i].cells, known) for i, known in zip(pairs, kinds, strict=True)]
        if all(fits) and len(columns) <= start + uci.NUMBERS + 1:
            if len(columns) > start + uci.NUMBERS:
                columns = [*columns[:-1], columns[-1]._replace(heading="class")]
            return _with_pairs(base, columns, pairs)
    return None


def _are_mostly(cells: list[str], known: dict[str, str]) -> bool:
    return 2 * sum(cell.strip() in known for cell in cells) > len(cells)


def _with_pairs(base: Layout, columns: list[Column], pairs: tuple[int, ...]) -> Layout:
    suits = [cell.strip() for index in pairs[::2] for cell in columns[index].cells]
    is_uci = 2 * sum(cell[:1].isdigit() for cell in suits) > len(suits)
    roles = [Role.KEPT_BY_HEADING] * len(columns)
    for index, column in enumerate(columns):
        heading = headings.plain(column.heading)
        is_class = is_uci and heading in ("class", "hand", "poker hand", "label")
        if index in pairs:
            roles[index] = Role.CARDS
        elif headings.EXPECTED.fullmatch(heading) or (is_class and _holds_classes(column)):
            roles[index] = Role.EXPECTED
        elif column.is_empty and not heading:
            roles[index] = Role.SPACER
    layout = _with_roles(base, columns, roles)
    return replace(layout, seats=(Seat(pairs),), pairs=Pairs.UCI if is_uci else Pairs.WORDS)


def _holds_classes(column: Column) -> bool:
    """A column headed "hand" may also count the rows."""
    numbers = [cell.strip() for cell in column.cells]
    is_sure = headings.plain(column.heading) == "class"
    return is_sure or (
        all(map(is_number, numbers)) and set(numbers) <= uci.CLASSES.keys() and "0" in numbers
    )


def _with_roles(base: Layout, columns: list[Column], roles: list[Role]) -> Layout:
    answers = [index for index, role in enumerate(roles) if role is Role.EXPECTED]
    is_own = Role.RESULT in roles
    kept = [
        Kept(index, _heading(index, columns[index].heading, is_own), role is Role.KEPT_BY_CONTENTS)
        for index, role in enumerate(roles)
        if role in (Role.KEPT_BY_HEADING, Role.KEPT_BY_CONTENTS) or index in answers[1:]
    ]
    return replace(
        base,
        kept=tuple(kept),
        expected=answers[0] if answers else None,
        spacers=tuple(index for index, role in enumerate(roles) if role is Role.SPACER),
        is_guarded=is_own,
    )


def _heading(index: int, heading: str, is_own: bool) -> str:
    if is_own:
        heading = from_spreadsheet(heading).removesuffix(headings.KEPT_MARK)
    return for_terminal(heading)[:LONGEST_HEADING] or f"column {headings.column_letter(index)}"


def _roles(columns: list[Column], plain: list[str], kind: Kind) -> list[Role]:
    if headings.is_our_own([column.heading for column in columns]):
        own = {"cards": Role.CARDS, "expected": Role.EXPECTED}
        own |= dict.fromkeys(headings.RESULT_FIELDS, Role.RESULT)
        return [own.get(column.heading, Role.KEPT_BY_HEADING) for column in columns]
    headed = headings.card_columns(plain)
    roles = [
        Role.CARDS if index in headed else _role(column, plain[index], kind)
        for index, column in enumerate(columns)
    ]
    if Role.CARDS not in roles:
        for index in (i for i, heading in enumerate(plain) if heading in headings.CARDS_OR_NUMBER):
            roles[index] = Role.CARDS
    for index in _spare_columns(columns, plain, roles, kind):
        roles[index] = Role.KEPT_BY_HEADING
    return roles


def _role(column: Column, heading: str, kind: Kind) -> Role:
    if headings.EXPECTED.fullmatch(heading):
        return Role.EXPECTED
    if headings.KEPT.fullmatch(heading):
        return Role.KEPT_BY_HEADING
    if headings.KEPT_UNLESS_CARDS.fullmatch(heading) and usual_size(column.cells) <= 1:
        return Role.KEPT_BY_HEADING
    if column.is_empty:
        return Role.SPACER if kind.variant.has_players and not heading else Role.CARDS
    return Role.KEPT_BY_CONTENTS if holds_no_cards(column.cells, kind) else Role.CARDS


def _spare_columns(
    columns: list[Column], plain: list[str], roles: list[Role], kind: Kind
) -> list[int]:
    """Under a header that says where the hand is, the columns that only look like cards."""
    if kind.variant.has_players or not any(plain):
        return []
    sizes = {i: usual_size(columns[i].cells) for i, role in enumerate(roles) if role is Role.CARDS}
    sure = headings.card_columns(plain)
    if sum(sizes[index] or 1 for index in sure) < HAND_SIZE:
        whole = [i for i in sizes if any(count_cards(c) >= HAND_SIZE for c in columns[i].cells)]
        sure = {index for index in sizes if headings.CARDS.fullmatch(plain[index])} & set(whole)
        sure = sure or (set(whole) if kind.variant.max_hand_size == HAND_SIZE else set())
    others = [index for index in sizes if plain[index] and index not in sure] if sure else []
    if kind.variant.max_hand_size == HAND_SIZE:
        return others
    # Further cards may follow a hand under any heading. What comes before it may be initials.
    return [
        index
        for index in others
        if index < min(sure) and sizes[index] <= 1 and not headings.CARDS.fullmatch(plain[index])
    ]


def _mark_their_own_hands(cards: list[CardColumn], columns: list[Column], kind: Kind) -> bool:
    if not kind.variant.has_players or len(cards) == 1:
        return False
    cells = [cell for card in cards for cell in columns[card.place].cells]
    return any(
        (OWN_MARKS.search(cell) and 0 < count_cards(cell) < HAND_SIZE - 1) or "|" in cell
        for cell in cells
    )
