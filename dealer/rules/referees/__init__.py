"""Card games that know their rules. Each is one file, built on ``Referee``."""

from collections.abc import Mapping
from typing import Any

from dealer.rules.referees.hearts import Hearts
from dealer.rules.referees.referee import Referee

__all__ = ["REFEREES", "Referee", "from_json"]

_ALL: list[type[Referee[Any]]] = [
    Hearts,
]
REFEREES = {referee.game.key: referee for referee in _ALL}


def from_json(stored: Mapping[str, Any]) -> Referee[Any]:
    return REFEREES[stored["game"]].from_json(stored)
