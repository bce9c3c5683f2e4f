"""The pot and the side pots, and who takes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dealer.rules.referees.holdem.betting import Stake

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


@dataclass(frozen=True, slots=True)
class Pot:
    chips: int
    seats: tuple[int, ...]
    """Those who filled it and have not folded, from the button's left."""

    def shares(self, strengths: Mapping[int, int]) -> dict[int, int]:
        """What each of the best hands takes. Odd chips go to those nearest the button's left."""
        best = max(strengths[seat] for seat in self.seats)
        winners = [seat for seat in self.seats if strengths[seat] == best]
        share, odd_chips = divmod(self.chips, len(winners))
        return {seat: share + (place < odd_chips) for place, seat in enumerate(winners)}


def pots_of(stakes: Sequence[Stake]) -> list[Pot]:
    """The main pot, then the side pots, from the bets that have been gathered.

    Only an all-in leaves a seat that is still in with less in the pot than the others.
    """
    still_in = [stake for stake in stakes if not stake.has_folded]
    pots, floor = [], 0
    for ceiling in sorted({stake.in_pot for stake in still_in} - {0}):
        chips = sum(min(stake.in_pot, ceiling) - min(stake.in_pot, floor) for stake in stakes)
        pots.append(Pot(chips, tuple(stake.seat for stake in still_in if stake.in_pot >= ceiling)))
        floor = ceiling
    return pots


def pot_name(index: int, count: int) -> str:
    """Of one among so many, counted from 0."""
    if not index:
        return "main pot" if count > 1 else "pot"
    return f"{ORDINALS[index - 1]} side pot" if count > 2 else "side pot"
