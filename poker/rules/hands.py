"""One player's hand."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from poker.rules.codes import Codes, cards_of, codes_of
from poker.rules.evaluation import best_fives, score
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import check_hand
from poker.rules.strengths import HandName, describe, name_of
from poker.rules.variants import BEST_FIVE, HAND_SIZE, Variant
from tabletop.core.cards import Card


@dataclass(frozen=True, order=True)
class Hand:
    """A player's own cards and any board that they share, of which the best five count.

    Hands compare by strength alone: the stronger is greater, and two that tie are equal.
    """

    cards: tuple[Card, ...] = field(compare=False)
    strength: int
    board: tuple[Card, ...] = field(default=(), compare=False)
    variant: Variant = field(default=BEST_FIVE, compare=False)

    @classmethod
    def of(cls, cards: Iterable[Card], *, best: bool = False) -> Self:
        """The hand of five cards or, with ``best``, of five to seven."""
        cards = tuple(cards)
        check_hand(codes_of(cards), Kind.BEST if best else Kind.FIVE)
        return cls(cards, score(BEST_FIVE, *_one_seat((), cards)).item())

    @classmethod
    def on_board(cls, cards: Iterable[Card], board: Iterable[Card], kind: Kind) -> Self:
        """A hold'em or Omaha hand, as it stands on the flop, the turn or the river."""
        cards, board, variant = tuple(cards), tuple(board), kind.variant
        if len(cards) not in variant.hand_sizes or not 3 <= len(board) <= variant.board_size:
            raise InvalidHand(f"{len(cards)} cards on a board of {len(board)} are not {kind.label}")
        if repeats := [card for card in board + cards if (board + cards).count(card) > 1]:
            raise InvalidHand(f"the {repeats[0].name} ({repeats[0]}) appears twice")
        return cls(cards, score(variant, *_one_seat(board, cards)).item(), board, variant)

    @classmethod
    def parse(cls, text: str, *, best: bool = False) -> Self:
        """Read a hand in any spelling that a hand file may use."""
        from poker.reading.lines import parse_line

        [codes] = parse_line(text, Kind.BEST if best else Kind.FIVE).hands
        return cls.of(cards_of(codes), best=best)

    @property
    def name(self) -> HandName:
        return name_of(self.strength)

    @property
    def description(self) -> str:
        return describe(self.strength)

    @cached_property
    def best_five(self) -> tuple[Card, ...]:
        """The five that count, in the order given and the board's first."""
        if len(self.board) + len(self.cards) == HAND_SIZE:
            return self.board + self.cards
        return cards_of(best_fives(self.variant, *_one_seat(self.board, self.cards)).tobytes())

    @cached_property
    def unused(self) -> tuple[Card, ...]:
        """The player's own cards that are not among the best five."""
        return tuple(card for card in self.cards if card not in self.best_five)

    @property
    def plays_the_board(self) -> bool:
        return self.best_five == self.board

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def __repr__(self) -> str:
        return f"<Hand {self}: {self.name}>"


def _one_seat(board: tuple[Card, ...], cards: tuple[Card, ...]) -> tuple[Codes, Codes]:
    codes = np.frombuffer(codes_of(board + cards), np.uint8)
    return codes[np.newaxis, : len(board)], codes[np.newaxis, np.newaxis, len(board) :]
