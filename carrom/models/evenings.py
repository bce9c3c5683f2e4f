"""A club's evening: who has come, and the order of play. Every change is one to the club."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple, cast

from django.db import models
from django.db.models import Exists, OuterRef
from django.utils import timezone

from carrom import rules
from carrom.models.decisions import Decision
from carrom.models.games import Game
from carrom.models.players import Appearance, Player
from carrom.models.roles import ORGANISER
from carrom.models.scoreboard import UNFINISHED, State
from carrom.models.seats import Seat
from carrom.models.turns import Turn
from carrom.rules import schedule
from carrom.rules.schedule import MAX_PLAYERS, Pair, Pairing
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import LiveRecord


class ListedGame(NamedTuple):
    """As much of a game as the order of play needs. An evening has up to 496."""

    pk: int
    link: str
    pairing: Pairing
    state: str
    result: str
    scores: tuple[int, int]
    to_play: int
    is_walkover: bool

    @property
    def is_over(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def opponents(self) -> frozenset[int]:
        return frozenset(self.pairing.players)


class Evening(models.Model):
    club = models.ForeignKey("carrom.Club", models.CASCADE, related_name="evenings", db_index=False)
    number = models.PositiveIntegerField()
    held_on = models.DateField(default=timezone.localdate)
    boards = models.PositiveSmallIntegerField(null=True, blank=True)
    """None for a board for each pair, however many come."""
    black = models.PositiveSmallIntegerField("black coins")
    red = models.PositiveSmallIntegerField("red coins")
    house_rule = models.BooleanField()
    on_screen = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="evening_numbered")]

    def __str__(self) -> str:
        return f"Evening {self.number}"

    def get_absolute_url(self) -> str:
        return self.url("evening")

    def url(self, route: str, *arguments: object) -> str:
        return self.club.url(route, self.number, *arguments)

    @property
    def board_limit(self) -> int:
        return self.boards or MAX_PLAYERS // 2

    def order_of_play(self) -> list[ListedGame]:
        starters = Appearance.objects.filter(game__fixture__evening=self, seat_number=1)
        rows = starters.order_by("game__fixture__round", "game").values_list(
            *("game", "game__link", "player", "opponent"),
            *("game__fixture__round", "game__fixture__board", "game__state", "game__result"),
            *("game__score_1", "game__score_2", "game__to_play", "game__decided_by"),
            Exists(Turn.objects.filter(game=OuterRef("game"))),
        )
        listed = []
        for pk, link, one, two, round, board, state, result, *scores, to_play, kind, begun in rows:
            has_begun = begun or state not in UNFINISHED
            pairing = Pairing((one, two), round, board, has_begun)
            is_walkover = kind == Decision.Kind.WALKOVER
            listed.append(
                ListedGame(pk, link, pairing, state, result, scores, to_play, is_walkover)
            )
        return listed

    def admit(self, player: Player) -> None:
        """Give a latecomer, or a leaver who is back, a game against everyone."""
        with self.club.changing():
            self.club.refuse_unless_current(self, player)
            if player.is_retired:
                raise Refusal(f"{player} has retired. Bring them back on the club’s page first.")
            attendance, is_new = self.attendances.get_or_create(player=player)
            if not (is_new or attendance.has_left):
                raise Refusal(f"{player} is already here.")
            if self.attendances.count() > MAX_PLAYERS:
                raise Refusal(f"An evening may have up to {MAX_PLAYERS} players.")
            self.attendances.filter(player=player).update(has_left=False)
            self.reschedule(newcomer=player.pk)

    def see_off(self, player: Player) -> None:
        """Drop the games that a leaver has not begun."""
        with self.club.changing():
            if not self.attendances.filter(player=player, has_left=False).update(has_left=True):
                raise Refusal(f"{player} is not here.")
            theirs = (game for game in self.order_of_play() if player.pk in game.opponents)
            _drop(game for game in theirs if not game.pairing.has_begun)
            self.call_games()

    def cancel(self) -> None:
        """Delete an evening that was set up by mistake."""
        with self.club.changing():
            games = self.order_of_play()
            if any(game.pairing.has_begun for game in games):
                raise Refusal("A game has begun, so the evening stays in the history.")
            _drop(games)
            self.delete()

    # The rest are called within a change to the club.

    def add_games(self, pairings: Sequence[Pairing]) -> None:
        names = dict(self.attendances.values_list("player", "player__name"))
        setup = rules.Setup(self.black, self.red, house_rule=self.house_rule)
        games, fixtures, seats, appearances = [], [], [], []
        for pairing in pairings:
            game = Game(club=self.club, played_on=self.held_on, is_example=self.club.is_example)
            game.lay_out(setup, on_screen=self.on_screen)
            game.state = State.WAITING
            games.append(game)
            fixtures.append(Fixture(game=game, evening=self, round=pairing.round))
            for number, (player, opponent) in (1, pairing.players), (2, pairing.players[::-1]):
                seats.append(Seat.of(game, number, names[player]))
                appearances.append(
                    Appearance(
                        game=game, seat_number=number, player_id=player, opponent_id=opponent
                    )
                )
        Game.objects.bulk_create(games)
        Fixture.objects.bulk_create(fixtures)
        Seat.objects.bulk_create(seats)
        Appearance.objects.bulk_create(appearances)
        self.call_games()

    def call_games(self) -> None:
        """Bring the boards up to date with the games."""
        unfinished = [game for game in self.order_of_play() if not game.is_over]
        boards = schedule.call_to_boards([game.pairing for game in unfinished], self.board_limit)
        for game, board in zip(unfinished, boards, strict=True):
            if board != game.pairing.board:
                Fixture.objects.filter(game=game.pk).update(board=board)

    def reschedule(self, newcomer: int | None = None) -> None:
        """Plan afresh the games that are neither begun nor called, and add a newcomer's."""
        games = self.order_of_play()
        fixed = [game.pairing for game in games if game.pairing.is_on]
        movable = {game.opponents: game for game in games if not game.pairing.is_on}
        arranged = {game.opponents for game in games if game.state != State.VOID}
        arrivals, present = self._attendance()
        pairs = []
        for pairing in schedule.round_robin(arrivals):
            opponents = frozenset(pairing.players)
            is_due = newcomer in opponents and opponents <= present and opponents not in arranged
            if is_due or opponents in movable:
                pairs.append(pairing.players)
        added, moved = [], []
        for pairing in schedule.fit_in(pairs, fixed, _present_round(games)):
            if game := movable.get(frozenset(pairing.players)):
                moved.append(Fixture(game_id=game.pk, round=pairing.round))
            else:
                added.append(pairing)
        Fixture.objects.bulk_update(moved, ["round"])
        self.add_games(added)

    def play_again(self, pair: Pair) -> None:
        """Add a game in place of a void one, unless one of its players has left."""
        games = self.order_of_play()
        arranged = {game.opponents for game in games if game.state != State.VOID}
        if len(set(pair) & self._attendance()[1]) == 2 and frozenset(pair) not in arranged:
            fixed = [game.pairing for game in games]
            self.add_games(schedule.fit_in([pair], fixed, _present_round(games)))

    def drop_repeats(self, merged: Player) -> None:
        """After two who came were merged: nobody is to play themself, or anyone twice."""
        games = [game for game in self.order_of_play() if game.state != State.VOID]
        seen, repeats = set(), []
        for game in sorted(games, key=lambda game: not game.pairing.has_begun):
            if not game.pairing.has_begun and (len(game.opponents) == 1 or game.opponents in seen):
                repeats.append(game)
            seen.add(game.opponents)
        _drop(repeats)
        # Both of them may have been called in one round, so their games are planned afresh.
        theirs = [g.pk for g in games if merged.pk in g.opponents and not g.pairing.has_begun]
        Fixture.objects.filter(game__in=theirs).update(board=None)
        self.reschedule()

    def _attendance(self) -> tuple[list[int], set[int]]:
        """Everyone who came, in their order of arrival, and those who are still here."""
        has_left = dict(self.attendances.values_list("player", "has_left"))
        return list(has_left), {player for player, left in has_left.items() if not left}


