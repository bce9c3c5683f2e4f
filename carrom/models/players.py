"""A club's players, and how each did in each game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from django.db import models
from django.db.models import Count, Max, Sum
from django.urls import reverse

from carrom import rules
from carrom.models.games import Game
from carrom.models.scoreboard import Result
from carrom.models.turns import Turn
from carrom.rules.league import DRAW, LOSS, WIN, HeadToHead, Tally
from carrom.rules.names import searchable
from carrom.rules.scoring import longest_run
from tabletop.models import NAME_LENGTH


class Player(models.Model):
    club = models.ForeignKey("carrom.Club", models.CASCADE, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    """The name today. Each game's seat keeps the name that it was played under."""
    search_name = models.TextField(db_index=True)
    is_retired = models.BooleanField("retired", default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("carrom:player", args=[self.club.link, self.pk])

    def named(self, name: str) -> Self:
        self.name, self.search_name = name, searchable(name)
        return self


@dataclass(frozen=True, slots=True)
class Career:
    """All that a player has done in a club."""

    against: dict[int, Tally]
    games_listed: int
    """Also those that are void or unfinished."""
    games_on_the_board: int
    """Those that count, but for walkovers."""
    fouls: int
    reds: int
    best_run: int


class AppearanceQuerySet(models.QuerySet["Appearance"]):
    def head_to_head(self) -> HeadToHead:
        return _head_to_head(self.exclude(points=None)._totals())

    def career(self, player: Player) -> Career:
        totals = self.filter(player=player)._totals(
            on_the_board=Count("best_run"),
            all_fouls=Sum("fouls"),
            all_reds=Sum("reds"),
            longest=Max("best_run", default=0),
        )
        return Career(
            against=_head_to_head([row for row in totals if row.points is not None])[player.pk],
            games_listed=sum(row.games for row in totals),
            games_on_the_board=sum(row.on_the_board for row in totals),
            fouls=sum(row.all_fouls for row in totals),
            reds=sum(row.all_reds for row in totals),
            best_run=max((row.longest for row in totals), default=0),
        )

    def _totals(self, **more: models.Aggregate) -> list[Any]:
        """A row for each player, opponent and result. The index holds all that this reads."""
        sums = {"games": Count("*"), "scored": Sum("score_for"), "conceded": Sum("score_against")}
        groups = self.values("player", "opponent", "points").annotate(**sums, **more)
        return list(groups.values_list("player", "opponent", "points", *sums, *more, named=True))


class Appearance(models.Model):
    """One player's side of a club's game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="appearances")
    seat_number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="appearances", db_index=False)
    opponent = models.ForeignKey(Player, models.RESTRICT, related_name="+")

    # All that follows can be had from the game, and is kept so that standings read no turns.
    points = models.PositiveSmallIntegerField(null=True)
    """For the standings. None while the game is unfinished, and if it is void."""
    score_for = models.IntegerField(default=0)
    score_against = models.IntegerField(default=0)
    fouls = models.PositiveIntegerField(default=0)
    reds = models.PositiveIntegerField(default=0)
    best_run = models.PositiveIntegerField(null=True)
    """None unless the game counts and was no walkover."""

    objects = AppearanceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "seat_number"], name="appears_once")
        ]
        indexes = [
            models.Index(
                fields=[
                    *("player", "opponent", "points", "score_for", "score_against"),
                    *("fouls", "reds", "best_run"),
                ],
                name="carrom_appearance_totals",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} against {self.opponent}"

    def copy_result(self, game: Game, turns: Sequence[Turn]) -> None:
        """Take the figures from the game as it is now, given the turns that stand."""
        me = self.seat_number
        self.points = {"": None, Result.DRAW: DRAW, str(me): WIN}.get(game.result, LOSS)
        self.score_for = self.score_against = self.fouls = self.reds = 0
        self.best_run = None
        if game.result and not game.is_walkover:
            mine = [turn for turn in turns if turn.player == me]
            outcomes = [rules.Outcome(turn.outcome or 0) for turn in mine]
            scores = game.score_1, game.score_2
            self.score_for, self.score_against = scores if me == 1 else scores[::-1]
            self.fouls = sum(turn.foul for turn in mine)
            self.reds = outcomes.count(rules.Outcome.RED_STRIKE)
            self.best_run = longest_run(outcomes)


def _head_to_head(totals: list[Any]) -> HeadToHead:
    results: HeadToHead = defaultdict(dict)
    for row in totals:
        won, drawn, lost = (row.games * (row.points == points) for points in (WIN, DRAW, LOSS))
        tally = Tally(won, drawn, lost, row.scored, row.conceded)
        earlier = results[row.player].get(row.opponent)
        results[row.player][row.opponent] = Tally.total([earlier, tally]) if earlier else tally
    return results
