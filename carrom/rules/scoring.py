"""Clean Strike's scoring. A match is immutable: playing a turn gives a new one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import groupby
from typing import Self

from tabletop.core.refusals import Refusal

PLAYERS = (1, 2)
MAX_COINS = 999
MISSES_FOR_PENALTY = 3
FOULS_FOR_PENALTY = 3
POINTS_TO_WIN = 5
LEAD_TO_WIN = 3


class IllegalMove(Refusal):
    """The rules do not allow this now."""


class Outcome(IntEnum):
    """How a turn ended: one of the six on the menu, or forfeited by wrong input."""

    FORFEIT = 0
    STRIKE = 1
    MULTISTRIKE = 2
    RED_STRIKE = 3
    STRIKER_STRIKE = 4
    DEFUNCT_COIN = 5
    NONE = 6

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def points(self) -> int:
        return POINTS[self]

    @property
    def pockets_a_coin(self) -> bool:
        return self.points > 0

    def is_a_miss(self, house_rule: bool) -> bool:
        if self in (Outcome.STRIKER_STRIKE, Outcome.DEFUNCT_COIN):
            return house_rule
        return not self.pockets_a_coin


POINTS = {
    Outcome.STRIKE: 1,
    Outcome.MULTISTRIKE: 2,
    Outcome.RED_STRIKE: 3,
    Outcome.STRIKER_STRIKE: -1,
    Outcome.DEFUNCT_COIN: -2,
    Outcome.NONE: 0,
    Outcome.FORFEIT: 0,
}
MENU = tuple(outcome for outcome in Outcome if outcome is not Outcome.FORFEIT)


def opponent_of(player: int) -> int:
    return 3 - player


def longest_run(outcomes: Iterable[Outcome]) -> int:
    """The most of one player's turns in a row that pocketed a coin."""
    runs = groupby(outcome.pockets_a_coin for outcome in outcomes)
    return max((len(list(run)) for pocketed, run in runs if pocketed), default=0)


@dataclass(frozen=True, slots=True)
class Setup:
    """What is agreed before a match."""

    black: int = 9
    red: int = 1
    first: int = 1
    house_rule: bool = True
    """Whether a striker strike or a defunct coin also counts as a miss."""

    def __post_init__(self) -> None:
        if not (0 <= self.black <= MAX_COINS and 0 <= self.red <= MAX_COINS):
            raise Refusal(f"There can be 0 to {MAX_COINS} coins of each colour.")
        if not self.black + self.red:
            raise Refusal("A game needs at least one coin.")
        if self.first not in PLAYERS:
            raise Refusal("The first player must be 1 or 2.")


@dataclass(frozen=True, slots=True)
class Standing:
    """A player's score, and their counts toward the next penalties."""

    score: int = 0
    misses: int = 0
    fouls: int = 0


@dataclass(frozen=True, slots=True)
class Match:
    """A match at one moment. ``black`` and ``red`` are the coins still on the board."""

    black: int
    red: int
    to_play: int
    house_rule: bool
    standings: tuple[Standing, Standing] = (Standing(), Standing())
    resigned: int | None = None

    @classmethod
    def start(cls, setup: Setup | None = None) -> Self:
        setup = setup or Setup()
        return cls(setup.black, setup.red, setup.first, setup.house_rule)

    @property
    def scores(self) -> tuple[int, int]:
        return self.standings[0].score, self.standings[1].score

    def standing(self, player: int) -> Standing:
        return self.standings[player - 1]

    @property
    def winner(self) -> int | None:
        if self.resigned:
            return opponent_of(self.resigned)
        one, two = self.scores
        if max(one, two) >= POINTS_TO_WIN and abs(one - two) >= LEAD_TO_WIN:
            return 1 if one > two else 2
        return None

    @property
    def is_over(self) -> bool:
        return self.winner is not None or self.black + self.red == 0

    @property
    def is_draw(self) -> bool:
        return self.is_over and self.winner is None

    def obstacle(self, outcome: Outcome, *, red: bool = False) -> str | None:
        """Why this outcome is not possible now, or None if it is."""
        if self.is_over:
            return "The game is over."
        if outcome in (Outcome.STRIKE, Outcome.MULTISTRIKE) and not self.black:
            return "No black coin is left."
        if outcome is Outcome.MULTISTRIKE and self.black == 1:
            return "Only one black coin is left."
        needs_red = outcome is Outcome.RED_STRIKE or (outcome is Outcome.DEFUNCT_COIN and red)
        if needs_red and not self.red:
            return "No red coin is left."
        return None

    def play(self, outcome: Outcome, *, red: bool = False) -> "Turn":
        """Play the next turn. ``red`` says that a defunct coin was a red one."""
        outcome = Outcome(outcome)
        if reason := self.obstacle(outcome, red=red):
            raise IllegalMove(reason)
        red = outcome is Outcome.DEFUNCT_COIN and (red or not self.black)
        before = self.standing(self.to_play)

        misses = 0 if outcome.pockets_a_coin else before.misses + outcome.is_a_miss(self.house_rule)
        miss_penalty = misses == MISSES_FOR_PENALTY
        foul = outcome.points < 0 or miss_penalty
        fouls = before.fouls + foul
        foul_penalty = fouls == FOULS_FOR_PENALTY

        standing = Standing(
            score=before.score + outcome.points - miss_penalty - foul_penalty,
            misses=0 if miss_penalty else misses,
            fouls=0 if foul_penalty else fouls,
        )
        one, two = self.standings
        blacks_off, reds_off = _coins_leaving(outcome, red)
        after = Match(
            black=self.black - blacks_off,
            red=self.red - reds_off,
            to_play=opponent_of(self.to_play),
            house_rule=self.house_rule,
            standings=(standing, two) if self.to_play == 1 else (one, standing),
        )
        return Turn(self.to_play, outcome, red, miss_penalty, foul, foul_penalty, after)

    def resign(self, player: int) -> Self:
        if self.is_over:
            raise IllegalMove("The game is over.")
        if player not in PLAYERS:
            raise IllegalMove("Only player 1 or 2 can resign.")
        return replace(self, resigned=player)


def _coins_leaving(outcome: Outcome, red: bool) -> tuple[int, int]:
    """How many blacks and reds leave the board."""
    match outcome:
        case Outcome.STRIKE:
            return 1, 0
        case Outcome.MULTISTRIKE:
            return 2, 0
        case Outcome.RED_STRIKE:
            return 0, 1
        case Outcome.DEFUNCT_COIN:
            return (0, 1) if red else (1, 0)
        case _:
            return 0, 0


@dataclass(frozen=True, slots=True)
class Turn:
    """What one turn did, and the match after it."""

    player: int
    outcome: Outcome
    red: bool
    miss_penalty: bool
    foul: bool
    foul_penalty: bool
    after: Match

    @property
    def points(self) -> int:
        """The turn's whole effect on the player's score."""
        return self.outcome.points - self.miss_penalty - self.foul_penalty
