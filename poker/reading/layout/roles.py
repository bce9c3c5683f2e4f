"""The role of each column: cards and whose they are, kept, an expected answer, or a spacer."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from poker.rules.kinds import Kind


class FirstWord(Enum):
    """What begins the lines of a file that has no columns."""

    ANYTHING = auto()
    NUMBER = auto()
    NAME = auto()


class Pairs(Enum):
    """How a card is written where it takes two columns, a suit and then a rank."""

    UCI = auto()
    WORDS = auto()


@dataclass(frozen=True)
class Seat:
    """The columns of one hand, or of the board. Text output has its label, but not its name."""

    columns: tuple[int, ...]
    label: str = ""
    name: str = ""
    name_column: int | None = None
    is_board: bool = False


@dataclass(frozen=True)
class Kept:
    column: int
    heading: str
    # Only its cells said that it holds no cards, so a whole hand in it is in doubt.
    by_contents: bool = False


@dataclass(frozen=True)
class Layout:
    """A file without columns has no seats, and each of its lines is read alone."""

    kind: Kind
    delimiter: str = ""
    width: int = 0
    header: str = ""
    seats: tuple[Seat, ...] = ()
    kept: tuple[Kept, ...] = ()
    expected: int | None = None
    spacers: tuple[int, ...] = ()
    # Columns in which every word must be a card, where the count would not show one missing.
    only_cards: tuple[int, ...] = ()
    pairs: Pairs | None = None
    first_word: FirstWord = FirstWord.ANYTHING
    # Whether the words before and after a line's cards are kept, as two more columns.
    keeps_label: bool = False
    keeps_note: bool = False
    # Tabletop's own CSV guards its cells against spreadsheets.
    is_guarded: bool = False

    @cached_property
    def card_columns(self) -> tuple[int, ...]:
        return tuple(column for seat in self.seats for column in seat.columns)

    @cached_property
    def players(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.is_board)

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
