"""Every turn of a game as a plain row, since thousands of models would be slow to load."""

from datetime import datetime
from typing import NamedTuple

from carrom.models import Game
from carrom.rules.narration import explain
from carrom.rules.scoring import Outcome


class PastTurn(NamedTuple):
    number: int
    player: int
    outcome: int
    red: bool
    miss_penalty: bool
    foul: bool
    foul_penalty: bool
    score_1: int
    score_2: int
    black_left: int
    red_left: int
    taken_back_at: datetime | None

    @property
    def reasons(self) -> str:
        return explain(Outcome(self.outcome), self.red, self.miss_penalty, self.foul_penalty)


def history_of(game: Game) -> list[PastTurn]:
    return list(map(PastTurn._make, game.turns.order_by("version").values_list(*PastTurn._fields)))
