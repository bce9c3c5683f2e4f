"""What an evening of hold'em has besides its hands: sitting out, buying in, and its end."""

from dataclasses import dataclass
from typing import Any

from dealer.models.custody import Custody
from dealer.models.events import EventKind
from dealer.models.recording import Recording
from dealer.models.refereeing import Refereeing, turn_of
from dealer.models.seats import Seat
from dealer.models.sessions import DealingSession
from dealer.rules.referees import Referee
from dealer.rules.referees.holdem.referee import Holdem
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor


@dataclass(frozen=True)
class HoldemEvening:
    table: DealingSession

    @property
    def game(self) -> Holdem:
        if not isinstance(game := Refereeing(self.table).game, Holdem):
            raise Refusal("This table is not playing hold'em.")
        return game

    def is_all_in(self, amount: int | None, turn: str) -> bool:
        """Whether this raise, on this turn, would take all that the player has."""
        game = self.game
        is_current = game.to_act and turn == turn_of(game, self.table.round_count, *game.to_act)
        return bool(is_current) and amount in game.betting.raises[-1:]

    def next_hand(self, round_number: int) -> None:
        """The computer always buys in again."""

        def with_computers_bought_in() -> Holdem:
            game = self.game
            for seat in self.table.seating:
                if seat.is_computer and game.may_buy_in(seat.number):
                    game = self._buy_in(game, seat)
            return game

        Refereeing(self.table).deal_after(round_number, with_computers_bought_in)

    def act_for(self, number: int, turn: str) -> None:
        """The dealer checks for someone who has gone, or folds if there is something to call."""
        table = self.table

        def act() -> Referee[Any]:
            game = self._unfinished_game
            if game.to_act != (number,) or turn != turn_of(game, table.round_count, number):
                raise Refusal("They have taken that turn, so nothing was done.")
            verb = "fold" if game.betting.to_call else "check"
            table.log(EventKind.ACT_FOR, table.seat(number), verb=verb)
            return Refereeing(table).play(game, number, verb)

        Refereeing(table).change(act)

    def sit_out(self, visitor: Visitor, number: int, *, is_out: bool) -> None:
        """For oneself, or by the dealer for anyone. With ``is_out`` false, sit in again."""
        table = self.table
        with table.changing():
            game, seat = self._unfinished_game, table.seat(number)
            if not seat.sitter:
                raise Refusal("Nobody is in that seat.")
            if visitor not in (seat.holder, table.dealer):
                raise Refusal("Only the dealer can do that for another player.")
            game = game.sit_out(number, is_out=is_out)
            kind = EventKind.SIT_OUT if is_out else EventKind.SIT_IN
            self._store(game, kind, seat, by_dealer=visitor != seat.holder)

    def buy_in(self, visitor: Visitor) -> None:
        with self.table.changing():
            self._buy_in(self._unfinished_game, self.table.seats_of(visitor)[0])

    def add_seat(self) -> None:
        table = self.table
        with table.changing():
            game = self._unfinished_game
            if not all(table.sitters):
                raise Refusal("There is an empty seat already.")
            game = game.with_another_seat()
            Custody(table).set_seat_count(game.table.seat_count)
            self._store(game, EventKind.ADD_SEAT, table.seating[-1])

    def end(self) -> None:
        """At once, or with the hand that is in play."""
        table = self.table
        with table.changing():
            game = self._unfinished_game.end_evening()
            if not game.winners:
                self._store(game, EventKind.LAST_HAND)
                return
            Recording(table).keep_result(game, table.rounds.get(number=table.round_count).result)
            self._store(game, EventKind.END_EVENING, winners=table.winners)

    @property
    def _unfinished_game(self) -> Holdem:
        if (game := self.game).winners:
            raise Refusal("The evening is over.")
        return game

    def _buy_in(self, game: Holdem, seat: Seat) -> Holdem:
        game = game.buy_in(seat.number)
        self._store(game, EventKind.BUY_IN, seat, chips=game.scores[seat.number])
        return game

    def _store(
        self, game: Holdem, kind: EventKind, seat: Seat | None = None, **details: Any
    ) -> None:
        """A change that moves no card and no turn, so the computer has nothing to answer."""
        self.table.stored_game = game.to_json()
        says = self.table.stored_state["referee"] | {"facts": list(map(list, game.facts()))}
        self.table.log(kind, seat, referee_says=says, **details)
