"""What a column's first cells hold: hands, single cards, or plainly something else."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from poker.reading.guard import Style, slips, tries_at_cards
from poker.reading.layout import headings
from poker.reading.phrases import cards_in, is_empty_seat
from poker.reading.tokens import TEXT, Tokens
from poker.rules.kinds import Kind
from poker.rules.notation.mistakes import likeness
from poker.rules.notation.spelling import SHEET_ERROR

NO_VALUE = {"na", "nan", "none", "null"}
NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?%?")
ID = re.compile(r"([A-Za-z]?)([0-9]{1,18})")


@dataclass(frozen=True)
class Column:
    """A column's heading, and the text and tokens of its first cells."""

    place: int
    heading: str
    cells: list[tuple[str, Tokens]]

    @cached_property
    def plain(self) -> str:
        return headings.plain(self.heading)

    @cached_property
    def filled(self) -> list[tuple[str, Tokens]]:
        """The cells that say something. Any column may have a blank, a fold or an error."""
        return [
            (text, tokens)
            for text, tokens in self.cells
            if tokens and not (has_no_value(tokens) or SHEET_ERROR.fullmatch(text))
        ]

    @cached_property
    def size(self) -> int:
        """How many cards its middling cell of cards has. Words alone count as one card."""
        sizes = sorted(filter(None, [cards_in(tokens) for _, tokens in self.filled]))
        return sizes[len(sizes) // 2] if sizes else min(len(self.filled), 1)

    @property
    def is_empty(self) -> bool:
        return not any(text for text, _ in self.cells)

    @property
    def is_numbers(self) -> bool:
        """Nothing but numbers, or ids that count up, as H1, H2 and H3 do."""
        texts = [text for text, _ in self.filled]
        ids = [match for match in map(ID.fullmatch, texts) if match]
        steps = {(a[1] == b[1], int(b[2]) - int(a[2])) for a, b in pairwise(ids)}
        # One number alone, under no heading, may be a rank that has lost its suit.
        are_enough = len(texts) > 1 or bool(texts and self.heading)
        counts_up = len(ids) == len(texts) and steps == {(True, 1)}
        return counts_up or (are_enough and all(map(NUMBER.fullmatch, texts)))

    def holds_a_hand(self, kind: Kind) -> bool:
        """Whether any cell has a hand's worth of cards, and fewer other words than cards."""
        sizes = ((cards_in(tokens), _words_in(tokens)) for _, tokens in self.filled)
        return any(cards >= max(kind.variant.hand_sizes[0], words) for cards, words in sizes)

    def is_mostly_cards(self, kind: Kind, style: Style, *, follows_cards: bool) -> bool:
        """Text outweighs cards only if it is various, as names are, or stands before the cards."""
        cards, texts = 0, []
        for text, tokens in self.filled:
            is_a_number = len(self.filled) > 1 and NUMBER.fullmatch(text)
            if not is_a_number and _may_be_cards(text, tokens, kind, style):
                cards += 1
            else:
                texts.append(text)
        return cards >= len(texts) or (cards > 0 and follows_cards and len(set(texts)) < 2)


def has_no_value(tokens: Tokens) -> bool:
    return is_empty_seat(tokens) or (len(tokens) == 1 and tokens[0].text.lower() in NO_VALUE)


def _words_in(tokens: Tokens) -> int:
    return sum(token.type is TEXT and not likeness(token.text) for token in tokens)


def _may_be_cards(text: str, tokens: Tokens, kind: Kind, style: Style) -> bool:
    if cards := cards_in(tokens):
        return cards >= _words_in(tokens) or bool(tokens[0].codes or tokens[-1].codes)
    # A slip matters only if no count would show that its cards were gone.
    variant = kind.variant
    unseen = variant.hand_sizes if variant.has_players else range(1, len(variant.hand_sizes))
    return bool(tries_at_cards(tokens)) or not slips(text, style).isdisjoint(unseen)
