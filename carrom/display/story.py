"""A whole game looked back on, for the replay and the admin."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.functional import cached_property

from carrom import board, rules
from carrom.display.chart import ScoreChart
from carrom.display.drawing import BoardDrawing
from carrom.models import Game, Turn
from carrom.rules.narration import coins_left
from tabletop.core.tokens import Visitor


@dataclass(frozen=True, slots=True)
class Summary:
    name: str
    pockets: int
    """Coins that stayed down."""
    misses: int
    fouls: int
    longest_run: int
    """The most turns in a row that pocketed a coin."""


class Story:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.turns = list(game.turns.order_by("version"))
        self.standing = [turn for turn in self.turns if not turn.taken_back_at]
        self.chart = ScoreChart(self.standing)

    @property
    def named_turns(self) -> list[tuple[str, Turn]]:
        return [(str(self.game.seat(turn.player)), turn) for turn in self.turns]

    @cached_property
    def summaries(self) -> list[Summary]:
        return [self._summary(seat.number) for seat in self.game.seating]

    def _summary(self, player: int) -> Summary:
        turns = [turn for turn in self.standing if turn.player == player]
        outcomes = [rules.Outcome(turn.outcome) for turn in turns]
        pocketed = [outcome.pockets_a_coin for outcome in outcomes]
        return Summary(
            name=str(self.game.seat(player)),
            pockets=sum(pocketed) + outcomes.count(rules.Outcome.MULTISTRIKE),
            misses=sum(outcome.is_a_miss(self.game.house_rule) for outcome in outcomes),
            fouls=sum(turn.foul for turn in turns),
            longest_run=max((len(list(run)) for hit, run in groupby(pocketed) if hit), default=0),
        )


class Replay:
    """The game after one of its turns. Turn 0 is the start, and the default is the end."""

    def __init__(self, story: Story, asked: str, visitor: Visitor) -> None:
        self.game = game = story.game
        self.last = len(story.standing)
        is_number = asked.isdecimal() and len(asked) < 10
        self.number = min(int(asked), self.last) if is_number else self.last
        self.turn = story.standing[self.number - 1] if self.number else None
        self.cursor = story.chart.x(self.number)
        self.side = next(iter(game.players_of(visitor)), 1)
        self.story = story

    @property
    def steps(self) -> list[tuple[str, int | None]]:
        """Each button's label, and the turn that it goes to if it goes anywhere."""
        targets = {
            "First": 0,
            "Previous": max(self.number - 1, 0),
            "Next": min(self.number + 1, self.last),
            "Last": self.last,
        }
        return [(label, None if to == self.number else to) for label, to in targets.items()]

    @property
    def words(self) -> str:
        if turn := self.turn:
            name = self.game.seat(turn.player)
            return f"{name}: {turn.reasons}. {coins_left(turn.black_left, turn.red_left)}."
        return f"{coins_left(self.game.black_at_start, self.game.red_at_start)}."

    @property
    def sides(self) -> list[tuple[str, int]]:
        scores = self.story.chart.scores[self.number]
        return list(zip(map(str, self.game.seating), scores, strict=True))

    @property
    def drawing(self) -> BoardDrawing | None:
        if not self.game.on_screen:
            return None
        if self.turn:
            return drawing_after(self.turn, self.side)
        first = self.story.standing[:1]
        arrangement = board.Arrangement.from_json(
            first[0].shot.before if first else self.game.coins
        )
        return BoardDrawing(self.game, arrangement, self.side)


def drawing_after(turn: Turn, side: int = 1) -> BoardDrawing:
    return BoardDrawing(turn.game, board.Arrangement.from_json(turn.shot.after), side, [turn])
