"""What hold'em adds to the live page of a refereed table."""

from functools import cached_property
from typing import NamedTuple

from dealer.display.refereed_page import RefereedPage
from dealer.display.standings import Standing, standings
from dealer.models import DealingSession, EventKind, Seat, turn_of
from dealer.rules.referees.holdem.house_rules import HouseRules
from dealer.rules.referees.holdem.referee import Holdem
from dealer.rules.referees.offers import Hint
from tabletop.core.names import isolated
from tabletop.core.tokens import Visitor

SECONDS_AFTER_FOLDS, SECONDS_AFTER_SHOWDOWN, SECONDS_FOR_A_SIDE_POT = 5, 9, 3


class Choices(NamedTuple):
    """On one's own turn. ``raises`` is empty if there can be none."""

    to_call: int
    raises: range
    sizes: list[tuple[str, int]]
    """Quick ones, short of all in."""

    @property
    def all_in(self) -> int | None:
        return self.raises[-1] if self.raises else None


class Absentee(NamedTuple):
    """Someone whose turn the dealer may take."""

    seat: Seat
    verb: str
    turn: str


class HoldemPage(RefereedPage):
    template = "dealer/holdem/state.html"
    game: Holdem | None

    def __init__(self, table: DealingSession, visitor: Visitor, hint: Hint | None = None) -> None:
        super().__init__(table, visitor, hint)
        # A hand's result tells who took each pot.
        self.log = [line for line in self.log if line.event.details.get("text") != "win"]

    @property
    def role(self) -> str:
        return f"Hand {self.game.round_number}" if self.game and self.is_player else super().role

    @property
    def house(self) -> HouseRules:
        return HouseRules.chosen(len(self.table.seating), **self.table.options)

    @cached_property
    def prompt(self) -> str:
        game, own = self._upcoming, self.own_seat and self.own_seat.number
        if winners := self.table.winners:
            is_own = self.own_seat and str(self.own_seat) == winners
            return f"{'You' if is_own else isolated(winners)} won the evening."
        if not game or self.is_own_turn:
            return super().prompt
        if self.may_buy_in:
            return "You are out of chips, and can buy in again."
        if game.round_is_over and not self.can_deal:
            return "A hand needs two players who have chips and are not sitting out."
        if own and not game.scores[own] and not game.round_is_over:
            return f"You are out. {super().prompt}"
        if own and own not in game.seats_in_play and (game.round_is_over or not game.hand(own)):
            return "You are sitting out." if game.scores[own] else "You are out of chips."
        return "" if game.round_is_over else super().prompt

    @property
    def latest_news(self) -> str:
        """The latest action or result, with whatever else everyone must be told of this change."""
        in_play = (EventKind.ACTION, EventKind.RESULT, EventKind.SHUFFLE)
        notices = [
            line.text
            for line in reversed(self.log)
            if line.event.version == self.table.version and line.event.kind not in in_play
        ]
        if self.result:
            return " ".join([self.result.headline, *notices * (not self.table.winners)])
        return " ".join(notices) or self.log[0].text

    @cached_property
    def choices(self) -> Choices | None:
        if not (self.game and self.is_own_turn):
            return None
        betting, sizes = self.game.betting, dict[int, str]()
        if betting.raises:
            for label, share in [("Least", 0), ("½ pot", 0.5), ("Pot", 1)]:
                if (bet := betting.raise_of(share)) < betting.raises[-1]:
                    sizes.setdefault(bet, label)
        return Choices(
            betting.to_call, betting.raises, [(name, bet) for bet, name in sizes.items()]
        )

    @property
    def absentee(self) -> Absentee | None:
        game = self.game
        if not (game and game.to_act and self.is_dealer) or self.is_own_turn:
            return None
        [seat], verb = game.to_act, "Fold" if game.betting.to_call else "Check"
        return Absentee(self.table.seat(seat), verb, turn_of(game, self.table.round_count, seat))

    @property
    def is_sitting_out(self) -> bool:
        return bool(self.game and self.own_seat) and self.own_seat in self.sitting_out

    @property
    def sitting_out(self) -> list[Seat]:
        return [self.table.seat(seat) for seat in self.game.notes.sitting_out] if self.game else []

    @property
    def may_buy_in(self) -> bool:
        return bool(self.game and self.own_seat and self.game.may_buy_in(self.own_seat.number))

    @property
    def can_deal(self) -> bool:
        return self._upcoming is not None and len(self._upcoming.seats_in_play) > 1

    @property
    def seconds_to_next_hand(self) -> int | None:
        """Only a page whose player is in that hand asks for it, so an empty room deals no more."""
        game = self._upcoming
        own = self.own_seat and self.own_seat.number
        if not (game and self.can_deal and own in game.seats_in_play):
            return None
        if not game.table.shown:
            return SECONDS_AFTER_FOLDS
        return SECONDS_AFTER_SHOWDOWN + SECONDS_FOR_A_SIDE_POT * (len(self.view.chips.pots) - 1)

    @property
    def plays_alone(self) -> bool:
        return len(self.taken_seats) == 1

    @property
    def nets(self) -> list[Standing]:
        if not self._upcoming:
            return []
        accounts = self._results[-1]["accounts"] if self._results else {}
        return standings(accounts, self.table.seating, self.table.sitters, self._upcoming.scores)

    @property
    def last_hand(self) -> int | None:
        """The number of the latest round that is a finished hand of this evening."""
        return self.table.round_count - (not self.result) if self._results else None

    @property
    def free_seats(self) -> list[Seat]:
        """But for one whose computer is out for good."""
        game = self.game
        if not game or game.winners or game.notes.house.buys_in_again:
            return super().free_seats
        return [s for s in super().free_seats if game.scores[s.number] or s.number not in game.nets]

    @cached_property
    def _upcoming(self) -> Holdem | None:
        """As the next deal will find it."""
        if not self.game or self.game.winners:
            return self.game
        seating = self.table.seating
        game = self.game.seated(frozenset(seat.number for seat in seating if seat.sitter))
        for seat in seating:
            if seat.is_computer and game.may_buy_in(seat.number):
                game = game.buy_in(seat.number)
        return game
