"""Shares out the columns that hold cards among the seats and the board."""

import re
from dataclasses import replace

from poker.reading.layout import BOARD, Column, Role, Seat, headings, most
from poker.reading.seats import LONGEST_LABEL
from poker.rules.kinds import Kind
from poker.rules.showdowns import unnamed
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import for_terminal

NO_NAME = re.compile(r"|[a-z]|\d+|(?:hole |pocket )?(?:cards?|hands?|hole|pocket|c) ?\d*")
WHOSE = re.compile(r"(?:['’]s)?[ _](?:hand|cards|hole cards)$", re.IGNORECASE)


def find_seats(every: list[Column], kind: Kind) -> list[Seat]:
    """There are none if the file has no header and its commas do not line up with its hands."""
    columns = [column for column in every if column.role in (Role.CARDS, Role.OUT)]
    if not kind.variant.has_players or len(columns) == 1:
        return [Seat(columns)]
    runs = _runs(columns)
    if any(len(run) == run[0].size == 1 and not _is_board(run) for run in runs):
        # The headings do not say which cards go together.
        runs = _runs([replace(c, heading="") if c.size <= 1 else c for c in columns])
    seats = [seat for run in runs for seat in _seats_in(run, kind)]
    sizes = [sum(column.size for column in seat.columns) for seat in seats]
    if not any(column.heading for column in every):
        are_whole = len(seats) == 1 or {0, HAND_SIZE, *kind.variant.hand_sizes}.issuperset(sizes)
        return seats if are_whole and not any(map(_has_marks, columns)) else []
    if kind.variant.has_board:
        _settle_the_board(seats, sizes)
    _number([seat for seat in seats if seat.label != BOARD])
    return seats


def _has_marks(column: Column) -> bool:
    """Whether its cells have bars, or single cards in brackets."""
    marks = "|[](){}/" if column.size == 1 else "|"
    return most(set(marks) & set(text) for text, _ in column.filled)


def _runs(columns: list[Column]) -> list[list[Column]]:
    """If most columns have one card, they go together by heading, or else with a neighbour."""
    if not most(column.size == 1 for column in columns if column.size):
        return [[column] for column in columns]
    runs: list[list[Column]] = []
    for column in columns:
        if run := next((run for run in reversed(runs) if _goes_on(run, column)), None):
            run.append(column)
        else:
            runs.append([column])
    return runs


def _goes_on(run: list[Column], column: Column) -> bool:
    if max(run[0].size, column.size) > 1:
        return False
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


def _is_board(run: list[Column]) -> bool:
    return bool(headings.BOARD.fullmatch(run[0].plain))


def _seats_in(run: list[Column], kind: Kind) -> list[Seat]:
    """A run is one seat, unless it is several hands of a showdown."""
    if kind.variant.has_board and _is_board(run):
        return [Seat(run, label=BOARD)]
    if not kind.variant.has_board and len(run) > HAND_SIZE and len(run) % HAND_SIZE == 0:
        return [Seat(run[start : start + HAND_SIZE]) for start in range(0, len(run), HAND_SIZE)]
    is_numbered = len(run) > 1 and run[1].heading not in ("", run[0].heading)
    name = _owner(run[0]) if is_numbered else run[0].heading
    if NO_NAME.fullmatch(headings.plain(name)) and not (len(name) == 1 and name.isupper()):
        return [Seat(run)]
    return [Seat(run, for_terminal(WHOSE.sub("", name).strip())[:LONGEST_LABEL])]


def _settle_the_board(seats: list[Seat], sizes: list[int]) -> None:
    """The board is what the headings call so, or else the only group of its size."""
    called = [size for seat, size in zip(seats, sizes, strict=True) if seat.label == BOARD]
    for seat, size in zip(seats, sizes, strict=True):
        if HAND_SIZE in called and size == 2:
            seat.label = ""  # The board is whole, so "River" is a player.
        elif not called and size == HAND_SIZE and sizes.count(size) == 1:
            seat.label = BOARD


def _number(players: list[Seat]) -> None:
    """If the headings number every player, those numbers count and are no names."""
    matches = [headings.PLAYER_NUMBER.fullmatch(headings.plain(seat.name)) for seat in players]
    numbers = [int(match[1]) - 1 for match in matches if match]
    for place, seat in enumerate(players if all(matches) else ()):
        seat.name, seat.label = "", "" if numbers[place] == place else unnamed(numbers[place])
