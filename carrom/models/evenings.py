"""A club's evening: its settings, and games that keep step with what its format plans."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import models
from django.utils import timezone

from carrom import rules
from carrom.models.fixtures import Fixture
from carrom.models.games import Game
from carrom.models.order_of_play import ListedGame, OrderOfPlay, listed_games
from carrom.models.players import Appearance, Player, bye_score
from carrom.models.scoreboard import State, Variant
from carrom.models.seats import Seat
from carrom.rules.formats import Format, Knockout, Plan, RoundRobin, Swiss, Tournament
from carrom.rules.formats.swiss import default_rounds
from carrom.rules.schedule import Pairing, call_to_boards
from carrom.rules.variants import AnySetup, ClassicSetup
from tabletop.core.refusals import Refusal
from tabletop.models import Farewell, HiddenRecord

MAX_BOARDS = Swiss.max_players // 2
REDRAWN = "The draw has changed, so this game is not to be played."


class FormatName(models.TextChoices):
    ROUND_ROBIN = "round-robin", "Round robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"

    def as_format(self, players: int = 0, rounds: int | None = None) -> Format:
        if self is FormatName.SWISS:
            return Swiss(rounds or default_rounds(players))
        return Knockout() if self is FormatName.KNOCKOUT else RoundRobin()


class Evening(models.Model):
    club = models.ForeignKey("carrom.Club", models.CASCADE, related_name="evenings", db_index=False)
    number = models.PositiveIntegerField()
    held_on = models.DateField(default=timezone.localdate)
    format_name = models.CharField(
        "format", max_length=11, choices=FormatName, default=FormatName.ROUND_ROBIN
    )
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    """Of a Swiss evening."""
    boards = models.PositiveSmallIntegerField(null=True, blank=True)
    """None for a board for each pair, however many come."""
    on_screen = models.BooleanField(default=False)

    variant = models.CharField(
        "rules", max_length=12, choices=Variant, default=Variant.CLEAN_STRIKE
    )
    max_boards = models.PositiveSmallIntegerField("boards a game", null=True, blank=True)
    black = models.PositiveSmallIntegerField("black coins", default=rules.Setup().black)
    red = models.PositiveSmallIntegerField("red coins", default=rules.Setup().red)
    house_rule = models.BooleanField(default=rules.Setup().house_rule)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="evening_numbered")]

    def __str__(self) -> str:
        return f"Evening {self.number}"

    def get_absolute_url(self) -> str:
        return self.url("evening")

    def url(self, route: str, *arguments: object) -> str:
        return self.club.url(route, self.number, *arguments)

    @property
    def format(self) -> Format:
        return FormatName(self.format_name).as_format(rounds=self.rounds)

    @property
    def board_limit(self) -> int:
        return self.boards or MAX_BOARDS

    @property
    def setup(self) -> AnySetup:
        if self.max_boards:
            return ClassicSetup(self.max_boards)
        return rules.Setup(self.black, self.red, house_rule=self.house_rule)

    def set_up(self, setup: AnySetup) -> None:
        if isinstance(setup, ClassicSetup):
            self.variant, self.max_boards = Variant.CLASSIC, setup.boards
        else:
            self.black, self.red, self.house_rule = setup.black, setup.red, setup.house_rule

    def order_of_play(self) -> OrderOfPlay:
        games = listed_games(self.pk)
        came = self.attendances.values_list("player", "player__name", "has_left", "bye_round")
        names = {player: name for player, name, _, _ in came}
        # A page reads without the lock, so a player may be merged away between the two queries.
        games = [game for game in games if names.keys() >= game.pairing.opponents]
        tournament = Tournament(
            list(names),
            [game.pairing for game in games],
            leavers=frozenset(player for player, _, has_left, _ in came if has_left),
            byes={player: bye for player, _, _, bye in came if bye},
            bye_score=bye_score(self.variant),
        )
        return OrderOfPlay(games, tournament, names)

    def cancel(self) -> None:
        """Delete an evening that was set up by mistake."""
        with self.club.changing():
            self.club.refuse_unless_current(self)
            games, tournament, _ = self.order_of_play()
            if tournament.has_begun:
                raise Refusal("A game has begun, so the evening stays in the history.")
            farewell = f"{self} was cancelled, and this game with it."
            _drop(games, farewell, self.club.get_absolute_url())
            self._give_byes({}, tournament.byes)
            self.delete()

    # The rest are called within a change to the club.

    def carry_on(self, changed_round: int | None = None, farewell: str = REDRAWN) -> None:
        """Do what the format says next. Name the round if a result in it has been replaced."""
        before = self.order_of_play()
        if changed_round:
            plan = self.format.plan_after_change(before.tournament, changed_round)
        else:
            plan = self.format.plan(before.tournament)
        self.follow(plan, before, farewell)

    def follow(self, plan: Plan, before: OrderOfPlay, farewell: str = REDRAWN) -> None:
        """Make the games that have not begun into those of the plan, and call them to boards."""
        not_begun = [game for game in before.games if not game.pairing.has_begun]
        by_opponents = {game.pairing.opponents: game for game in not_begun}
        kept = {game.pk: game.pairing for game in before.games if game.pairing.has_begun}
        new = []
        for due in plan.games:
            if game := by_opponents.get(due.opponents):  # Its link and its seats stay.
                kept[game.pk] = replace(game.pairing, round=due.round)
            else:
                new.append(due)
        _drop([g for g in not_begun if g.pk not in kept], farewell, self.get_absolute_url())
        kept |= self._add_games(new)
        self._call_to_boards(kept, {game.pk: game.pairing for game in before.games})
        self._give_byes(plan.byes, before.tournament.byes)

    def _add_games(self, pairings: Sequence[Pairing]) -> dict[int, Pairing]:
        if not pairings:
            return {}
        names = dict(self.attendances.values_list("player", "player__name"))
        games, seats, appearances = [], [], []
        for pairing in pairings:
            game = Game(club=self.club, played_on=self.held_on, is_example=self.club.is_example)
            game.lay_out(self.setup, on_screen=self.on_screen)
            game.state = State.WAITING
            games.append(game)
            for number, (player, opponent) in (1, pairing.players), (2, pairing.players[::-1]):
                seats.append(Seat.of(game, number, names[player]))
                appearances.append(
                    Appearance(
                        game=game, seat_number=number, player_id=player, opponent_id=opponent
                    )
                )
        Game.objects.bulk_create(games)
        Seat.objects.bulk_create(seats)
        Appearance.objects.bulk_create(appearances)
        return {game.pk: pairing for game, pairing in zip(games, pairings, strict=True)}

    def _call_to_boards(self, games: Mapping[int, Pairing], stored: Mapping[int, Pairing]) -> None:
        """Store the round and board of each game for which either is new."""
        unfinished = sorted((game.round, pk) for pk, game in games.items() if not game.is_over)
        called = call_to_boards([games[pk] for _, pk in unfinished], self.board_limit)
        boards = {pk: board for (_, pk), board in zip(unfinished, called, strict=True)}
        changed = [
            Fixture(game_id=pk, evening=self, round=game.round, board=boards.get(pk))
            for pk, game in games.items()
            if not (old := stored.get(pk)) or (old.round, old.board) != (game.round, boards.get(pk))
        ]
        Fixture.objects.bulk_create(
            changed, update_conflicts=True, unique_fields=["game"], update_fields=["round", "board"]
        )

    def _give_byes(self, byes: Mapping[int, int], stored: Mapping[int, int]) -> None:
        if changed := {player for player, _ in byes.items() ^ stored.items()}:
            for player in changed:
                self.attendances.filter(player=player).update(bye_round=byes.get(player))
            Player.objects.filter(pk__in=changed).recount()


def _drop(games: Sequence[ListedGame], farewell: str, onward: str) -> None:
    """Delete games that have not begun, and so have no history."""
    if links := [game.link for game in games]:
        Farewell.objects.leave(links, farewell, onward)
        HiddenRecord.objects.filter(link__in=links).delete()
        Game.objects.filter(link__in=links).delete()
