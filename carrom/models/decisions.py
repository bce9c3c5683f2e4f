"""Results that play did not give. A game's last one stands, and the earlier stay as history."""

from django.db import models

from carrom.models.scoreboard import Result


class Decision(models.Model):
    class Kind(models.TextChoices):
        RESIGNATION = "resignation"
        WALKOVER = "walkover"
        ENTERED = "entered", "Entered result"
        TIME_CALLED = "time", "Time called"
        CORRECTED = "corrected", "Corrected result"
        VOID = "void"

    game = models.ForeignKey(
        "carrom.Game", models.CASCADE, related_name="decisions", db_index=False
    )
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=11, choices=Kind)
    result = models.CharField(max_length=4, choices=Result, blank=True)
    score_1 = models.IntegerField()
    score_2 = models.IntegerField()
    decided_at = models.DateTimeField("decided")

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["game", "version"], name="one_decision_a_version")
        ]

    def __str__(self) -> str:
        scores = f"{self.score_1} : {self.score_2}"
        if self.conceded_by:
            conceded = "resigned" if self.kind == self.Kind.RESIGNATION else "gave a walkover"
            return f"{self.game.name_of(self.conceded_by)} {conceded}"
        if self.kind == self.Kind.VOID:
            return "The organiser voided the game"
        return f"{self.get_kind_display()}: {scores}"

    @property
    def conceded_by(self) -> int | None:
        """The player who resigned, or gave a walkover."""
        if self.kind not in (self.Kind.RESIGNATION, self.Kind.WALKOVER):
            return None
        return 2 if self.result == Result.PLAYER_1 else 1
