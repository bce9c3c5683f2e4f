"""A column: its heading, what its first cells hold, and the role that these give it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from poker.reading.guard import tries_at_cards
from poker.reading.layout import headings
from poker.reading.phrases import cards_in, has_no_value
from poker.reading.slips import Style, slips
from poker.reading.tokens import FOLDED, TEXT, Tokens, tokenize
from poker.rules.kinds import Kind
from poker.rules.notation.mistakes import likeness
from poker.rules.notation.spelling import SHEET_ERROR
from tabletop.core.escaping import for_terminal

LONGEST_HEADING = 60
NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?%?")
ID = re.compile(r"([A-Za-z]?)([0-9]{1,18})")


class Role(Enum):
    CARDS = auto()
    ONLY_CARDS = auto()  # Its heading names a card, so no word in it is a note.
    OUT = auto()  # A seat whose heading says that it folded. It keeps its number.
    MARKED_TEXT = auto()
    TEXT = auto()  # Only its first cells say so, and cards in a later one are in doubt.
    EXPECTED = auto()
    SPACER = auto()
    RESULT = auto()  # One of Tabletop's own, which is worked out again.


@dataclass(eq=False)
class Column:
    place: int
    heading: str
    cells: Sequence[str] = ()
    role: Role = Role.CARDS

    def __post_init__(self) -> None:
        self.plain, self.letter = headings.plain(self.heading), headings.column_letter(self.place)
        self.title = for_terminal(self.heading)[:LONGEST_HEADING] or f"column {self.letter}"

    @cached_property
    def filled(self) -> list[tuple[str, Tokens]]:
        """The cells that say something. Any column may have a blank, a fold or an error."""
        cells = [(text, tokenize(text)) for text in self.cells if not SHEET_ERROR.fullmatch(text)]
        return [(text, tokens) for text, tokens in cells if tokens and not has_no_value(tokens)]

    @cached_property
    def size(self) -> int:
        """How many cards its middling cell of cards has. Words alone count as one card."""
        sizes = sorted(filter(None, [cards_in(tokens) for _, tokens in self.filled]))
        return sizes[len(sizes) // 2] if sizes else min(len(self.filled), 1)

    @property
    def holds_cards(self) -> bool:
        return self.role in (Role.CARDS, Role.ONLY_CARDS)

    def holds_a_hand(self, kind: Kind) -> bool:
        """Whether any cell has a hand's worth of cards, and fewer other words than cards."""
        for _, tokens in self.filled:
            words = sum(token.type is TEXT and not likeness(token.text) for token in tokens)
            if cards_in(tokens) >= max(kind.variant.hand_sizes[0], words):
                return True
        return False

    def role_by_heading(self, kind: Kind) -> Role | None:
        if headings.EXPECTED.search(self.plain):
            return Role.EXPECTED
        if headings.TEXT.fullmatch(self.plain):
            return Role.MARKED_TEXT
        if FOLDED.search(self.plain):
            return Role.OUT if kind.variant.has_players and self.size > 1 else Role.MARKED_TEXT
        is_text = headings.TEXT_UNLESS_HANDS.fullmatch(self.plain) and self.size <= 1
        return Role.MARKED_TEXT if is_text and not self.holds_a_hand(kind) else None

    def role_by_cells(self, kind: Kind, style: Style, *, follows_cards: bool) -> Role:
        """Text outweighs cards only if it is various, as names are, or stands before the cards."""
        if not any(self.cells):
            return Role.SPACER if kind.variant.has_players and not self.plain else Role.CARDS
        if self.holds_a_hand(kind):
            return Role.CARDS
        if self._is_numbers():
            return Role.TEXT
        texts = [text for text, _ in self.filled if not self._may_be_cards(text, kind, style)]
        cards = len(self.filled) - len(texts)
        is_cards = cards >= len(texts) or (cards and follows_cards and len(set(texts)) < 2)
        return Role.CARDS if is_cards else Role.TEXT

    def _may_be_cards(self, text: str, kind: Kind, style: Style) -> bool:
        if cards_in(tokens := tokenize(text)):
            return any(end.codes or end.rare_codes for end in (tokens[0], tokens[-1]))
        if self.filled[1:] and NUMBER.fullmatch(text):
            return False
        # A slip matters only if no count would show that its cards were gone.
        sizes = kind.variant.hand_sizes
        unseen = sizes if kind.variant.has_players else range(1, len(sizes))
        return bool(tries_at_cards(tokens)) or not slips(text, style).isdisjoint(unseen)

    def _is_numbers(self) -> bool:
        """Nothing but numbers, or ids that count up, as H1, H2 and H3 do."""
        texts = [text for text, _ in self.filled]
        ids = [match for match in map(ID.fullmatch, texts) if match]
        steps = {(a[1] == b[1], int(b[2]) - int(a[2])) for a, b in pairwise(ids)}
        # One number alone, under no heading, may be a rank that has lost its suit.
        are_enough = len(texts) > 1 or bool(texts and self.heading)
        counts_up = len(ids) == len(texts) and steps == {(True, 1)}
        return counts_up or (are_enough and all(map(NUMBER.fullmatch, texts)))
