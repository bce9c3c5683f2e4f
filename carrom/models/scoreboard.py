"""What was agreed for a game, and how it stands."""

from django.db import models

from carrom import rules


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
    def setup(self) -> rules.Setup:
        return rules.Setup(self.black_at_start, self.red_at_start, self.first, self.house_rule)

    @property
    def match(self) -> rules.Match:
        """As the turns left it. It knows nothing of a resignation or an entered result."""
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

    def set_up(self, setup: rules.Setup) -> None:
        self.black_at_start, self.red_at_start = setup.black, setup.red
        self.first, self.house_rule = setup.first, setup.house_rule
        self.turn_count = self.foul_count = 0
        self._set_match(rules.Match.start(setup))

    def add_turn(self, turn: rules.Turn) -> None:
        self.turn_count += 1
        self.foul_count += turn.foul
        self._set_match(turn.after)

    def _set_match(self, match: rules.Match) -> None:
        standings = [[each.score, each.misses, each.fouls] for each in match.standings]
        self.position = {"coins": [match.black, match.red], "standings": standings}
        self.to_play, (self.score_1, self.score_2) = match.to_play, match.scores
        self.state = State.FINISHED if match.is_over else State.PLAYING
        self.result = Result.of(match.winner) if match.is_over else ""
