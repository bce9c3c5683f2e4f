"""Shares out the columns that hold cards among the seats and the board."""

import re
from dataclasses import dataclass, replace

from poker.reading.layout import headings
from poker.reading.layout.columns import Column, Role
from poker.reading.seats import LONGEST_LABEL
from poker.rules.kinds import Kind
from poker.rules.showdowns import unnamed
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import for_terminal

BOARD = "board"
NO_NAME = re.compile(r"|[a-z]|\d+|(?:hole |pocket )?(?:cards?|hands?|hole|pocket|c) ?\d*")
WHOSE = re.compile(r"(?:['’]s)?[ _](?:hand|cards|hole cards)$", re.IGNORECASE)


@dataclass
class Seat:
    """The columns of one hand, or of the board. A seat that is out has none.

    Text output has its label, but not its name.
    """

    columns: tuple[int, ...]
    name: str = ""
    label: str = ""
    name_column: int | None = None

    @property
    def is_board(self) -> bool:
        return self.label == BOARD


def find_seats(every: list[Column], kind: Kind) -> list[Seat]:
    """There are none if the file has no header and its commas do not line up with its hands."""
    columns = [column for column in every if column.holds_cards or column.role is Role.OUT]
    if not kind.variant.has_players or len(columns) == 1:
        return [Seat(tuple(column.place for column in columns))]
    runs = _runs(columns)
    if any(len(run) == 1 and run[0].size == 1 and not _is_board(run) for run in runs):
        # The headings do not say which cards go together.
        runs = _runs([replace(c, heading="") if c.size <= 1 else c for c in columns])
    if not kind.variant.has_board:
        runs = [hand for run in runs for hand in _cut_into_hands(run)]
    seats = [_seat(run, kind) for run in runs]
    sizes = [sum(column.size for column in run) for run in runs]
    if not any(column.heading for column in every):
        are_whole = len(runs) == 1 or {0, HAND_SIZE, *kind.variant.hand_sizes}.issuperset(sizes)
        return seats if are_whole and not any(map(_has_marks, columns)) else []
    if kind.variant.has_board:
        _settle_the_board(seats, sizes)
    _name([seat for seat in seats if not seat.is_board], every)
    return seats


def _has_marks(column: Column) -> bool:
    """Whether its cells have bars, or single cards in brackets."""
    marks = "|[](){}/" if column.size == 1 else "|"
    marked = [text for text, _ in column.filled if not set(marks).isdisjoint(text)]
    return 2 * len(marked) > len(column.filled)


def _runs(columns: list[Column]) -> list[list[Column]]:
    """Columns of a card each go together by their headings, or else with their neighbours.

    Any other column is a seat by itself.
    """
    is_card_by_card = 2 * sum(c.size == 1 for c in columns) > sum(c.size > 0 for c in columns)
    runs: list[list[Column]] = []
    for column in columns:
        open_runs = [run for run in runs if is_card_by_card and max(run[0].size, column.size) <= 1]
        if run := next((run for run in reversed(open_runs) if _goes_on(run, column)), None):
            run.append(column)
        else:
            runs.append([column])
    return runs


def _goes_on(run: list[Column], column: Column) -> bool:
    if not column.heading:
        return column.place == run[-1].place + 1
    # In "card 1, card 2, card 1, card 2" the numbers start again for the next hand.
    starts_again = column.heading != run[-1].heading and column.heading in (c.heading for c in run)
    return bool(run[0].heading) and _owner(column) == _owner(run[0]) and not starts_again


def _owner(column: Column) -> str:
    """Whose card a heading says that this is: ``Ann`` for ``Ann 2``, ``Player 1`` for ``P1C2``."""
    if player := headings.PLAYER_IN_HEADING.search(column.plain):
        return unnamed(int(player[1]) - 1)
    numbered = headings.CARD_NUMBER.fullmatch(column.heading)
    return numbered[1] if numbered else column.heading


def _cut_into_hands(run: list[Column]) -> list[list[Column]]:
    if len(run) <= HAND_SIZE or len(run) % HAND_SIZE:
        return [run]
    run = [replace(column, heading="") for column in run]
    return [run[start : start + HAND_SIZE] for start in range(0, len(run), HAND_SIZE)]


def _is_board(run: list[Column]) -> bool:
    return bool(headings.BOARD.fullmatch(run[0].plain))


def _seat(run: list[Column], kind: Kind) -> Seat:
    columns = () if run[0].role is Role.OUT else tuple(column.place for column in run)
    if kind.variant.has_board and _is_board(run):
        return Seat(columns, label=BOARD)
    is_numbered = len(run) > 1 and run[1].heading not in ("", run[0].heading)
    name = _owner(run[0]) if is_numbered else run[0].heading
    is_a_name = not NO_NAME.fullmatch(headings.plain(name)) or (len(name) == 1 and name.isupper())
    name = for_terminal(WHOSE.sub("", name).strip())[:LONGEST_LABEL] if is_a_name else ""
    return Seat(columns, name=name)


def _settle_the_board(seats: list[Seat], sizes: list[int]) -> None:
    """The board is what the headings call so, or else the only group of its size."""
    called = [size for seat, size in zip(seats, sizes, strict=True) if seat.is_board]
    for seat, size in zip(seats, sizes, strict=True):
        if HAND_SIZE in called and size == 2:
            seat.label = ""  # The board is whole, so "River" is a player.
        elif not called and size == HAND_SIZE and sizes.count(size) == 1:
            seat.label = BOARD


def _name(players: list[Seat], columns: list[Column]) -> None:
    """Gives the seats the numbers that their headings have, and their columns of names."""
    names = [
        column.place
        for column in columns
        if headings.PLAYER_NAME.fullmatch(column.plain)
        or (headings.PLAYER_NUMBER.fullmatch(column.plain) and column.role is Role.TEXT)
    ]
    matches = [headings.PLAYER_NUMBER.fullmatch(headings.plain(seat.name)) for seat in players]
    numbers = [int(match[1]) - 1 for match in matches if match]
    for place, seat in enumerate(players):
        seat.name_column = names[place] if len(names) == len(players) else None
        if len(numbers) == len(players):
            seat.name, seat.label = "", "" if numbers[place] == place else unnamed(numbers[place])
