"""A layout says what each column of a file is for. It is settled once, at the top."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from poker.reading import uci
from poker.reading.layout.columns import Column, Role
from poker.reading.layout.headings import is_our_own
from poker.reading.layout.seating import Seat
from poker.reading.parts import Row
from poker.rules.kinds import Kind


@dataclass
class Layout:
    """A file without columns has no seats, and each of its lines is read alone."""

    kind: Kind
    delimiter: str = ""
    columns: Sequence[Column] = ()
    seats: Sequence[Seat] = ()
    # Where a card takes two columns, what makes one word of its rank and its suit.
    spell_pair: Callable[[str, str], str] | None = None
    # Where most lines have their various names or numbers, from either end, and how to know one.
    named_places: Sequence[tuple[int, Callable[[str], bool]]] = ()
    # Which words beside the cards the first rows have, and so are kept: a "label" or a "note".
    kept_words: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.width, headings = len(self.columns), [column.heading for column in self.columns]
        self.header = headings if any(headings) else []
        self.is_our_own = is_our_own(self.header)
        self.is_our_csv = self.is_our_own and bool(self.delimiter)
        self.is_uci = self.spell_pair is uci.spell_card
        self.players = [seat for seat in self.seats if not seat.is_board]
        self.card_columns = tuple(place for seat in self.seats for place in seat.columns)
        self.has_other_cells = bool(self.spell_pair) or len(self.card_columns) < self.width
        self.answers = next(iter(self._with(Role.EXPECTED)), None)
        self.spacers = self._with(Role.SPACER)
        texts = self._with(Role.MARKED_TEXT, Role.TEXT, Role.OUT, Role.EXPECTED)
        self.kept = [column for column in texts if column is not self.answers]
        # The columns whose cells must pass the guard. Among seats, any text may tell of a fold.
        self.doubtful = (self.kept if self.players[1:] else self._with(Role.TEXT)) + self.spacers
        # The columns that say on each row who the players are.
        self.name_columns = [s.name_column for s in self.players if s.name_column is not None]
        if self.is_our_own and {"seat_names", "winners"} <= {*self.header}:
            self.name_columns = [self.header.index("seat_names"), self.header.index("winners")]

    @property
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
