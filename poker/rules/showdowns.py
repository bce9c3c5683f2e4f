"""A showdown: several players' hands, and who won."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from poker.rules.codes import cards_of
from poker.rules.hands import Hand
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.strengths import HandName
from poker.rules.variants import Variant
from poker.rules.verdicts import explain_result
from tabletop.core.cards import Card

EMPTY_SEAT = "-"


@dataclass(frozen=True)
class Showdown:
    """Hands that are compared. ``players`` names their holders, in the same order.

    An empty seat has no hand and no player, but ``positions``, each hand's seat from 0, counts it.
    """

    hands: tuple[Hand, ...]
    players: tuple[str, ...]
    positions: tuple[int, ...]

    @classmethod
    def of(cls, hands: Iterable[Hand | None], labels: Sequence[str] = ()) -> Self:
        """None is an empty seat. A hand without a label belongs to ``Player 1`` and so on."""
        seats = tuple(hands)
        taken = {position: hand for position, hand in enumerate(seats) if hand is not None}
        if not taken or len(labels) > len(seats):
            raise InvalidHand("a showdown needs a hand for each player")
        names = dict(enumerate(labels))
        players = tuple(names.get(position) or unnamed(position) for position in taken)
        return cls(tuple(taken.values()), players, tuple(taken))

    @classmethod
    def parse(cls, text: str, kind: Kind = Kind.SHOWDOWN) -> Self:
        """Read a line of a showdown, hold'em or Omaha file."""
        from poker.reading.lines import parse_line

        kind = Kind(kind)
        deal = parse_line(text, kind)
        board = cards_of(deal.board)

        def hand_of(cards: tuple[Card, ...]) -> Hand:
            return Hand.on_board(cards, board, kind) if board else Hand.of(cards, best=True)

        return cls.of([hand_of(cards_of(c)) if c else None for c in deal.hands], deal.labels)

    @cached_property
    def best(self) -> Hand:
        return max(self.hands)

    @property
    def board(self) -> tuple[Card, ...]:
        return self.hands[0].board

    @property
    def seats(self) -> list[tuple[str, Hand]]:
        return list(zip(self.players, self.hands, strict=True))

    @property
    def places(self) -> tuple[int, ...]:
        """Each hand's place. Tied hands share one: 1, 1, 3."""
        return tuple(1 + sum(other > hand for other in self.hands) for hand in self.hands)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(player for player, hand in self.seats if hand == self.best)

    @property
    def result(self) -> str:
        """``Player 2 wins: One pair``, or a tie, which lists its players if others lost."""
        return result_text(self.winners, len(self.hands), self.best.name)

    @property
    def reason(self) -> str:
        """Why, in words: ``Both have two pair; the ace kicker beats the jack.``"""
        strengths = [hand.strength for hand in self.hands]
        return explain_result(self.players, strengths, board_plays=self.best.plays_the_board)

    def __str__(self) -> str:
        from poker.reading.lines import write_label

        seats = [EMPTY_SEAT] * (self.positions[-1] + 1)
        for position, (player, hand) in zip(self.positions, self.seats, strict=True):
            label = "" if player == unnamed(position) else f"{write_label(player, hand.variant)}: "
            seats[position] = f"{label}{hand}"
        board = [" ".join(map(str, self.board))] if self.board else []
        return " | ".join(board + seats)


def showdown_from_codes(
    variant: Variant,
    board: bytes,
    hands: Sequence[bytes],
    strengths: Sequence[int],
    labels: Sequence[str] = (),
) -> Showdown:
    """The showdown of cards that were already checked and scored. An empty seat has no codes."""
    shared = cards_of(board)
    seats = (
        Hand(cards, strength, shared, variant) if (cards := cards_of(codes)) else None
        for codes, strength in zip(hands, strengths, strict=True)
    )
    return Showdown.of(seats, labels)


def result_text(winners: Sequence[str], hand_count: int, name: HandName) -> str:
    """A hand that is alone is only named."""
    if hand_count == 1:
        return str(name)
    if len(winners) == 1:
        return f"{winners[0]} wins: {name}"
    tied = f" ({', '.join(winners)})" if len(winners) < hand_count else ""
    return f"Tie: {name}{tied}"


def unnamed(position: int) -> str:
    return f"Player {position + 1}"
