"""How a refereed round ended, from what the round kept of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dealer.display.narration import naming
from dealer.rules.referees.results import Group, Result
from dealer.rules.referees.words import who


@dataclass(frozen=True, slots=True)
class ScoreLine:
    name: str
    why: str
    groups: tuple[Group, ...]
    points: int
    total: int
    is_own: bool
    wins: bool


class ResultView:
    def __init__(self, stored: Mapping[str, Any], own_seat: int | None = None) -> None:
        result, names, winners = Result.from_json(stored), stored["names"], stored["winners"]
        self.headline = naming(result.headline, names, own_seat)
        self.verdict = naming(f"{who(*winners)} won the game!", names, own_seat) if winners else ""
        self.lines = [
            ScoreLine(
                name=names[seat - 1],
                why=naming(why, names, own_seat),
                groups=groups,
                points=points,
                total=stored["totals"][seat - 1],
                is_own=seat == own_seat,
                wins=seat in winners,
            )
            for seat, points, why, groups in result.scores
        ]
