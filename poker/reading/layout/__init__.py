"""A layout says what each column of a file is for. It is settled once, at the top."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from poker.reading.layout.columns import Column, Role
from poker.reading.layout.headings import is_our_own
from poker.reading.layout.seating import Seat
from poker.reading.parts import Row
from poker.rules.kinds import Kind

# How a card is written where it takes two columns, a suit and then a rank.
Pairs = Enum("Pairs", ["UCI", "WORDS"])


@dataclass
class Layout:
    """A file without columns has no seats, and each of its lines is read alone."""

    kind: Kind
    delimiter: str = ""
    columns: Sequence[Column] = ()
    seats: Sequence[Seat] = ()
    pairs: Pairs | None = None
    # Where most lines have their various names or numbers, from either end, and how to know one.
    named_places: Sequence[tuple[int, Callable[[str], bool]]] = ()
    # Which words beside a line's cards are kept as columns: its "label", its "note" or both.
    kept_words: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.width = len(self.columns)
        headings = [column.heading for column in self.columns]
        self.header = headings if any(headings) else []
        self.is_our_own = is_our_own(self.header)
        # Tabletop's own CSV guards its cells against spreadsheets.
        self.is_guarded = self.is_our_own and bool(self.delimiter)
        self.players = [seat for seat in self.seats if not seat.is_board]
        self.card_columns = tuple(place for seat in self.seats for place in seat.columns)
        self.has_other_cells = bool(self.pairs) or len(self.card_columns) < self.width
        self.answers, self.spacers = self._with(Role.EXPECTED), self._with(Role.SPACER)
        texts = self._with(Role.MARKED_TEXT, Role.TEXT, Role.OUT) + self.answers[1:]
        self.kept = [column for column in self.columns if column in texts]
        # The columns whose cells must pass the guard. Among seats, any text may tell of a fold.
        self.doubtful = (self.kept if self.players[1:] else self._with(Role.TEXT)) + self.spacers

    @cached_property
    def name_columns(self) -> list[int]:
        """The columns that say on each row who the players are."""
        if self.is_our_own and {"seat_names", "winners"}.issubset(self.header):
            return [self.header.index("seat_names"), self.header.index("winners")]
        return [seat.name_column for seat in self.players if seat.name_column is not None]

    @cached_property
    def headings(self) -> tuple[str, ...]:
        """A different heading for each kept column."""
        headings: dict[str, None] = {}
        for place, heading in enumerate([*(c.title for c in self.kept), *self.kept_words], start=1):
            while heading in headings:
                heading = f"{heading} ({place})"
            headings[heading] = None
        return tuple(headings)

    def is_the_header(self, row: Row) -> bool:
        cells = row.cells_by(self.delimiter) if self.header and self.delimiter else [""]
        return [" ".join(cell.split()) for cell in cells] == self.header

    def _with(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]
