"""What the dealer chooses for an evening."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from dealer.rules.referees.holdem.betting import Blinds
from tabletop.core.refusals import Refusal

USUAL_STACK = 1_000
USUAL_BLINDS = Blinds(5, 10)
MAX_CHIPS = 1_000_000
"""For a starting stack, and for a blind however often it doubles."""


@dataclass(frozen=True, slots=True)
class HouseRules:
    stacks: tuple[int, ...]
    """What each seat buys in for."""
    blinds: Blinds = USUAL_BLINDS
    doubles_every: int = 0
    """After so many hands the blinds double. With 0 they never do."""
    buys_in_again: bool = False

    @classmethod
    def chosen(
        cls,
        players: int,
        stacks: int | Sequence[int] = USUAL_STACK,
        blinds: Sequence[int] = USUAL_BLINDS,
        doubles_every: int = 0,
        buys_in_again: bool = False,
    ) -> Self:
        """``stacks`` is one number for all, or one for each seat."""
        each = stacks if isinstance(stacks, Sequence) else [stacks] * players
        if not _are_chips(each, players):
            raise Refusal(
                f"Give one stack for all, or a list of {players}. "
                f"A stack is a whole number from 1 to {MAX_CHIPS:,}."
            )
        if not _are_chips(blinds, 2):
            raise Refusal(f"The blinds are two whole numbers from 1 to {MAX_CHIPS:,}.")
        if blinds[0] > blinds[1]:
            raise Refusal("The small blind cannot be more than the big blind.")
        if not isinstance(doubles_every, int) or doubles_every < 0:
            raise Refusal("The blinds double after a whole number of hands, or with 0 never.")
        return cls(tuple(each), Blinds(*blinds), doubles_every, buys_in_again)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls.chosen(len(stored["stacks"]), **stored)

    def blinds_in(self, hand: int) -> Blinds:
        """Hands count from 1."""
        due = max(hand - 1, 0) // self.doubles_every if self.doubles_every else 0
        doublings = min(due, (MAX_CHIPS // self.blinds.big).bit_length() - 1)
        return Blinds(self.blinds.small << doublings, self.blinds.big << doublings)


def _are_chips(amounts: object, count: int) -> bool:
    return (
        isinstance(amounts, Sequence)
        and len(amounts) == count
        and all(isinstance(chips, int) and 1 <= chips <= MAX_CHIPS for chips in amounts)
    )
