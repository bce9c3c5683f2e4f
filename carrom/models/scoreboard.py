"""A game's rules and how it stands, as columns that the admin can list and filter."""

from django.db import models

from carrom import rules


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


class Scoreboard(models.Model):
    black_at_start = models.PositiveSmallIntegerField()
    red_at_start = models.PositiveSmallIntegerField()
    first = models.PositiveSmallIntegerField("first to play")
    house_rule = models.BooleanField()

    # All that follows can be had by replaying the turns, and is kept to save doing so.
    black = models.PositiveSmallIntegerField("black left")
    red = models.PositiveSmallIntegerField("red left")
    to_play = models.PositiveSmallIntegerField()
    score_1 = models.IntegerField()
    score_2 = models.IntegerField()
    misses_1 = models.PositiveSmallIntegerField()
    misses_2 = models.PositiveSmallIntegerField()
    fouls_1 = models.PositiveSmallIntegerField()
    fouls_2 = models.PositiveSmallIntegerField()
    resigned = models.PositiveSmallIntegerField(null=True, blank=True)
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
        standings = (
            rules.Standing(self.score_1, self.misses_1, self.fouls_1),
            rules.Standing(self.score_2, self.misses_2, self.fouls_2),
        )
        return rules.Match(
            self.black, self.red, self.to_play, self.house_rule, standings, self.resigned
        )

    @property
    def is_over(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def is_void(self) -> bool:
        return self.state == State.VOID

    @property
    def is_waiting(self) -> bool:
        return self.state == State.WAITING

    def set_up(self, setup: rules.Setup) -> None:
        self.black_at_start, self.red_at_start = setup.black, setup.red
        self.first, self.house_rule = setup.first, setup.house_rule
        self.turn_count = self.foul_count = 0
        self.set_match(rules.Match.start(setup))

    def add_turn(self, turn: rules.Turn) -> None:
        self.turn_count += 1
        self.foul_count += turn.foul
        self.set_match(turn.after)

    def set_match(self, match: rules.Match) -> None:
        one, two = match.standings
        self.black, self.red, self.to_play = match.black, match.red, match.to_play
        self.score_1, self.misses_1, self.fouls_1 = one.score, one.misses, one.fouls
        self.score_2, self.misses_2, self.fouls_2 = two.score, two.misses, two.fouls
        self.resigned = match.resigned
        self.state = State.FINISHED if match.is_over else State.PLAYING
        self.result = Result.DRAW if match.is_draw else str(match.winner or "")
