"""Where the chips lay after each action. It is read from the history alone, with no rules.

Besides its verb, an action has these remarks:

    deal                          the seats and their ``stacks``, from the button's left
    blind, call, raise, return    ``chips`` that it put in or took back, and ``stack`` left
    raise                         the bet that it went ``over``
    show, flop, turn              the seats and their ``equities``, if no more betting is possible
    win                           the ``chips`` taken ``of`` which ``pot``, and the winning ``hand``

Seats are in lists of pairs, since PostgreSQL does not keep the order of an object's keys.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from dealer.rules.referees.actions import SeenAction
from dealer.rules.referees.holdem.betting import Stake
from dealer.rules.referees.holdem.pots import Pot, pots_of

STREETS = {"flop": 3, "turn": 1, "river": 1}
"""With the cards that each adds to the board."""


def equities_of(action: SeenAction) -> dict[int, float]:
    return dict(action.remarks.get("equities", ()))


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
        return sum(stake.put_in for stake in self.stakes.values())

    def stack(self, seat: int) -> int:
        return self.stakes[seat].stack + self.won.get(seat, 0)

    def after(self, action: SeenAction) -> Self:
        said, seat = action.remarks, action.seat
        match action.verb:
            case "deal":
                return type(self)({s: Stake(s, stack) for s, stack in said["stacks"]})
            case "fold":
                return self._with(replace(self.stakes[seat], has_folded=True))
            case "blind" | "call" | "raise" | "return":
                stake = self.stakes[seat]
                return self._with(stake.with_bet(stake.greatest_bet - said["stack"]))
            case "show" | "flop" | "turn" | "river":
                return replace(self._gathered(), equities=equities_of(action))
            case "win":
                won = {**self.won, seat: self.won.get(seat, 0) + said["chips"]}
                return replace(self._gathered(), won=won)
        return self

    def _with(self, stake: Stake) -> Self:
        return replace(self, stakes={**self.stakes, stake.seat: stake})

    def _gathered(self) -> Self:
        return replace(self, stakes={seat: each.gathered() for seat, each in self.stakes.items()})
