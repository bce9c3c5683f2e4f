"""A club's players, and how each did in each game."""

from collections import defaultdict
from dataclasses import asdict, dataclass, fields
from typing import Self

from django.db import models
from django.db.models import Count, F, Max, Sum

from carrom import rules
from carrom.models.decisions import Decision
from carrom.models.games import Game
from carrom.models.scoreboard import Result, Variant
from carrom.models.seats import Seat
from carrom.rules.league import DRAW, LOSS, MAX_CLASSIC_SCORE, WIN, Tally
from carrom.rules.names import searchable
from carrom.rules.scoring import longest_run
from tabletop.core.names import NAME_LENGTH, isolated
from tabletop.models import notices

TALLY_FIELDS = [field.name for field in fields(Tally)]
TYPED_IN = (Decision.Kind.ENTERED, Decision.Kind.CORRECTED)


def bye_score(variant: str) -> int:
    return MAX_CLASSIC_SCORE if variant == Variant.CLASSIC else 0


class PlayerQuerySet(models.QuerySet["Player"]):
    def recount(self) -> None:
        """Bring these players' totals up to date with their games and byes."""
        tallies: dict[int, list[Tally]] = {pk: [] for pk in self.values_list("pk", flat=True)}
        counted = Appearance.objects.filter(player__in=tallies, points__isnull=False)
        for pk, points, games, scored, conceded in counted.values_list("player", "points").annotate(
            games=Count("*"),
            scored=Sum("score_for", default=0),
            conceded=Sum("score_against", default=0),
        ):
            tallies[pk].append(Tally.of_game(points, scored, conceded, times=games))
        byes = self.filter(attendances__bye_round__isnull=False)
        for pk, variant in byes.values_list("pk", "attendances__evening__variant"):
            tallies[pk].append(Tally.of_game(WIN, bye_score(variant)))
        for pk, theirs in tallies.items():
            Player.objects.filter(pk=pk).update(**asdict(Tally.total(theirs)))


class Player(models.Model):
    club = models.ForeignKey("carrom.Club", models.CASCADE, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    """The name today. Each game's seat keeps the name that it was played under."""
    search_name = models.TextField(db_index=True)
    is_retired = models.BooleanField("retired", default=False)

    # Totals over all evenings, kept so that the club's page adds up no games.
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    score_for = models.IntegerField(default=0)
    score_against = models.IntegerField(default=0)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return isolated(self.name)

    def get_absolute_url(self) -> str:
        return self.url("player")

    def url(self, route: str) -> str:
        return self.club.url(route, self.pk)

    @property
    def tally(self) -> Tally:
        return Tally(self.won, self.drawn, self.lost, self.score_for, self.score_against)

    def named(self, name: str) -> Self:
        self.name, self.search_name = name, searchable(name)
        return self

    def rename_in_unfinished_games(self) -> None:
        """Within a change to the club. A game that has ended keeps the names that it had."""
        games = Game.objects.filter(appearances__player=self).under_way()
        seats = Seat.objects.filter(
            game__in=games,
            game__appearances__player=self,
            game__appearances__seat_number=F("number"),
        )
        seats.update(name=self.name, search_name=self.search_name)
        for link, version in games.values_list("link", "version"):
            notices.announce(link, version)


@dataclass(frozen=True, slots=True)
class Career:
    """What a player's games add up to."""

    against: dict[int, Tally]
    games_listed: int
    """Also those that are void or unfinished."""
    games_with_a_score: int
    score: int
    games_with_turns: int
    fouls: int
    reds: int
    best_run: int


class AppearanceQuerySet(models.QuerySet["Appearance"]):
    def career(self) -> Career:
        """One pass over the index, which holds all that this reads."""
        rows = self.values("opponent", "points").annotate(
            games=Count("*"),
            with_a_score=Count("score_for"),
            scored=Sum("score_for", default=0),
            conceded=Sum("score_against", default=0),
            with_turns=Count("best_run"),
            all_fouls=Sum("fouls"),
            all_reds=Sum("reds"),
            longest=Max("best_run", default=0),
        )
        against = defaultdict(list)
        for row in rows:
            if row["points"] is not None:
                against[row["opponent"]].append(
                    Tally.of_game(row["points"], row["scored"], row["conceded"], row["games"])
                )
        return Career(
            against={opponent: Tally.total(tallies) for opponent, tallies in against.items()},
            games_listed=sum(row["games"] for row in rows),
            games_with_a_score=sum(row["with_a_score"] for row in rows),
            score=sum(row["scored"] for row in rows),
            games_with_turns=sum(row["with_turns"] for row in rows),
            fouls=sum(row["all_fouls"] for row in rows),
            reds=sum(row["all_reds"] for row in rows),
            best_run=max((row["longest"] for row in rows), default=0),
        )


class Appearance(models.Model):
    """One player's side of a club's game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="appearances")
    seat_number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="appearances", db_index=False)
    opponent = models.ForeignKey(Player, models.RESTRICT, related_name="+")

    # All that follows can be had from the game, and is kept so that standings read no turns.
    points = models.PositiveSmallIntegerField(null=True)
    """For the standings. None while the game is unfinished, and if it is void."""
    score_for = models.IntegerField(null=True)
    """As it counts in the standings. None unless the game counts and was no walkover."""
    score_against = models.IntegerField(null=True)
    fouls = models.PositiveIntegerField(default=0)
    reds = models.PositiveIntegerField(default=0)
    best_run = models.PositiveIntegerField(null=True)
    """None unless the result came from turns of Clean Strike."""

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

    def copy_result(self, game: Game) -> None:
        me = self.seat_number
        self.points = {"": None, Result.DRAW: DRAW, str(me): WIN}.get(game.result, LOSS)
        self.score_for = self.score_against = self.best_run = None
        self.fouls = self.reds = 0
        if not game.result or game.is_walkover:
            return
        scores = [game.score_1, game.score_2] if me == 1 else [game.score_2, game.score_1]
        if game.is_classic:
            scores = [min(score, MAX_CLASSIC_SCORE) for score in scores]
        self.score_for, self.score_against = scores
        if not (game.is_classic or game.decided_by in TYPED_IN):
            turns = game.turns.standing().filter(player=me).order_by("version")
            outcomes = [rules.Outcome(turn.outcome) for turn in turns if turn.outcome]
            self.fouls = sum(turn.foul for turn in turns)
            self.reds = outcomes.count(rules.Outcome.RED_STRIKE)
            self.best_run = longest_run(outcomes)
