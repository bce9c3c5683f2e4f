"""What the SVG board is drawn from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from carrom import board
from carrom.board import measures
from carrom.board.baseline import CLEAR_OF_CIRCLE, COVERING_CIRCLE
from carrom.board.referees import referee_of
from carrom.models import Game, Turn
from carrom.models.games import COMPUTER_SEAT

PLACES = {
    (-1, -1): "far left",
    (0, -1): "far middle",
    (1, -1): "far right",
    (-1, 0): "left",
    (0, 0): "centre",
    (1, 0): "right",
    (-1, 1): "near left",
    (0, 1): "near middle",
    (1, 1): "near right",
}


@dataclass(frozen=True)
class BoardDrawing:
    game: Game
    arrangement: board.Arrangement
    side: int = 1
    """The player whose baseline is at the bottom."""
    turns: Sequence[Turn] = ()
    """The shots that led here, to draw as paths or to play as motion."""
    aim: board.Shot | None = None
    """The shot to offer, if the viewer is to play."""

    measures = measures
    risky_span = measures.FULL_POWER - measures.RISKY_POWER

    @property
    def rotation(self) -> int:
        return 0 if self.side == 1 else 180

    @property
    def striker_x(self) -> float:
        return round(self.aim.position * measures.STRIKER_HALF_TRAVEL, 1) if self.aim else 0

    @property
    def answered_turn(self) -> Turn | None:
        """The shot that the computer has already replied to, which the headline has left behind."""
        is_answered = [turn.player == self.side for turn in self.turns[-2:]] == [True, False]
        return self.turns[-2] if is_answered else None

    @property
    def paths(self) -> list[tuple[str, str]]:
        """A class name and the points, for each disc that moved."""
        return [
            (
                ("coin" if disc else "striker") + ("" if turn is self.turns[-1] else " earlier"),
                " ".join(f"{x:.0f},{y:.0f}" for x, y in points),
            )
            for turn in self.turns
            for disc, points in board.Motion.from_json(turn.shot.motion).paths().items()
        ]

    @property
    def description(self) -> str:
        """Where the coins lie, for a screen reader."""
        flip = 1 if self.side == 1 else -1
        third = 2 * measures.HALF_SIDE / 3
        places = Counter(
            (PLACES[round(flip * coin.x / third), round(flip * coin.y / third)], coin.colour)
            for coin in self.arrangement.coins
        )
        parts = [f"{n} {colour.name.lower()} {place}" for (place, colour), n in places.items()]
        return f"The board: {', '.join(parts) or 'no coins left'}."

    @property
    def script_data(self) -> dict[str, Any]:
        whole_circles = referee_of(self.game.match).whole_circles
        return {
            "side": self.side,
            "coins": self.arrangement.to_json(),
            "halfSide": measures.HALF_SIDE,
            "coinRadius": measures.COIN_RADIUS,
            "strikerRadius": measures.STRIKER_RADIUS,
            "strikerLine": measures.STRIKER_LINE,
            "halfTravel": measures.STRIKER_HALF_TRAVEL,
            "circleEdge": [CLEAR_OF_CIRCLE, COVERING_CIRCLE] if whole_circles else None,
            "shots": [
                shot_for_script(turn)
                | {
                    "version": turn.version,
                    "isComputers": bool(self.game.computer_level) and turn.player == COMPUTER_SEAT,
                    "words": turn.headline,
                    "caption": caption_of(turn),
                    "player": turn.player,
                    "scores": [turn.score_1, turn.score_2],
                }
                for turn in self.turns
            ],
        }


def caption_of(turn: Turn) -> str:
    """The words over the board, while the coins lie as the turn left them."""
    if turn.board_result and not turn.board_result.after.is_over:
        return f"{turn.headline} The players now change colours."
    return turn.headline


def shot_for_script(turn: Turn) -> dict[str, Any]:
    """What a browser needs to animate the turn's shot."""
    return {name: getattr(turn.shot, name) for name in ("before", "motion", "after", "returned")}
