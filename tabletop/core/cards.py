"""Playing cards, as the poker and dealer rules both know them."""

from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import Self

RANK_LETTERS = "23456789TJQKA"


class Rank(IntEnum):
    """A card's rank, with the ace high."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def letter(self) -> str:
        return RANK_LETTERS[self - 2]

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def plural(self) -> str:
        return "sixes" if self is Rank.SIX else f"{self.word}s"


class Suit(Enum):
    """A card's suit, in the order of a fresh deck."""

    HEARTS = "H"
    CLUBS = "C"
    SPADES = "S"
    DIAMONDS = "D"

    @property
    def letter(self) -> str:
        return self.value

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def symbol(self) -> str:
        return "♥♣♠♦"["HCSD".index(self.value)]


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a card in its standard spelling, such as ``AH`` or ``TD``."""
        if len(text) != 2 or text[0] not in RANK_LETTERS or text[1] not in "HCSD":
            raise ValueError(f"{text!r} is not a card: write a rank and a suit, such as AH or TD")
        return cls(Rank(RANK_LETTERS.index(text[0]) + 2), Suit(text[1]))

    @property
    def name(self) -> str:
        """The card as it is spoken: ``ace of hearts``."""
        return f"{self.rank.word} of {self.suit.word}"

    @property
    def short_name(self) -> str:
        """The card as its corner shows it: ``10♥``."""
        return ("10" if self.rank is Rank.TEN else self.rank.letter) + self.suit.symbol

    def __str__(self) -> str:
        return self.rank.letter + self.suit.letter

    def __repr__(self) -> str:
        return f"<Card {self}>"


@dataclass(frozen=True, slots=True)
class Joker:
    """The card with no rank and no suit."""

    rank: None = None
    suit: None = None

    @property
    def name(self) -> str:
        return "joker"

    @property
    def short_name(self) -> str:
        return self.name

    def __str__(self) -> str:
        return "JK"

    def __repr__(self) -> str:
        return f"<Card {self}>"


JOKER = Joker()
Face = Card | Joker
"""What the front of a card shows."""
