"""The decks that can be chosen, and runs of cards as text. A deck is listed from the bottom up."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from tabletop.core.cards import JOKER, Card, Face, Rank, Suit
from tabletop.core.refusals import Refusal

MAX_PACKS = 2
MAX_JOKERS = 4
LOWEST_RANKS = {rank.letter: rank for rank in Rank if rank is not Rank.ACE}
SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
"""In a sorted hand red and black take turns, so that two suits never run together."""


@dataclass(frozen=True, slots=True)
class TableCard:
    """One physical card. Two packs hold two aces of hearts: ``AH`` and ``AH2``.

    The identity gives the face away, so it is as secret as the face.
    """

    identity: str
    face: Face = field(compare=False, repr=False)

    @property
    def rank(self) -> Rank:
        """For games without jokers, as is ``suit``."""
        assert self.face.rank is not None
        return self.face.rank

    @property
    def suit(self) -> Suit:
        assert self.face.suit is not None
        return self.face.suit

    def __str__(self) -> str:
        return self.identity


Cards = tuple[TableCard, ...]


@dataclass(frozen=True, slots=True)
class DeckKind:
    packs: int = 1
    jokers: int = 0
    lowest: Rank = Rank.TWO
    """The ranks below it are left out. Aces always stay."""

    def __post_init__(self) -> None:
        if not 1 <= self.packs <= MAX_PACKS:
            raise Refusal("A deck is one pack or two.")
        if not 0 <= self.jokers <= MAX_JOKERS:
            raise Refusal(f"A deck has 0 to {MAX_JOKERS} jokers.")

    @property
    def cards(self) -> Cards:
        """Fresh: the first pack, then the second, then the jokers on top."""
        return _fresh(self)

    def refuse_unless_it_fits(self, players: int, hand_size: int) -> None:
        if players < 1 or hand_size < 1:
            raise Refusal("A deal needs at least one player, and at least one card each.")
        size = len(self)
        if players > size:
            raise Refusal(f"That deal does not fit the deck: it serves {size} players at most.")
        if players * hand_size > size:
            raise Refusal(
                f"That deal does not fit the deck of {size} cards. "
                f"{count_in_words(players, 'player')} can have at most {size // players} each."
            )

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        parts = ["two packs"] * (self.packs > 1)
        parts += [f"from the {self.lowest.word} up"] * (self.lowest > Rank.TWO)
        parts += [count_in_words(self.jokers, "joker")] * (self.jokers > 0)
        return count_in_words(len(self)) + (f" ({', '.join(parts)})" if parts else "")


def lowest_rank(given: int | str) -> Rank:
    """Read ``7``, ``"10"``, ``"T"`` or ``"j"`` as the lowest rank of a deck."""
    text = str(given).strip().upper()
    for letter, rank in LOWEST_RANKS.items():
        if text in (letter, str(rank.value)):
            return rank
    raise Refusal("The lowest rank is one of 2 to 10, J, Q and K. Aces always stay in the deck.")


@cache
def _fresh(kind: DeckKind) -> Cards:
    ranks = [Rank.ACE, *(rank for rank in LOWEST_RANKS.values() if rank >= kind.lowest)]
    pack = [Card(rank, suit) for suit in Suit for rank in ranks]
    packs = [_copy(face, number) for number in range(1, kind.packs + 1) for face in pack]
    return (*packs, *(_copy(JOKER, number) for number in range(1, kind.jokers + 1)))


def _copy(face: Face, number: int) -> TableCard:
    return TableCard(f"{face}{number if number > 1 else ''}", face)


USUAL_DECK = DeckKind()
BY_IDENTITY = {card.identity: card for card in DeckKind(MAX_PACKS, MAX_JOKERS).cards}


def spell(cards: Iterable[TableCard | Face]) -> str:
    return " ".join(map(str, cards))


def read(spelling: str) -> Cards:
    """The reverse of ``spell``."""
    return tuple(BY_IDENTITY[word] for word in spelling.split())


def by_suit(card: TableCard) -> tuple[int, int]:
    """A key to sort a hand by. Jokers go last."""
    if card.face == JOKER:
        return len(SUIT_ORDER), 0
    return SUIT_ORDER.index(card.suit), card.rank


def sorted_by_suit(cards: Iterable[TableCard]) -> Cards:
    return tuple(sorted(cards, key=by_suit))


def ace_low(card: TableCard) -> int:
    """Its rank, from 1 for an ace to 13 for a king."""
    return 1 if card.rank is Rank.ACE else card.rank


def pips(card: TableCard) -> int:
    """What a card counts against its holder: an ace 1, a court card 10, the rest their number."""
    return min(ace_low(card), 10)


def faces_of(cards: Iterable[TableCard]) -> list[Face]:
    return [card.face for card in cards]


def count_in_words(count: int, noun: str = "card") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
