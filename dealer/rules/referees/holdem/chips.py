"""Where the chips lay after each action. It is read from the history alone, with no rules.

Besides its verb, an action says this in its remarks, which are ``name=value`` pairs:

    deal                          each seat's stack, from the button's left
    blind, call, raise, return    ``chips`` that it put in or took back, and ``stack`` left
    raise                         the bet that it went ``over``
    show, flop, turn              each seat's equity, once no more betting is possible
    win                           the ``chips`` taken ``of`` which ``pot``, and the winning ``hand``
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Self

from dealer.rules.referees.actions import SeenAction
from dealer.rules.referees.holdem.betting import Stake
from dealer.rules.referees.holdem.pots import Pot, pots_of

STREETS = {"flop": 3, "turn": 1, "river": 1}
"""With the cards that each adds to the board."""


def as_remarks(values: Mapping[Any, object]) -> list[str]:
    return [f"{name}={value}" for name, value in values.items()]


def remarks_of(action: SeenAction) -> dict[str, str]:
    return dict(remark.split("=") for remark in action.remarks)


def equities_of(action: SeenAction) -> dict[int, float]:
    return {int(seat): float(share) for seat, share in remarks_of(action).items()}


@dataclass(frozen=True, slots=True)
class Chips:
    """At one moment of a hand."""

    stakes: Mapping[int, Stake] = field(default_factory=dict)
    """By seat, from the button's left."""
    equities: Mapping[int, float] = field(default_factory=dict)
    won: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def reached_by(cls, actions: Iterable[SeenAction]) -> Self:
        return reduce(cls.after, actions, cls())

    @property
    def pots(self) -> list[Pot]:
        return pots_of(list(self.stakes.values()))

    @property
    def total(self) -> int:
        """All that has been put in, this street's bets included."""
        return sum(stake.in_pot + stake.bet for stake in self.stakes.values())

    def stack(self, seat: int) -> int:
        return self.stakes[seat].stack + self.won.get(seat, 0)

    def after(self, action: SeenAction) -> Self:
        said, seat = remarks_of(action), action.seat
        match action.verb:
            case "deal":
                return type(self)({int(s): Stake(int(s), int(stack)) for s, stack in said.items()})
            case "fold":
                return self._with(replace(self.stakes[seat], has_folded=True))
            case "blind" | "call" | "raise" | "return":
                stake = self.stakes[seat]
                return self._with(stake.betting(stake.greatest_bet - int(said["stack"])))
            case "show" | "flop" | "turn" | "river":
                return replace(self._gathered(), equities=equities_of(action))
            case "win":
                won = {**self.won, seat: self.won.get(seat, 0) + int(said["chips"])}
                return replace(self._gathered(), won=won)
        return self

    def _with(self, stake: Stake) -> Self:
        return replace(self, stakes={**self.stakes, stake.seat: stake})

    def _gathered(self) -> Self:
        return replace(self, stakes={seat: each.gathered() for seat, each in self.stakes.items()})
