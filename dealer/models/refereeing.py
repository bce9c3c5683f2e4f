"""A game under a referee: starting it, the players' actions, and the computer's replies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dealer.models.custody import Custody
from dealer.models.events import EventKind
from dealer.models.recording import Recording
from dealer.models.seats import Seat
from dealer.models.sessions import DealingSession
from dealer.rules.computer import Level, choose, replies
from dealer.rules.decks import Cards
from dealer.rules.games import Game
from dealer.rules.referees import REFEREES, Referee, from_json
from dealer.rules.referees.offers import Hint
from tabletop.core import work
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor

ATTEMPTS = 6


class MustThink(Exception):
    """Undoes a change that gives the computer a turn which it has not yet thought about."""


def turn_of(game: Referee[Any], round_number: int, seat: int) -> str:
    """Names a seat's next choice. Unlike a version, it stays while others pass or come and go."""
    made = sum(action.seat == seat and not action.by_referee for action in game.history)
    return f"{round_number}-{seat}-{made}"


@dataclass(frozen=True)
class Refereeing:
    table: DealingSession

    @classmethod
    def against_the_computer(cls, visitor: Visitor, game: Game, name: str = "") -> DealingSession:
        """A new table, with its first round dealt."""
        table = DealingSession.objects.start(visitor, game.min_seats, game=game, referee=True)
        cls(table).start(visitor, 0, name)
        return table

    @property
    def game(self) -> Referee[Any]:
        self.table.refuse_unless_refereed()
        if self.table.stored_game is None:
            raise Refusal("The game has not started.")
        return from_json(self.table.stored_game)

    def start(
        self,
        visitor: Visitor,
        round_number: int,
        name: str = "",
        level: Level | None = None,
        *,
        joins: bool = False,
    ) -> None:
        """The first game, or a rematch. If nobody has joined, whoever starts it always does."""
        table = self.table

        def new_game() -> Referee[Any]:
            table.refuse_unless_refereed()
            if table.game_is_on:
                raise Refusal("The game has started already.")
            rules = REFEREES[table.game_key]
            if table.stored_game is None:
                if visitor != table.dealer:
                    raise Refusal("Only the dealer can start the first game.")
                if joins or not any(seat.holder for seat in table.seating):
                    self._seat_starter(visitor, name)
                self._fill_seats(keeps_empty=rules.keeps_empty_seats)
            table.level, table.winners = level.value if level else table.level, ""
            return rules.new(len(table.seating), **table.options)

        self.deal_after(round_number, new_game)

    def next_round(self, round_number: int) -> None:
        self.deal_after(round_number, lambda: self.game)

    def deal_after(self, round_number: int, prepare: Callable[[], Referee[Any]]) -> None:
        """Everyone has the button, so a press that comes second does nothing."""
        table = self.table

        def deal() -> Referee[Any] | None:
            if round_number != table.round_count:
                return None
            game = prepare()
            taken = frozenset(seat.number for seat in table.seating if seat.sitter)
            game = game.seated(taken).next_round(table.next_shuffle)
            Recording(table).begin_round(game)
            return game

        if round_number == table.round_count:
            self.change(deal)

    def act(self, visitor: Visitor, words: str, cards: Cards, turn: str) -> None:
        def take_turn() -> Referee[Any]:
            game, seat = self.game, self.table.seats_of(visitor)[0].number
            if turn != turn_of(game, self.table.round_count, seat):
                raise Refusal("That turn is over, so nothing was done. This is the table now.")
            return self.play(game, seat, game.pressed(seat, words, cards))

        self.change(take_turn)

    def hint(self, seat: int) -> Hint:
        game = self.game
        return game.hint(seat, work.run(choose, game.view(seat), Level.HARD))

    def give_to_computer(self, number: int) -> None:
        custody = Custody(self.table)
        self._give_up(lambda: custody.taken_seat(number), custody.seat_computer)

    def leave(self, visitor: Visitor) -> None:
        self._give_up(lambda: self.table.seats_of(visitor)[0], Custody(self.table).release)

    def end_game(self) -> None:
        table = self.table
        with table.changing():
            if not table.game_is_on:
                raise Refusal("No game is under way.")
            Recording(table).finish_round(self.game)
            table.stored_game = None
            table.log(EventKind.END_GAME, state=table.fresh_state, referee_says={})

    def change(self, step: Callable[[], Referee[Any] | None]) -> None:
        """One change to the table: a step, and then all that the computer does in reply.

        The computer never thinks under the lock. If it must, the change is undone, and is made
        again once the replies are known. So a step may run more than once.
        """
        table = self.table
        thought_about, answers = None, list[tuple[int, str]]()
        for _ in range(ATTEMPTS):
            try:
                with table.changing():
                    if (game := step()) is None:
                        return
                    levels = {s.number: Level(table.level) for s in table.seating if s.is_computer}
                    if not levels.keys().isdisjoint(game.to_act):
                        if thought_about != (game, levels):
                            raise MustThink
                        for seat, action in answers:
                            game = self.play(game, seat, action)
                    table.stored_game = game.to_json()
                    return
            except MustThink:
                assert game is not None
                thought_about, answers = (game, levels), work.run(replies, game, levels)
        raise Refusal("The table kept changing, so nothing was done. Try again.")

    # Parts of a change

    def play(self, game: Referee[Any], seat: int, action: str) -> Referee[Any]:
        game = game.after(seat, action)
        Recording(self.table).add_actions(game)
        return game

    def _give_up(self, find_seat: Callable[[], Seat], release: Callable[[Seat], None]) -> None:
        def step() -> Referee[Any] | None:
            self.table.refuse_unless_refereed()
            seat = find_seat()
            release(seat)
            if self.table.stored_game is None:
                return None
            return self.game.given_to_computer(seat.number)

        self.change(step)

    def _seat_starter(self, visitor: Visitor, name: str) -> None:
        table = self.table
        if not table.seats_of(visitor) and (seat := table.free_seat):
            is_in_use = name.casefold() in {str(other).casefold() for other in table.seating}
            seat.give_to(visitor, "" if is_in_use else name)
            Custody(table).seat_taken(seat)

    def _fill_seats(self, *, keeps_empty: bool) -> None:
        table, custody = self.table, Custody(self.table)
        while table.player_count < table.game.min_seats:
            custody.seat_computer(table.seat(table.sitters.index("") + 1))
        if not keeps_empty:
            custody.set_seat_count(table.player_count)
