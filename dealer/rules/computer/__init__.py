"""The computer's play. Each game has one file of tactics, with ``easy`` and ``hard``."""

from collections.abc import Mapping
from enum import StrEnum
from random import Random
from typing import Any, Protocol

from dealer.rules.computer import crazy_eights, euchre, gin_rummy, go_fish, hearts, holdem
from dealer.rules.decks import spell
from dealer.rules.referees import Referee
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
    "holdem": holdem,
    "euchre": euchre,
    "crazy-eights": crazy_eights,
    "gin-rummy": gin_rummy,
    "go-fish": go_fish,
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


def replies(game: Referee[Any], levels: Mapping[int, Level]) -> list[tuple[int, str]]:
    """What the computer does in these seats, until only people are to act or the round ends."""
    made = []
    while seat := next((seat for seat in game.to_act if seat in levels), None):
        action = choose(game.view(seat), levels[seat])
        made.append((seat, action))
        game = game.after(seat, action)
    return made
