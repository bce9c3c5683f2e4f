"""The computer's play. Each game has one file of tactics, with ``easy`` and ``hard``."""

from enum import StrEnum
from random import Random
from typing import Any, Protocol

from dealer.rules.computer import hearts
from dealer.rules.decks import spell
from dealer.rules.referees.seat_view import SeatView
from tabletop.core.refusals import Refusal


class Level(StrEnum):
    EASY = "easy"
    HARD = "hard"


class Tactics(Protocol):
    def easy(self, view: SeatView[Any], rng: Random) -> str: ...

    def hard(self, view: SeatView[Any], rng: Random) -> str: ...


TACTICS: dict[str, Tactics] = {
    "hearts": hearts,
}


def choose(view: SeatView[Any], level: Level) -> str:
    """One of the view's actions. The same view always gives the same one."""
    if not view.actions:
        raise Refusal("It is not your turn.")
    if len(view.actions) == 1:
        return view.actions[0]
    tactics = TACTICS[view.game]
    # Seeded by the whole hand, so that nobody who lacks it can foresee the choice.
    rng = Random(f"{view.round_number} {len(view.history)} {view.scores} {spell(view.hand)}")
    return tactics.hard(view, rng) if level == Level.HARD else tactics.easy(view, rng)
