"""What happened in a game. Rows are only ever added, or marked as taken back."""

from typing import Self

from django.db import models

from carrom import board, rules
from carrom.rules.narration import explain

OUTCOMES = [(outcome.value, outcome.label) for outcome in rules.Outcome]


def _index_of(name: str, **condition: bool) -> models.Index:
    only = models.Q(**condition)
    return models.Index(fields=["game", "version"], name=f"carrom_turn_{name}", condition=only)


class TurnQuerySet(models.QuerySet["Turn"]):
    def standing(self) -> Self:
        return self.filter(taken_back_at=None)


class Turn(models.Model):
    game = models.ForeignKey("carrom.Game", models.CASCADE, related_name="turns", db_index=False)
    version = models.PositiveIntegerField()
    number = models.PositiveIntegerField("turn")
    """Its place among the turns that stand. One played after a take-back has the same number."""
    player = models.PositiveSmallIntegerField()
    outcome = models.PositiveSmallIntegerField(choices=OUTCOMES)
    red = models.BooleanField("defunct coin was red")
    points = models.SmallIntegerField(help_text="For the outcome alone, before penalties.")
    miss_penalty = models.BooleanField()
    foul = models.BooleanField()
    foul_penalty = models.BooleanField()
    score_1 = models.IntegerField()
    score_2 = models.IntegerField()
    black_left = models.PositiveSmallIntegerField()
    red_left = models.PositiveSmallIntegerField()
    played_at = models.DateTimeField("played")
    taken_back_at = models.DateTimeField("taken back", null=True, blank=True)

    objects = TurnQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "version"], name="one_turn_a_version")
        ]
        # For the admin's filters, in the order of its lists.
        indexes = [
            models.Index(fields=["outcome", "game", "version", "foul"], name="carrom_turn_outcome"),
            models.Index(fields=["played_at", "foul"], name="carrom_turn_played_at"),
            _index_of("foul", foul=True),
            _index_of("miss_penalty", miss_penalty=True),
            _index_of("foul_penalty", foul_penalty=True),
            _index_of("taken_back", taken_back_at__isnull=False),
        ]

    def __str__(self) -> str:
        return f"Turn {self.number}: {self.reasons}"

    @classmethod
    def of(cls, turn: rules.Turn) -> Self:
        score_1, score_2 = turn.after.scores
        return cls(
            player=turn.player,
            outcome=turn.outcome.value,
            red=turn.red,
            points=turn.outcome.points,
            miss_penalty=turn.miss_penalty,
            foul=turn.foul,
            foul_penalty=turn.foul_penalty,
            score_1=score_1,
            score_2=score_2,
            black_left=turn.after.black,
            red_left=turn.after.red,
        )

    @property
    def penalty(self) -> int:
        return -(self.miss_penalty + self.foul_penalty)

    @property
    def reasons(self) -> str:
        return explain(rules.Outcome(self.outcome), self.red, self.miss_penalty, self.foul_penalty)


class Foul(Turn):
    """The turns that were fouls, as a list of their own in the admin."""

    class Meta:
        proxy = True


class Shot(models.Model):
    """A turn played on screen. It keeps its motion, so tuning the physics changes no replay."""

    turn = models.OneToOneField(Turn, models.CASCADE, primary_key=True, related_name="shot")
    position = models.FloatField()
    angle = models.FloatField()
    power = models.FloatField()
    before = models.JSONField()
    motion = models.JSONField()
    after = models.JSONField()
    returned = models.JSONField()

    def __str__(self) -> str:
        return f"Position {self.position:g}, angle {self.angle:g}°, power {self.power:g}"

    @classmethod
    def of(cls, shot: board.Shot, before: board.Arrangement, result: board.ShotResult) -> Self:
        return cls(
            position=shot.position,
            angle=shot.angle,
            power=shot.power,
            before=before.to_json(),
            motion=result.motion.to_json(),
            after=result.arrangement.to_json(),
            returned=list(result.returned),
        )