class Attendance(models.Model):
    evening = models.ForeignKey(Evening, models.CASCADE, related_name="attendances", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances")
    has_left = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]  # The order of arrival, which decides who starts each game.
        constraints = [models.UniqueConstraint(fields=["evening", "player"], name="comes_once")]

    def __str__(self) -> str:
        return f"{self.player} at {self.evening}"


class Fixture(models.Model):
    """A game's place in an evening, and what can be done only to such a game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="fixture")
    evening = models.ForeignKey(Evening, models.CASCADE, related_name="fixtures")
    round = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.evening}, round {self.round}"

    def take_seats(self, visitor: Visitor, numbers: Iterable[int]) -> None:
        """A player takes their own seat, or one phone takes both."""
        game = self.game
        with game.changing():
            if game.is_over:
                raise Refusal("The game is over.")
            for seat in map(game.seat, numbers):
                if seat.is_free:
                    seat.give_to(visitor, seat.name)
                    game.seat_taken(seat)
                elif seat.holder != visitor:
                    raise Refusal(f"{seat}’s seat is taken. The organiser can free it.")

    def free_seat(self, visitor: Visitor, number: int) -> None:
        """The organiser frees any seat, and a player their own."""
        game = self.game
        with game.changing():
            seat = game.seat(number)
            if seat.holder != visitor:
                game.act_as(ORGANISER, visitor)
            if game.is_over:
                raise Refusal("The game is over.")
            if seat.is_free:
                raise Refusal(f"{seat}’s seat is already free.")
            seat.give_to(None, seat.name)
            game.state, game.take_back_offer = State.WAITING, ""

    def record_walkover(self, winner: int) -> None:
        game = self.game
        with game.changing():
            if game.is_over:
                raise Refusal("The game is over. Void it to change its result.")
            game.decide(Decision.Kind.WALKOVER, winner=winner)

    def void(self) -> None:
        game = self.game
        with game.changing():
            if game.is_void:
                raise Refusal("The game is already void.")
            if not (game.is_over or game.turns.exists()):
                raise Refusal("The game has not begun, so there is nothing to void.")
            game.decide(Decision.Kind.VOID)

    @contextmanager
    def around(self, change: AbstractContextManager[None]) -> Iterator[None]:
        """A change to the game is also one to its club, whose lock is always taken first."""
        game = self.game
        with self._club().changing():
            with change:
                stage = _stage_of(game)
                yield
            if stage != _stage_of(game):
                self.follow_game()

    @contextmanager
    def around_discard(self) -> Iterator[None]:
        with self._club().changing():
            evening = self.evening
            yield
            evening.call_games()

    def obstacle_to_reopening(self) -> str | None:
        return None

    def _club(self) -> LiveRecord:
        return cast(LiveRecord, self.game.club)

    def follow_game(self) -> None:
        """Called within each change in which the game begins, ends, reopens or is voided."""
        game = self.game
        turns = list(game.turns.standing().order_by("version")) if game.result else []
        appearances = list(game.appearances.order_by("seat_number"))
        for appearance in appearances:
            appearance.copy_result(game, turns)
            appearance.save()
        if game.is_over:
            Fixture.objects.filter(game=game).update(board=None)
        if game.is_void:
            self.evening.play_again((appearances[0].player_id, appearances[1].player_id))
        self.evening.call_games()


def _stage_of(game: Game) -> tuple[object, ...]:
    final_scores = game.is_over and (game.score_1, game.score_2)
    return game.turn_count > 0, game.result, game.decided_by, final_scores


def _present_round(games: Sequence[ListedGame]) -> int:
    after_the_last = max((game.pairing.round for game in games), default=0) + 1
    return next((game.pairing.round for game in games if not game.is_over), after_the_last)


def _drop(games: Iterable[ListedGame]) -> None:
    """Delete games that have not begun, and so have no history."""
    Game.objects.filter(pk__in=[game.pk for game in games]).delete()
