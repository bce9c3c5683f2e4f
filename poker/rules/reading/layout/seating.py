"""Shares out the columns that hold cards among the seats and the board."""

import re
from dataclasses import replace
from typing import NamedTuple

from poker.rules.kinds import Kind
from poker.rules.notation.labels import LONGEST_LABEL
from poker.rules.reading.layout import headings
from poker.rules.reading.layout.roles import Seat
from poker.rules.showdowns import unnamed
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import for_terminal

NO_NAME = re.compile(r"|[a-z]|\d+|(?:hole |pocket )?(?:cards?|hands?|hole|pocket|c) ?\d*")
WHOSE = re.compile(r"(?:['’]s)?[ _](?:hand|cards|hole cards)$", re.IGNORECASE)


class CardColumn(NamedTuple):
    index: int
    heading: str
    # How many cards its cells usually have, or 0 if they are all empty.
    size: int


def find_seats(columns: list[CardColumn], kind: Kind, names: list[int]) -> tuple[Seat, ...]:
    """``names`` are the columns that name a player on each row."""
    if not kind.variant.has_players or len(columns) == 1:
        return (Seat(tuple(column.index for column in columns)),)
    runs = _runs(columns, by_heading=True)
    if any(len(run) == 1 and run[0].size == 1 and not _board_label(run) for run in runs):
        runs = _runs(columns, by_heading=False)
    if not kind.variant.has_board:
        runs = [hand for run in runs for hand in _cut_into_hands(run)]
    seats = [_seat(run, kind) for run in runs]
    if kind.variant.has_board and any(column.heading for column in columns):
        seats = _with_a_board(seats, [sum(column.size for column in run) for run in runs])
    return _named(seats, names)


def _runs(columns: list[CardColumn], *, by_heading: bool) -> list[list[CardColumn]]:
    """Neighbouring columns of a card each go together. Any other column is a seat by itself."""
    is_card_by_card = 2 * sum(c.size == 1 for c in columns) > sum(c.size > 0 for c in columns)
    runs: list[list[CardColumn]] = []
    for column in columns:
        last = runs[-1][-1] if runs else None
        goes_on = bool(last and is_card_by_card and max(last.size, column.size) <= 1)
        if last and goes_on and column.index == last.index + 1:
            goes_on = not (by_heading and column.heading) or _follows(runs[-1], column)
        else:
            goes_on = False
        if goes_on:
            runs[-1].append(column if by_heading else column._replace(heading=""))
        else:
            runs.append([column if by_heading or column.size > 1 else column._replace(heading="")])
    return runs


def _follows(run: list[CardColumn], column: CardColumn) -> bool:
    """Whether a heading goes on from those of the run, as ``Ann 2`` does from ``Ann 1``."""
    if column.heading == run[-1].heading:
        return True
    first, this = (headings.CARD_NUMBER.fullmatch(c.heading) for c in (run[0], column))
    return bool(first and this and first[1] == this[1] and int(this[2]) == int(first[2]) + len(run))


def _cut_into_hands(run: list[CardColumn]) -> list[list[CardColumn]]:
    if len(run) <= HAND_SIZE or len(run) % HAND_SIZE:
        return [run]
    run = [column._replace(heading="") for column in run]
    return [run[start : start + HAND_SIZE] for start in range(0, len(run), HAND_SIZE)]


def _board_label(run: list[CardColumn]) -> str:
    street = headings.BOARD.fullmatch(headings.plain(run[0].heading))
    return "board" if street else ""


def _seat(run: list[CardColumn], kind: Kind) -> Seat:
    columns, name = tuple(column.index for column in run), run[0].heading
    if kind.variant.has_board and _board_label(run):
        return Seat(columns, is_board=True)
    is_numbered = len(run) > 1 and run[1].heading not in ("", name)
    if is_numbered and (numbered := headings.CARD_NUMBER.fullmatch(name)):
        name = numbered[1]
    is_a_name = not NO_NAME.fullmatch(headings.plain(name)) or (len(name) == 1 and name.isupper())
    name = for_terminal(WHOSE.sub("", name))[:LONGEST_LABEL] if is_a_name else ""
    return Seat(columns, name=name)


def _with_a_board(seats: list[Seat], sizes: list[int]) -> list[Seat]:
    """The board is what the headings call so, or else the only group of its size."""
    places = [place for place, seat in enumerate(seats) if seat.is_board]
    if places and HAND_SIZE in (sizes[place] for place in places):
        # The board is whole, so "River" is a player.
        places = [place for place in places if sizes[place] != 2]
    elif not places and sizes.count(HAND_SIZE) == 1:
        places = [sizes.index(HAND_SIZE)]
    return [replace(seat, is_board=place in places) for place, seat in enumerate(seats)]


def _named(seats: list[Seat], names: list[int]) -> tuple[Seat, ...]:
    """The seats, with the numbers that their headings give them, and their columns of names."""
    players = [seat for seat in seats if not seat.is_board]
    matches = [headings.PLAYER_NUMBER.fullmatch(headings.plain(seat.name)) for seat in players]
    numbers = [int(match[1]) for match in matches if match]
    named = {}
    for place, seat in enumerate(players):
        name_column = names[place] if len(names) == len(players) else None
        if len(numbers) == len(players):
            label = "" if numbers[place] == place + 1 else unnamed(numbers[place] - 1)
            named[seat] = replace(seat, label=label, name="", name_column=name_column)
        else:
            named[seat] = replace(seat, name_column=name_column)
    return tuple(named.get(seat, seat) for seat in seats)
