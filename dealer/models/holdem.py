"""What an evening of hold'em has besides its hands: sitting out, buying in, and its end."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dealer.models.custody import Custody
from dealer.models.events import EventKind
from dealer.models.refereeing import Refereeing, turn_of
from dealer.models.seats import Seat
from dealer.models.sessions import DealingSession
from dealer.rules.referees import Referee
from dealer.rules.referees.holdem.referee import Holdem
from dealer.rules.referees.words import listed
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
        """The computer always buys in again. A press that comes second does nothing."""
        table = self.table

        def deal() -> Referee[Any] | None:
            if round_number != table.round_count:
                return None
            game = self.game
            for seat in table.seating:
                if seat.is_computer and game.may_buy_in(seat.number):
                    game = self._buying_in(game, seat)
            return Refereeing(table).deal(game)

        Refereeing(table).change(deal)

    def act_for(self, number: int, turn: str) -> None:
        """The dealer checks for someone who has gone, or folds if there is something to call."""
        table = self.table

        def act(game: Holdem) -> Referee[Any]:
            if game.to_act != (number,) or turn != turn_of(game, table.round_count, number):
                raise Refusal("They have taken that turn, so nothing was done.")
            verb = "fold" if game.betting.to_call else "check"
            table.log(EventKind.ACT_FOR, table.seat(number), verb=verb)
            return Refereeing(table).record(game, game.after(number, verb))

        self._change(act)

    def sit_out(self, visitor: Visitor, number: int, *, is_out: bool) -> None:
        """For oneself, or by the dealer for anyone. With ``is_out`` false, sit in again."""
        table = self.table

        def sit(game: Holdem) -> Holdem:
            if not (seat := table.seat(number)).sitter:
                raise Refusal("Nobody is in that seat.")
            if visitor not in (seat.holder, table.dealer):
                raise Refusal("Only the dealer can do that for another player.")
            game = game.sit_out(number, is_out=is_out)
            kind = EventKind.SIT_OUT if is_out else EventKind.SIT_IN
            self._tell(game, kind, seat, by_dealer=visitor != seat.holder)
            return game

        self._change(sit)

    def buy_in(self, visitor: Visitor) -> None:
        self._change(lambda game: self._buying_in(game, self.table.seats_of(visitor)[0]))

    def add_seat(self) -> None:
        table = self.table

        def add(game: Holdem) -> Holdem:
            if not all(table.sitters):
                raise Refusal("There is an empty seat already.")
            game = game.with_another_seat()
            Custody(table).set_seat_count(game.table.seat_count)
            table.log(EventKind.ADD_SEAT, table.seating[-1])
            return game

        self._change(add)

    def end(self) -> None:
        """At once, or with the hand that is in play."""
        table = self.table

        def end(game: Holdem) -> Holdem:
            game = game.end_evening()
            if not game.winners:
                table.log(EventKind.LAST_HAND)
                return game
            table.winners = listed(table.sitters[seat - 1] for seat in game.winners)
            last = table.rounds.get(number=table.round_count)
            last.winners = table.winners
            last.result |= {"winners": list(game.winners)}
            last.save(update_fields=["winners", "result"])
            table.log(EventKind.END_EVENING, winners=table.winners)
            return game

        self._change(end)

    def _change(self, step: Callable[[Holdem], Referee[Any]]) -> None:
        def unless_over() -> Referee[Any]:
            if (game := self.game).winners:
                raise Refusal("The evening is over.")
            return step(game)

        Refereeing(self.table).change(unless_over)

    def _buying_in(self, game: Holdem, seat: Seat) -> Holdem:
        game = game.buy_in(seat.number)
        self._tell(game, EventKind.BUY_IN, seat, chips=game.scores[seat.number])
        return game

    def _tell(self, game: Holdem, kind: EventKind, seat: Seat, **details: Any) -> None:
        says = self.table.stored_state["referee"] | {"facts": list(map(list, game.facts()))}
        self.table.log(kind, seat, referee_says=says, **details)
