"""A layout says what each column of a file is for. It is settled once, at the top."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from poker.reading import uci
from poker.reading.layout import headings
from poker.reading.parts import Row
from poker.reading.phrases import cards_in, has_no_value
from poker.reading.tokens import Tokens, tokenize
from poker.rules.kinds import Kind
from poker.rules.notation.spelling import CARD_CODES, SHEET_ERROR, spell_card
from tabletop.core.escaping import for_terminal

LONGEST_HEADING = 60
BOARD = "board"


class Role(Enum):
    CARDS = auto()
    OUT = auto()  # A seat whose heading says that it folded. It keeps its number.
    MARKED_TEXT = auto()
    TEXT = auto()  # Only its first cells say so, and cards in a later one are in doubt.
    EXPECTED = auto()
    SPACER = auto()
    UNUSED = auto()  # A result of Tabletop's own, or a rank, which is read with its suit.


@dataclass(eq=False)
class Column:
    place: int
    heading: str
    cells: Sequence[str] = ()
    role: Role = Role.CARDS
    only_cards: bool = False  # Its heading names a card, so no word in it is a note.

    def __post_init__(self) -> None:
        self.plain = headings.plain(self.heading)
        self.letter = headings.column_letter(self.place)
        self.title = for_terminal(self.heading)[:LONGEST_HEADING] or f"column {self.letter}"

    @cached_property
    def filled(self) -> list[tuple[str, Tokens]]:
        """The cells that say something. Any column may have a blank, a fold or an error."""
        cells = [(text, tokenize(text)) for text in self.cells if not SHEET_ERROR.fullmatch(text)]
        return [(text, tokens) for text, tokens in cells if tokens and not has_no_value(tokens)]

    @cached_property
    def size(self) -> int:
        """How many cards its middling cell of cards has. Words alone count as one card."""
        sizes = sorted(size for _, tokens in self.filled if (size := cards_in(tokens)))
        return sizes[len(sizes) // 2] if sizes else min(len(self.filled), 1)


@dataclass
class Seat:
    """The columns of one hand, or of the board. Text output has its label, but not its name."""

    columns: list[Column]
    name: str = ""
    label: str = ""


@dataclass
class Layout:
    """A file without columns has no seats, and each of its lines is read alone."""

    kind: Kind
    delimiter: str = ""
    columns: Sequence[Column] = ()
    seats: Sequence[Seat] = ()
    # Where a card takes two columns, the place of each suit and of its rank.
    pairs: Sequence[tuple[int, int]] = ()
    is_uci: bool = False
    # The titles and any header, by their numbers.
    top: dict[int, Row] = field(default_factory=dict)
    # Where most lines have their various names or numbers, from either end, and how to know one.
    named_places: Sequence[tuple[int, Callable[[str], bool]]] = ()
    # Which words beside the cards the first rows have, and so are kept: a "label" or a "note".
    kept_words: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.width = len(self.columns)
        names = [column.heading for column in self.columns]
        self.header = names if any(names) else []
        self.is_our_own = headings.is_our_own(names)
        self.is_our_csv = self.is_our_own and bool(self.delimiter)
        self.players = [seat for seat in self.seats if seat.label != BOARD]
        seated = (column for seat in self.seats for column in seat.columns)
        self.card_columns = [column.place for column in seated if column.role is Role.CARDS]
        self.answers = next(iter(self.having(Role.EXPECTED)), None)
        texts = self.having(Role.MARKED_TEXT, Role.TEXT, Role.OUT, Role.EXPECTED)
        self.kept = [column for column in texts if column is not self.answers]
        # The columns whose cells must pass the guard. Among seats, any text may tell of a fold.
        doubtful = self.kept if self.players[1:] else self.having(Role.TEXT)
        self.doubtful = doubtful + self.having(Role.SPACER)
        # The columns that say on each row who the players are.
        named = [c.place for c in self.kept if headings.PLAYER_NAME.fullmatch(c.plain)]
        self.name_columns = named if self.seats[1:] and len(named) == len(self.players) else []
        if self.is_our_own and {"seat_names", "winners"} <= {*names}:
            self.name_columns = [names.index("seat_names"), names.index("winners")]

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    @property
    def headings(self) -> tuple[str, ...]:
        """A different heading for each kept column."""
        headings: dict[str, None] = {}
        for place, heading in enumerate([*(c.title for c in self.kept), *self.kept_words], start=1):
            while heading in headings:
                heading = f"{heading} ({place})"
            headings[heading] = None
        return tuple(headings)

    def is_a_title_or_header(self, row: Row) -> bool:
        """The header may come again, where files were joined."""
        is_again = self.header and self.delimiter and row.headings_by(self.delimiter) == self.header
        return row.number in self.top or bool(is_again)

    def spell_pair(self, suit: str, rank: str) -> str:
        card = spell_card(rank, suit)
        is_numbers = self.is_uci and card and card not in CARD_CODES
        return uci.spell_card(rank, suit) if is_numbers else card


def most(votes: Iterable[object]) -> bool:
    each = list(map(bool, votes))
    return 2 * sum(each) > len(each)
