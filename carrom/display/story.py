"""A whole game looked back on, for the replay and the admin."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from carrom import board
from carrom.display.chart import ScoreChart
from carrom.display.drawing import BoardDrawing
from carrom.display.history import history_of
from carrom.models import Game, Turn
from carrom.rules.scoring import Outcome, longest_run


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
        self.turns = history_of(game)
        self.standing = [turn for turn in self.turns if not turn.taken_back_at]

    @cached_property
    def chart(self) -> ScoreChart:
        return ScoreChart(self.standing)

    @cached_property
    def summaries(self) -> list[Summary]:
        return [self._summary(seat.number) for seat in self.game.seating]

    def _summary(self, player: int) -> Summary:
        turns = [turn for turn in self.standing if turn.player == player]
        outcomes = [Outcome(turn.outcome) for turn in turns]
        pocketing = sum(outcome.pockets_a_coin for outcome in outcomes)
        return Summary(
            name=str(self.game.seat(player)),
            pockets=pocketing + outcomes.count(Outcome.MULTISTRIKE),
            misses=sum(outcome.is_a_miss(self.game.house_rule) for outcome in outcomes),
            fouls=sum(turn.foul for turn in turns),
            longest_run=longest_run(outcomes),
        )


def drawing_after(turn: Turn, side: int = 1) -> BoardDrawing:
    return BoardDrawing(turn.game, board.Arrangement.from_json(turn.shot.after), side, [turn])
