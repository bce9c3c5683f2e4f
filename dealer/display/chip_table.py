"""The felt of hold'em at one moment: stacks, bets and pots, beside the cards that may be seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat

from dealer.display.table_view import CardView, PlaceView, SeatView, around
from dealer.rules.decks import Cards, read
from dealer.rules.referees.actions import SeenAction
from dealer.rules.referees.holdem.chips import STREETS, Chips
from dealer.rules.referees.holdem.hands import best_five, in_words
from dealer.rules.referees.holdem.narration import percent
from dealer.rules.referees.offers import Fact


@dataclass(frozen=True, slots=True)
class ChipSeat:
    seat: SeatView
    stack: str
    cards: Sequence[CardView] = ()
    backs: int = 0
    bet: int = 0
    won: int = 0
    note: str = ""
    """Whatever there is to say while it has no bet out."""
    best_hand: str = ""
    equity: str = ""
    is_in: bool = False

    @property
    def style(self) -> str:
        flags = {"has-turn": self.seat.has_turn, "is-out": not self.is_in, "wins": self.won}
        return " ".join(name for name, applies in flags.items() if applies)


class ChipTable:
    """``seats`` starts with the nearest, and goes clockwise. Empty ones are not drawn."""

    def __init__(
        self,
        seats: Sequence[SeatView],
        board: PlaceView,
        actions: Sequence[SeenAction],
        facts: Sequence[Fact],
    ) -> None:
        self._chips, self._actions = Chips.reached_by(actions), actions
        self._board, self._held = read(board.spelling), {s.number: s.hand for s in seats}
        self._away = {fact.seat: fact for fact in facts}
        self.board = self._marked(board)
        self.nearest, *others = [self._seat(seat) for seat in seats if not seat.is_empty]
        self.sides = around(others)
        self.style = ("ring" if len(others) > 3 else "band") + " roomy" * (len(others) < 6)

    @property
    def pots(self) -> list[tuple[str, int]]:
        """What has been gathered from earlier streets."""
        pots = self._chips.pots
        names = chain(["Main pot" if len(pots) > 1 else "Pot"], repeat("Side pot"))
        return [(name, pot.chips) for name, pot in zip(names, pots, strict=False)]

    @property
    def with_bets(self) -> int:
        """All that there is to win, if that is more than the pots."""
        chips = self._chips
        return chips.total if any(stake.bet for stake in chips.stakes.values()) else 0

    def _seat(self, seat: SeatView) -> ChipSeat:
        chips, number = self._chips, seat.number
        if not (stake := chips.stakes.get(number)):
            away = self._away.get(number, Fact("Next hand" if chips.stakes else "Ready", ""))
            return ChipSeat(seat, away.value, note=away.label)
        if stake.has_folded:
            # Not even to its own seat, which someone else may have taken since.
            return ChipSeat(seat, f"{stake.stack:,}", bet=stake.bet, note="Folded")
        best_hand = in_words(read(seat.hand.spelling), self._board) if seat.hand.cards else ""
        if self._is_shown_down:
            note = best_hand.partition(",")[0]
        else:
            note = "Checked" * (number in self._checked)
        return ChipSeat(
            seat,
            f"{chips.stack(number):,}" if chips.stack(number) or chips.won else "All in",
            self._marked(seat.hand),
            seat.hand.backs,
            stake.bet,
            chips.won.get(number, 0),
            note,
            best_hand,
            percent(chips.equities[number]) if number in chips.equities else "",
            is_in=True,
        )

    @cached_property
    def _is_shown_down(self) -> bool:
        return any(action.verb == "show" for action in self._actions)

    @cached_property
    def _checked(self) -> set[int]:
        """On this street."""
        seats: set[int] = set()
        for action in reversed(self._actions):
            if action.verb in STREETS or action.verb == "win":
                break
            if action.verb == "check":
                seats.add(action.seat)
        return seats

    @cached_property
    def _winning(self) -> Cards:
        """The five cards of each hand that has taken a pot at a showdown."""
        winners = self._chips.won if self._is_shown_down else {}
        return sum((best_five(read(self._held[s].spelling), self._board) for s in winners), ())

    def _marked(self, place: PlaceView) -> list[CardView]:
        winning = {card.identity for card in self._winning}
        return [
            replace(card, style="marked" if card.identity in winning else "beaten")
            if winning
            else card
            for card in place.cards
        ]
