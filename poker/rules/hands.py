"""One hand, and a showdown between several."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from poker.rules.codes import CARDS, CODE_OF, Codes, codes_from
from poker.rules.evaluation import best_fives, strengths_of
from poker.rules.kinds import HAND_SIZE, InvalidHand, Kind
from poker.rules.notation.runs import check_hand, read_hand
from poker.rules.notation.seats import read_showdown
from poker.rules.strengths import HandName, describe, name_of
from tabletop.core.cards import Card


@dataclass(frozen=True, order=True)
class Hand:
    """Five cards, or up to seven of which the best five count.

    Hands compare by strength alone: the stronger is greater, and two that tie are equal.
    """

    cards: tuple[Card, ...] = field(compare=False)
    strength: int

    @classmethod
    def of(cls, cards: Iterable[Card], *, best: bool = False) -> Self:
        """The hand of five cards or, with ``best``, of five to seven."""
        kind = Kind.BEST if best else Kind.FIVE
        cards = tuple(cards)
        check_hand(bytes(CODE_OF[card] for card in cards), kind)
        return cls(cards, int(strengths_of(_row_of(cards), kind)[0]))

    @classmethod
    def parse(cls, text: str, *, best: bool = False) -> Self:
        """Read a hand in any spelling that a hand file may use."""
        codes = read_hand(text, Kind.BEST if best else Kind.FIVE)
        return cls.of((CARDS[code] for code in codes), best=best)

    @property
    def name(self) -> HandName:
        return name_of(self.strength)

    @property
    def description(self) -> str:
        return describe(self.strength)

    @cached_property
    def best_five(self) -> tuple[Card, ...]:
        if len(self.cards) == HAND_SIZE:
            return self.cards
        return tuple(CARDS[code] for code in best_fives(_row_of(self.cards))[0])

    @cached_property
    def unused(self) -> tuple[Card, ...]:
        """The cards that are not among the best five."""
        return tuple(card for card in self.cards if card not in self.best_five)

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def __repr__(self) -> str:
        return f"<Hand {self}: {self.name}>"


@dataclass(frozen=True)
class Showdown:
    """Hands that are compared. ``players`` names their holders, in the same order."""

    hands: tuple[Hand, ...]
    players: tuple[str, ...]

    @classmethod
    def of(cls, hands: Iterable[Hand], labels: Sequence[str] = ()) -> Self:
        """A hand without a label belongs to ``Player 1``, ``Player 2`` and so on."""
        hands = tuple(hands)
        if not hands or len(labels) > len(hands):
            raise InvalidHand("a showdown needs a hand for each player")
        padded = [*labels, *[""] * (len(hands) - len(labels))]
        return cls(hands, tuple(label or _unnamed(seat) for seat, label in enumerate(padded)))

    @classmethod
    def parse(cls, text: str) -> Self:
        codes, labels = read_showdown(text)
        cards = [CARDS[code] for code in codes]
        starts = range(0, len(cards), HAND_SIZE)
        return cls.of((Hand.of(cards[start : start + HAND_SIZE]) for start in starts), labels)

    @cached_property
    def best(self) -> Hand:
        return max(self.hands)

    @property
    def seats(self) -> list[tuple[str, Hand]]:
        return list(zip(self.players, self.hands, strict=True))

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(player for player, hand in self.seats if hand == self.best)

    @property
    def result(self) -> str:
        """``Player 2 wins: One pair``, or a tie, which lists its players if others lost."""
        winners = self.winners
        if len(winners) == 1:
            return f"{winners[0]} wins: {self.best.name}"
        tied = f" ({', '.join(winners)})" if len(winners) < len(self.hands) else ""
        return f"Tie: {self.best.name}{tied}"

    def __str__(self) -> str:
        return " | ".join(
            str(hand) if player == _unnamed(seat) else f"{player}: {hand}"
            for seat, (player, hand) in enumerate(self.seats)
        )


def _unnamed(seat: int) -> str:
    return f"Player {seat + 1}"


def _row_of(cards: Sequence[Card]) -> Codes:
    return codes_from([bytes(CODE_OF[card] for card in cards)], len(cards))
