"""What was agreed for a game, and how it stands."""

from django.db import models

from carrom import rules
from carrom.rules import variants
from carrom.rules.classic import ClassicMatch
from carrom.rules.variants import AnyMatch, AnySetup, ClassicSetup


class Variant(models.TextChoices):
    CLEAN_STRIKE = "clean-strike", "Clean Strike"
    CLASSIC = "classic"


class State(models.TextChoices):
    WAITING = "waiting", "Waiting for a player"
    PLAYING = "playing", "In play"
    FINISHED = "finished"
    VOID = "void"


UNFINISHED = (State.WAITING, State.PLAYING)


class Result(models.TextChoices):
    PLAYER_1 = "1", "Player 1 won"
    PLAYER_2 = "2", "Player 2 won"
    DRAW = "draw"

    @classmethod
    def of(cls, winner: int | None) -> "Result":
        return cls(str(winner)) if winner else cls.DRAW


class Scoreboard(models.Model):
    variant = models.CharField(
        "rules", max_length=12, choices=Variant, default=Variant.CLEAN_STRIKE
    )
    first = models.PositiveSmallIntegerField("first to play")
    black_at_start = models.PositiveSmallIntegerField(default=0)
    red_at_start = models.PositiveSmallIntegerField(default=0)
    house_rule = models.BooleanField(default=False)
    max_boards = models.PositiveSmallIntegerField(null=True, blank=True)
    """How long a classic game is. The three before it are Clean Strike's."""

    # All that follows can be had from the history, and is kept to save reading it.
    position = models.JSONField(default=dict)
    """The match after the turns that stand."""
    to_play = models.PositiveSmallIntegerField()
    score_1 = models.IntegerField()
    score_2 = models.IntegerField()
    state = models.CharField(max_length=8, choices=State)
    result = models.CharField(max_length=4, choices=Result, blank=True)
    turn_count = models.PositiveIntegerField("turns", default=0)
    foul_count = models.PositiveIntegerField("fouls", default=0)

    class Meta:
        abstract = True

    @property
    def setup(self) -> AnySetup:
        if self.max_boards:
            return ClassicSetup(self.max_boards, self.first)
        return rules.Setup(self.black_at_start, self.red_at_start, self.first, self.house_rule)

    @property
    def match(self) -> AnyMatch:
        """As the turns left it. It knows nothing of a resignation or an entered result."""
        if self.is_classic:
            return ClassicMatch.from_json(self.position)
        black, red = self.position["coins"]
        one, two = (rules.Standing(*standing) for standing in self.position["standings"])
        return rules.Match(black, red, self.to_play, self.house_rule, (one, two))

    @property
    def is_classic(self) -> bool:
        return self.variant == Variant.CLASSIC

    @property
    def is_over(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def is_void(self) -> bool:
        return self.state == State.VOID

    @property
    def is_waiting(self) -> bool:
        return self.state == State.WAITING

    @property
    def winner(self) -> int | None:
        return int(self.result) if self.result.isdecimal() else None

    def set_up(self, setup: AnySetup) -> None:
        if isinstance(setup, ClassicSetup):
            self.variant, self.max_boards = Variant.CLASSIC, setup.boards
        else:
            self.black_at_start, self.red_at_start = setup.black, setup.red
            self.house_rule = setup.house_rule
        self.first = setup.first
        self.turn_count = self.foul_count = 0
        self.set_match(variants.start(setup))

    def set_match(self, match: AnyMatch) -> None:
        if isinstance(match, ClassicMatch):
            self.position = match.to_json()
        else:
            standings = [[each.score, each.misses, each.fouls] for each in match.standings]
            self.position = {"coins": [match.black, match.red], "standings": standings}
        self.to_play, (self.score_1, self.score_2) = match.to_play, match.scores
        self.state = State.FINISHED if match.is_over else State.PLAYING
        self.result = Result.of(match.winner) if match.is_over else ""
