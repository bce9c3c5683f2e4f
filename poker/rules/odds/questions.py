"""What is asked: the players' hands or ranges, the board so far and any dead cards."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from poker.rules.codes import CARDS, NO_CARD, spell
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.mistakes import explain, likeness
from poker.rules.notation.spelling import CARD_CODES, split_words
from poker.rules.odds.ranges import Range, names_a_class, read_range, refuse_what_is_not_read
from poker.rules.variants import MAX_PLAYERS, Variant
from tabletop.core.escaping import for_terminal

# Room for a range that lists all 169 classes of hand.
MAX_TEXT_LENGTH = 1000
BOARD_SIZES = (0, 3, 4, 5)
RANGE_HAND_SIZE = 2
KINDS_BY_HAND_SIZE = {kind.variant.max_hand_size: kind for kind in Kind if kind.variant.has_board}

# A player's cards as codes, or the range that they come from.
Holding = bytes | Range


@dataclass(frozen=True)
class Question:
    """A question that can be answered. Making one that cannot raises InvalidHand."""

    holdings: tuple[Holding, ...]
    board: bytes = b""
    dead: bytes = b""

    @classmethod
    def parse(cls, hands: Sequence[str], board: str = "", dead: str = "") -> Self:
        if isinstance(hands, str):
            raise TypeError('Give the hands as a list, such as ["AhAd", "KsKc"].')
        return cls(read_holdings(hands), read_cards(board, "Board"), read_cards(dead, "Dead cards"))

    def __post_init__(self) -> None:
        if len(self.holdings) < 2:
            raise InvalidHand(f"Odds need 2 to {MAX_PLAYERS} hands, such as AhAd and KsKc.")
        if len(self.board) not in BOARD_SIZES:
            raise InvalidHand(f"The board has {_count(len(self.board))}, but needs 0, 3, 4 or 5.")
        self._check_hand_sizes()
        refuse_shared_cards(self.holdings, self.board, self.dead)
        self._check_deck()

    @property
    def kind(self) -> Kind:
        return KINDS_BY_HAND_SIZE[_size(self.holdings[0])]

    @property
    def variant(self) -> Variant:
        return self.kind.variant

    @property
    def has_ranges(self) -> bool:
        return any(isinstance(holding, Range) for holding in self.holdings)

    @property
    def known_cards(self) -> bytes:
        hands = [holding for holding in self.holdings if isinstance(holding, bytes)]
        return b"".join([*hands, self.board, self.dead])

    @property
    def cards_to_come(self) -> int:
        return self.variant.board_size - len(self.board)

    def possible_hands(self, seat: int) -> list[bytes]:
        """What the player may hold, given the cards that are known. In a fixed order."""
        holding = self.holdings[seat]
        if isinstance(holding, bytes):
            return [bytes(sorted(holding))]
        known = set(self.known_cards)
        return sorted(filter(known.isdisjoint, holding.hands))

    def _check_hand_sizes(self) -> None:
        for number, holding in enumerate(self.holdings, start=1):
            if _size(holding) not in KINDS_BY_HAND_SIZE:
                raise wrong_size(f"Hand {number}", _size(holding))
            if _size(holding) != _size(self.holdings[0]):
                raise InvalidHand(
                    f"Hand 1 is {_what(self.holdings[0])}, but hand {number} is {_what(holding)}. "
                    "All hands must be of one game."
                )

    def _check_deck(self) -> None:
        needed = sum(map(_size, self.holdings)) + self.variant.board_size
        if needed + len(self.dead) > NO_CARD:
            raise InvalidHand(
                f"Too many cards are dead: the hands and the board need {needed}, "
                f"and only {NO_CARD - len(self.dead)} are left."
            )
        for seat, holding in enumerate(self.holdings):
            if not self.possible_hands(seat):
                raise InvalidHand(
                    f"Hand {seat + 1} cannot be dealt: every hand of {holding!s} needs a card "
                    "that is in another hand, on the board or dead."
                )


def read_holdings(hands: Sequence[str]) -> tuple[Holding, ...]:
    refuse_too_many(len(hands))
    return tuple(read_holding(text, f"Hand {seat + 1}") for seat, text in enumerate(hands))


def read_holding(text: str, place: str) -> Holding:
    """The cards that the text gives, or else its range. ``place`` starts any message."""
    with _reading(text, place):
        refuse_what_is_not_read(text)
        words = _words(text)
        parts = [len(_words(part)) for part in re.split("[,;-]", text)]
        # AhKh,AdKd and AhKh,QQ are ranges, while Ah,Kh,Ad,Kd is one hand.
        is_a_list = len(parts) > 1 and RANGE_HAND_SIZE in parts and len(words) > RANGE_HAND_SIZE
        is_cards = any(word in CARD_CODES for word in words) and all(map(likeness, words))
        if not text.strip() or (is_cards and not is_a_list and not names_a_class(text)):
            return _codes(words)
        return read_range(text)


def read_cards(text: str, place: str) -> bytes:
    with _reading(text, place):
        return _codes(_words(text))


def wrong_size(hand: str, cards: int) -> InvalidHand:
    return InvalidHand(
        f"{hand} has {_count(cards)}, but a hand has 2 in hold'em (AhAd) and 4 in Omaha (AhAdKsKc)."
    )


def refuse_too_many(hands: int) -> None:
    if hands > MAX_PLAYERS:
        raise InvalidHand(f"That is {hands} hands, but odds take at most {MAX_PLAYERS}.")


def refuse_shared_cards(holdings: Sequence[Holding], board: bytes, dead: bytes) -> None:
    groups = {f"in hand {seat + 1}": holding for seat, holding in enumerate(holdings)}
    seen: dict[int, str] = {}
    for where, codes in (groups | {"on the board": board, "among the dead cards": dead}).items():
        for code in codes if isinstance(codes, bytes) else ():
            if code in seen:
                both = f" {where}" if seen[code] == where else f": {seen[code]} and {where}"
                raise InvalidHand(f"The {CARDS[code].name} ({CARDS[code]}) is given twice{both}.")
            seen[code] = where


def spell_holding(holding: Holding) -> str:
    return spell(holding) if isinstance(holding, bytes) else holding.text


@contextmanager
def _reading(text: str, place: str) -> Iterator[None]:
    if len(text) > MAX_TEXT_LENGTH:
        raise InvalidHand(f"{place}: the text may have up to {MAX_TEXT_LENGTH:,} characters.")
    try:
        yield
    except InvalidHand as error:
        raise InvalidHand(f"{place}: {for_terminal(str(error))}.") from None


def _words(text: str) -> list[str]:
    """The words, with run-together cards taken apart even if one of only two is mistyped."""
    words: list[str] = []
    for word in split_words(text):
        pairs = re.findall("10.?|..?", word)
        words += pairs if len(word) > 3 and not CARD_CODES.keys().isdisjoint(pairs) else [word]
    return words


def _codes(words: list[str]) -> bytes:
    for word in words:
        if word not in CARD_CODES:
            raise InvalidHand(explain(word))
    return bytes(CARD_CODES[word] for word in words)


def _size(holding: Holding) -> int:
    return len(holding) if isinstance(holding, bytes) else RANGE_HAND_SIZE


def _what(holding: Holding) -> str:
    if isinstance(holding, Range):
        return "a range, which only hold'em has"
    return f"{KINDS_BY_HAND_SIZE[len(holding)].label} ({len(holding)} cards)"


def _count(cards: int) -> str:
    return {0: "no cards", 1: "1 card"}.get(cards, f"{cards} cards")
