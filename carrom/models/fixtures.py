"""A game's place in an evening, and what can be done only to such a game."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import models, transaction

from carrom.models.decisions import Decision
from carrom.models.games import Game, refuse_if
from carrom.models.players import TYPED_IN, Player
from carrom.models.roles import ORGANISER
from carrom.models.scoreboard import State
from carrom.rules.formats import Tournament
from carrom.rules.schedule import Pair, Pairing
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor

NO_DRAWS = "A knockout game cannot be drawn. Play on until someone leads."


class Fixture(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="fixture")
    evening = models.ForeignKey("carrom.Evening", models.CASCADE, related_name="fixtures")
    round = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.evening}, round {self.round}"

    def take_seats(self, visitor: Visitor, numbers: Iterable[int]) -> None:
        """A player takes their own seat, or one phone takes both."""
        with self._changing_unfinished() as game:
            for seat in map(game.seat, numbers):
                if seat.is_free:
                    seat.give_to(visitor, seat.name)
                    game.seat_taken(seat)
                elif seat.holder != visitor:
                    raise Refusal(f"{seat}’s seat is taken. The organiser can free it.")

    def free_seat(self, visitor: Visitor, number: int) -> None:
        """The organiser frees any seat, and a player their own."""
        with self._changing_unfinished() as game:
            seat = game.seat(number)
            if seat.holder != visitor:
                game.act_as(ORGANISER, visitor)
            if seat.is_free:
                raise Refusal(f"{seat}’s seat is already free.")
            seat.give_to(None, seat.name)
            game.state, game.take_back_offer = State.WAITING, ""

    # Results that play did not give

    def refuse_if_over(self) -> None:
        if self.game.is_over:
            raise Refusal(f"The game is over: {self.game.summary}.")

    def enter_result(self, scores: Pair) -> None:
        with self._changing_unfinished() as game:
            refuse_if(self.obstacle_to_ending_at(scores))
            game.decide(Decision.Kind.ENTERED, scores=scores)

    def record_walkover(self, winner: int) -> None:
        with self._changing_unfinished() as game:
            game.decide(Decision.Kind.WALKOVER, winner=winner)

    def call_time(self) -> None:
        with self._changing_unfinished() as game:
            if not (game.is_classic and game.turn_count):
                raise Refusal("Time is called only in a classic game that is being recorded.")
            refuse_if(self.obstacle_to_ending_at((game.score_1, game.score_2)))
            game.decide(Decision.Kind.TIME_CALLED)

    @transaction.atomic
    def correct_result(self, scores: Pair, version: int) -> str:
        """Replace the result that a page showed. Say what became of a draw that rested on it."""
        game = self.game
        with game.changing(version):
            if not game.result:
                raise Refusal("The game has no result to correct.")
            # After play or a resignation, the same scores can mean another winner.
            if scores == (game.score_1, game.score_2) and game.decided_by in TYPED_IN:
                raise Refusal("That is the result already, so nothing was changed.")
            refuse_if(self.obstacle_to_ending_at(scores))
            drawn = self.drawn_from_it()
            game.decide(Decision.Kind.CORRECTED, scores=scores)
        return self._fate_of(drawn)

    @transaction.atomic
    def void(self) -> str:
        """Say what became of a draw that rested on the game."""
        game = self.game
        with game.changing():
            if game.is_void:
                raise Refusal("The game is already void.")
            if not game.has_begun:
                raise Refusal("The game has not begun, so there is nothing to void.")
            drawn = self.drawn_from_it()
            game.decide(Decision.Kind.VOID)
        return self._fate_of(drawn)

    # What the format makes of the game

    def drawn_from_it(self) -> list[Pairing]:
        return self.evening.format.drawn_from(*self._in_tournament())

    def would_be_replayed(self) -> bool:
        return self.evening.format.would_replay(*self._in_tournament())

    def obstacle_to_ending_at(self, scores: Pair) -> str | None:
        return NO_DRAWS if scores[0] == scores[1] and not self.evening.format.allows_draws else None

    def obstacle_to_reopening(self, visitor: Visitor) -> str | None:
        if self.game.admits(ORGANISER, visitor):
            return None
        tournament, pairing = self._in_tournament()
        if tournament.is_over:
            return "The evening is over, so only the organiser can change this game."
        if self.evening.format.drawn_from(tournament, pairing):
            return "A later round has been drawn, so only the organiser can change this game."
        return None

    # A change to the game is also one to its club, whose lock is always taken first.

    @contextmanager
    def around(self, change: AbstractContextManager[None]) -> Iterator[None]:
        game = self.game
        with self._changing_club():
            with change:
                was_over, stage = game.is_over, _stage_of(game)
                yield
            if stage == _stage_of(game):
                return
            if was_over or game.is_over:
                for appearance in game.appearances.all():
                    appearance.copy_result(game)
                    appearance.save()
                Player.objects.filter(pk__in=game.appearances.values("player")).recount()
            self.evening.carry_on(changed_round=self.round if was_over else None)

    @contextmanager
    def around_discard(self) -> Iterator[None]:
        with self._changing_club():
            players = list(self.game.appearances.values_list("player", flat=True))
            yield
            Player.objects.filter(pk__in=players).recount()
            self.evening.carry_on()

    def _changing_club(self) -> AbstractContextManager[None]:
        assert self.game.club
        return self.game.club.changing()

    @contextmanager
    def _changing_unfinished(self) -> Iterator[Game]:
        game = self.game
        with game.changing():
            self.refuse_if_over()
            yield game

    def _in_tournament(self) -> tuple[Tournament, Pairing]:
        games, tournament, _ = self.evening.order_of_play()
        return tournament, next(game.pairing for game in games if game.pk == self.pk)

    def _fate_of(self, drawn: list[Pairing]) -> str:
        if not drawn:
            return ""
        now = {
            (game.round, game.opponents) for game in self.evening.order_of_play().tournament.games
        }
        if gone := [game for game in drawn if (game.round, game.opponents) not in now]:
            return f"Round {gone[0].round} had not begun, so it is drawn again."
        if any(game.has_begun for game in drawn):
            return "A later game has begun, so the draw stands."
        return f"The draw for round {drawn[0].round} comes out the same."


def _stage_of(game: Game) -> tuple[object, ...]:
    """What the evening must follow. Most turns change none of it."""
    result = (game.result, game.decided_by, game.score_1, game.score_2) if game.is_over else None
    return game.turn_count > 0, result
