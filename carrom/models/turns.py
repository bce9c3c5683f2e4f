"""What happened in a game. Rows are only ever added, or marked as taken back."""

from dataclasses import asdict
from functools import cached_property
from typing import NamedTuple, Self

from django.db import models

from carrom import rules
from carrom.board import Arrangement, ShotResult
from carrom.board import Shot as AimedShot
from carrom.rules import narration, variants
from carrom.rules.classic import BoardResult, Stroke
from carrom.rules.classic import narration as classic_narration
from carrom.rules.variants import AnyMatch, AnyMove, AnyTurn, Dropped, Move, WonBoard

OUTCOMES = [(outcome.value, outcome.label) for outcome in rules.Outcome]


def _index_of(name: str, **condition: bool) -> models.Index:
    only = models.Q(**condition)
    return models.Index(fields=["game", "version"], name=f"carrom_turn_{name}", condition=only)


class TurnLine(NamedTuple):
    """A turn as a game's page lists it."""

    number: int
    name: str
    reasons: str
    headline: str
    score: str
    is_foul: bool
    is_taken_back: bool


class TurnQuerySet(models.QuerySet["Turn"]):
    def standing(self) -> Self:
        return self.filter(taken_back_at=None)

    def ending_a_board(self) -> Self:
        return self.filter(board_winner__isnull=False)


class Turn(models.Model):
    """An outcome of Clean Strike, a classic stroke, or a board that was recorded."""

    game = models.ForeignKey("carrom.Game", models.CASCADE, related_name="turns", db_index=False)
    version = models.PositiveIntegerField()
    number = models.PositiveIntegerField("turn")
    """Its place among the turns that stand. One played after a take-back has the same number."""
    player = models.PositiveSmallIntegerField()
    points = models.SmallIntegerField(help_text="For the outcome or board, before penalties.")
    foul = models.BooleanField()
    score_1 = models.IntegerField()
    score_2 = models.IntegerField()
    played_at = models.DateTimeField("played")
    taken_back_at = models.DateTimeField("taken back", null=True, blank=True)

    # Clean Strike
    outcome = models.PositiveSmallIntegerField(choices=OUTCOMES, null=True)
    red = models.BooleanField("defunct coin was red", default=False)
    miss_penalty = models.BooleanField(default=False)
    foul_penalty = models.BooleanField(default=False)
    black_left = models.PositiveSmallIntegerField(default=0)
    red_left = models.PositiveSmallIntegerField(default=0)

    # Classic
    facts = models.JSONField(null=True, blank=True)
    """All that the rules made of it."""
    board = models.PositiveSmallIntegerField(null=True, blank=True)
    board_winner = models.PositiveSmallIntegerField(null=True, blank=True)
    """If it ended the board."""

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
            _index_of("board", board_winner__isnull=False),
            _index_of("taken_back", taken_back_at__isnull=False),
        ]

    def __str__(self) -> str:
        return f"Turn {self.number}: {self.reasons}"

    @classmethod
    def of(cls, turn: AnyTurn) -> Self:
        score_1, score_2 = turn.after.scores
        row = cls(player=variants.player_of(turn), score_1=score_1, score_2=score_2)
        if isinstance(turn, rules.Turn):
            row.outcome, row.red, row.points = turn.outcome.value, turn.red, turn.outcome.points
            row.foul, row.miss_penalty = turn.foul, turn.miss_penalty
            row.foul_penalty = turn.foul_penalty
            row.black_left, row.red_left = turn.after.black, turn.after.red
            return row
        result = turn.result if isinstance(turn, Stroke) else turn
        row.facts, row.foul = asdict(turn), isinstance(turn, Stroke) and turn.foul
        row.board = turn.after.boards_played + (result is None)
        row.board_winner, row.points = (result.winner, result.points) if result else (None, 0)
        return row

    @cached_property
    def classic(self) -> Stroke | BoardResult | None:
        return variants.classic_turn_from(self.facts) if self.facts else None

    @property
    def board_result(self) -> BoardResult | None:
        return self.classic.result if isinstance(self.classic, Stroke) else self.classic

    @property
    def move(self) -> AnyMove:
        match self.classic:
            case Stroke(own=own, other=other, queen=queen, striker=striker):
                return Dropped(own, other, queen, striker)
            case BoardResult(winner=winner, coins=coins, queen=covered_by):
                return WonBoard(winner, coins, covered_by)
        return Move(rules.Outcome(self.outcome or 0), self.red)

    def played_from(self, match: AnyMatch) -> AnyTurn:
        return self.classic or variants.play(match, self.move)

    @property
    def name(self) -> str:
        return self.game.name_of(self.player)

    @property
    def board_winner_name(self) -> str:
        return self.game.name_of(self.board_winner) if self.board_winner else ""

    @property
    def score(self) -> str:
        return f"{self.score_1} : {self.score_2}"

    @property
    def penalty(self) -> int:
        return -(self.miss_penalty + self.foul_penalty)

    @property
    def reasons(self) -> str:
        """Its line in the history, to follow its player's name."""
        if isinstance(self.classic, Stroke):
            return classic_narration.explain(self.classic, self.game.names)
        if self.classic:
            return classic_narration.explain_board(self.classic, ("", "")).strip()
        return narration.explain(*self._outcome_and_penalties)

    @property
    def news(self) -> str:
        """The same, but that on screen nobody has pressed one of Clean Strike's labels."""
        if self.classic or not self.game.on_screen:
            return self.reasons
        return narration.in_plain_words(*self._outcome_and_penalties)

    @property
    def headline(self) -> str:
        return f"{self.name}{'' if isinstance(self.classic, BoardResult) else ':'} {self.news}"

    @property
    def line(self) -> TurnLine:
        words = self.name, self.reasons, self.headline, self.score
        return TurnLine(self.number, *words, self.foul, self.taken_back_at is not None)

    @property
    def _outcome_and_penalties(self) -> tuple[rules.Outcome, bool, bool, bool]:
        return rules.Outcome(self.outcome or 0), self.red, self.miss_penalty, self.foul_penalty


class Board(Turn):
    """The turns that ended a classic board, as a list of their own in the admin."""

    class Meta:
        proxy = True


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
    def of(cls, shot: AimedShot, before: Arrangement, result: ShotResult) -> Self:
        return cls(
            position=shot.position,
            angle=shot.angle,
            power=shot.power,
            before=before.to_json(),
            motion=result.motion.to_json(),
            after=result.arrangement.to_json(),
            returned=list(result.returned),
        )
