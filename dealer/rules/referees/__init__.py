"""Card games that know their rules. Each is one file, built on ``Referee``."""

from collections.abc import Mapping
from typing import Any

from dealer.rules.referees.crazy_eights import CrazyEights
from dealer.rules.referees.euchre import Euchre
from dealer.rules.referees.gin_rummy import GinRummy
from dealer.rules.referees.go_fish import GoFish
from dealer.rules.referees.hearts import Hearts
from dealer.rules.referees.holdem.referee import Holdem
from dealer.rules.referees.referee import Referee

__all__ = ["REFEREES", "Referee", "from_json"]

_ALL: list[type[Referee[Any]]] = [
    Hearts,
    Euchre,
    CrazyEights,
    GinRummy,
    GoFish,
    Holdem,
]
REFEREES = {referee.game.key: referee for referee in _ALL}


def from_json(stored: Mapping[str, Any]) -> Referee[Any]:
    return REFEREES[stored["game"]].from_json(stored)
