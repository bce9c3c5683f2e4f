"""The role of each column: cards and whose they are, kept, an expected answer, or a spacer."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from poker.reading.lines import Miscounts
from poker.rules.kinds import Kind


class Pairs(Enum):
    """How a card is written where it takes two columns, a suit and then a rank."""

    UCI = auto()
    WORDS = auto()


@dataclass(frozen=True)
class Seat:
    """The columns of one hand, or of the board. Text output has its label, but not its name.

    A seat that is out has no columns.
    """

    columns: tuple[int, ...]
    label: str = ""
    name: str = ""
    name_column: int | None = None
    is_board: bool = False


@dataclass(frozen=True)
class Kept:
    column: int
    heading: str
    # Whether its heading makes it text. If only its first cells did, cards in it are in doubt.
    is_marked: bool = True


@dataclass(frozen=True)
class Layout:
    """A file without columns has no seats, and each of its lines is read alone."""

    kind: Kind
    delimiter: str = ""
    width: int = 0
    header: tuple[str, ...] = ()
    seats: tuple[Seat, ...] = ()
    kept: tuple[Kept, ...] = ()
    expected: int | None = None
    spacers: tuple[int, ...] = ()
    # Columns whose headings name a card, so that no word in them is a note.
    only_cards: tuple[int, ...] = ()
    pairs: Pairs | None = None
    # Where lines without columns have their various names or numbers: 0 is first, and -1 last.
    # Each place comes with whether it has numbers.
    named_places: tuple[tuple[int, bool], ...] = ()
    # Whether the words before and after a line's cards are kept, as two more columns.
    keeps_label: bool = False
    keeps_note: bool = False
    # In Tabletop's own CSV and JSON: the columns of the seats' names and of the winners.
    own_names: tuple[int, ...] = ()
    is_our_own: bool = False
    # Tabletop's own CSV guards its cells against spreadsheets.
    is_guarded: bool = False
    # What the file's invalid lines have shown so far, to spare others of their shape the work.
    miscounts: Miscounts = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def card_columns(self) -> tuple[int, ...]:
        return tuple(column for seat in self.seats for column in seat.columns)

    @cached_property
    def players(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.is_board)

    @cached_property
    def name_columns(self) -> tuple[int, ...]:
        """The columns that say on each row who the players are."""
        columns = (seat.name_column for seat in self.players)
        return self.own_names or tuple(column for column in columns if column is not None)

    @cached_property
    def headings(self) -> tuple[str, ...]:
        """A different heading for each kept column."""
        wanted = [kept.heading for kept in self.kept]
        wanted += ["label"] * self.keeps_label + ["note"] * self.keeps_note
        headings: dict[str, None] = {}
        for place, heading in enumerate(wanted, start=1):
            while heading in headings:
                heading = f"{heading} ({place})"
            headings[heading] = None
        return tuple(headings)
