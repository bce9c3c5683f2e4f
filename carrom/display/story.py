"""A whole game looked back on, for the replay and the admin."""

from django.utils.functional import cached_property

from carrom import board
from carrom.display.chart import ScoreChart
from carrom.display.commentary import commentary_on
from carrom.display.drawing import BoardDrawing
from carrom.models import Game, Turn
from carrom.rules.scoring import PLAYERS


class Story:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.turns = list(game.turns.order_by("version"))
        self.standing = [turn for turn in self.turns if not turn.taken_back_at]
        self.boards = [turn for turn in self.standing if turn.board_winner]

    @cached_property
    def chart(self) -> ScoreChart:
        return ScoreChart(self.standing, by_coins=self.game.max_boards == 1 and self.game.on_screen)

    @property
    def figures(self) -> list[tuple[str, int, int]]:
        """Each label, with both players' figures."""
        one, two = (commentary_on(self.game).figures(self.standing, each) for each in PLAYERS)
        return [(label, one[label], two[label]) for label in one]


def drawing_after(turn: Turn, side: int = 1) -> BoardDrawing:
    return BoardDrawing(turn.game, board.Arrangement.from_json(turn.shot.after), side, [turn])
