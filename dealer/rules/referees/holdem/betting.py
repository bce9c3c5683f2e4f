"""The betting of one hand of no-limit poker. It knows chips and seats, and no cards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self


class Blinds(NamedTuple):
    small: int
    big: int


@dataclass(frozen=True, slots=True)
class Stake:
    """One seat's chips in a hand."""

    seat: int
    stack: int
    """What it has not put in."""
    bet: int = 0
    """On this street."""
    in_pot: int = 0
    """From earlier streets."""
    has_folded: bool = False
    acted_at: int | None = None
    """The highest bet when it last acted on this street."""

    @property
    def is_all_in(self) -> bool:
        return not self.stack

    @property
    def greatest_bet(self) -> int:
        return self.bet + self.stack

    @property
    def put_in(self) -> int:
        return self.in_pot + self.bet

    def with_bet(self, bet: int) -> Self:
        """With its bet made up to this, or as near as its stack goes."""
        bet = min(bet, self.greatest_bet)
        return replace(self, bet=bet, stack=self.greatest_bet - bet)

    def gathered(self) -> Self:
        """With its bet in the pot, ready for the next street."""
        return replace(self, bet=0, in_pot=self.put_in, acted_at=None)


@dataclass(frozen=True, slots=True)
class Betting:
    """``fold``, ``call`` and ``raise_to`` are for the seat whose turn it is.

    They trust their caller to have asked ``to_call`` and ``why_not_raise``.
    """

    stakes: tuple[Stake, ...]
    """From the button's left, so the button is last."""
    blinds: Blinds
    highest: int = 0
    """The bet to match. Before the flop it is the whole big blind, even if that was short."""
    largest_raise: int = 0
    turn: int = 0
    """The seat to act, or 0 once the street's betting is over."""

    @classmethod
    def start(cls, stacks: Mapping[int, int], blinds: Blinds) -> Self:
        """With the blinds posted. ``stacks`` are by seat, from the button's left."""
        stakes = tuple(Stake(seat, stack) for seat, stack in stacks.items())
        betting = cls(stakes, blinds, highest=blinds.big)
        for seat, blind in zip(betting.blind_seats, blinds, strict=True):
            betting = betting._with(betting.of(seat).with_bet(blind))
        return betting._with_turn_after(betting.blind_seats[1])

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        stakes = tuple(Stake(**stake) for stake in stored["stakes"])
        return cls(**{**stored, "stakes": stakes, "blinds": Blinds(*stored["blinds"])})

    def of(self, seat: int) -> Stake:
        return self.stakes[self.seats.index(seat)]

    @property
    def seats(self) -> list[int]:
        return [stake.seat for stake in self.stakes]

    @property
    def blind_seats(self) -> tuple[int, int]:
        """Who posts the small one, and who the big. Of two players, the button posts the small."""
        first, second, *others = self.seats
        return (first, second) if others else (second, first)

    @property
    def still_in(self) -> list[Stake]:
        return [stake for stake in self.stakes if not stake.has_folded]

    @property
    def total(self) -> int:
        """All that has been put in, this street's bets included."""
        return sum(stake.put_in for stake in self.stakes)

    @property
    def to_call(self) -> int:
        stake = self.of(self.turn)
        return min(self.highest - stake.bet, stake.stack)

    @property
    def full_raise(self) -> int:
        return max(self.largest_raise, self.blinds.big)

    @property
    def raises(self) -> range:
        """Each whole bet that the seat to act may raise to. Empty if it may not raise."""
        if self.why_not_raise():
            return range(0)
        greatest = self.of(self.turn).greatest_bet
        return range(min(self.highest + self.full_raise, greatest), greatest + 1)

    def why_not_raise(self) -> str | None:
        own = self.of(self.turn)
        if own.greatest_bet <= self.highest:
            return "You have too few chips to raise. Call or fold."
        if all(other.greatest_bet <= self.highest for other in self.still_in if other != own):
            return "Nobody has the chips to call a raise. Call or fold."
        if own.acted_at is not None and self.highest - own.acted_at < self.full_raise:
            return "An all-in of less than a full raise does not let you raise again. Call or fold."
        return None

    def raise_of(self, share_of_pot: float) -> int:
        """The allowed raise that is nearest to this share of the pot, as it is after a call."""
        wanted = self.highest + int(share_of_pot * (self.total + self.to_call))
        return min(max(wanted, self.raises[0]), self.raises[-1])

    def fold(self) -> Self:
        return self._after_turn(replace(self.of(self.turn), has_folded=True))

    def call(self) -> Self:
        """A check is a call of nothing."""
        return self._after_turn(self.of(self.turn).with_bet(self.highest))

    def raise_to(self, bet: int) -> Self:
        raised = replace(
            self, highest=bet, largest_raise=max(self.largest_raise, bet - self.highest)
        )
        return raised.call()

    @property
    def unmatched(self) -> tuple[int, int]:
        """The seat with this street's greatest bet, and how much of it nobody else put in."""
        *_, second, first = sorted(self.stakes, key=lambda stake: stake.bet)
        return first.seat, first.bet - second.bet

    def gathered(self) -> Self:
        """The street is over: what nobody matched goes back, and the rest into the pot."""
        seat, chips = self.unmatched
        matched = self._with(self.of(seat).with_bet(self.of(seat).bet - chips))
        return type(self)(tuple(stake.gathered() for stake in matched.stakes), self.blinds)

    def next_street(self) -> Self:
        """Once the bets are gathered. Nobody has the turn if no more betting is possible."""
        return self._with_turn_after(self.seats[-1])

    def _after_turn(self, stake: Stake) -> Self:
        return self._with(replace(stake, acted_at=self.highest))._with_turn_after(stake.seat)

    def _with(self, changed: Stake) -> Self:
        stakes = tuple(changed if stake.seat == changed.seat else stake for stake in self.stakes)
        return replace(self, stakes=stakes)

    def _with_turn_after(self, seat: int) -> Self:
        start = self.seats.index(seat) + 1
        waiting = filter(self._must_act, self.stakes[start:] + self.stakes[:start])
        return replace(self, turn=next((stake.seat for stake in waiting), 0))

    def _must_act(self, own: Stake) -> bool:
        if own.has_folded or own.is_all_in:
            return False
        others = [other for other in self.still_in if other.seat != own.seat]
        if all(other.is_all_in and other.bet <= own.bet for other in others):
            return False
        return own.acted_at is None or own.bet < self.highest
