"""The moments within a table's latest change, which its page shows one after another."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from dealer.display.narration import narrate
from dealer.display.own_hand import HeldCard, own_hand
from dealer.display.scenes import Scene
from dealer.models import DealingSession, Event, EventKind, Step, Viewer
from dealer.rules.places import TRICK
from dealer.rules.referees import Referee
from dealer.rules.referees.actions import Action, Request
from dealer.rules.referees.holdem.chips import STREETS
from dealer.rules.referees.holdem.referee import Holdem

FRAMES_AT_ONCE = 8  # The page fetches more while it shows these.
# How long a frame stays, in milliseconds.
AFTER_OWN_ACTION, TO_SEE_A_CARD, TO_SEE_A_TRICK, TO_READ = 450, 750, 1300, 1700
AT_A_GLANCE = 350


@dataclass(frozen=True, slots=True)
class Frame:
    view: Scene
    hand: list[list[HeldCard]]
    line: str
    thinker: str
    """Who acts next, unless the referee does."""
    milliseconds: int


class Playback:
    def __init__(
        self, table: DealingSession, viewer: Viewer, game: Referee[Any], missed: int, start: int
    ) -> None:
        self._viewer, self._game, self._missed = viewer, game, missed
        steps = list(table.rounds.get(number=table.round_count).replay())
        played = [step for step in steps if step.event.kind in (EventKind.ACTION, EventKind.RESULT)]
        shown = [
            (count, step, following.event)
            for count, (step, following) in enumerate(pairwise(played), start=1)
            # While several choose at once, nobody is kept waiting to watch the others.
            if step.event.version == table.version and len(step.position["referee"]["to_act"]) < 2
        ]
        end = start + FRAMES_AT_ONCE
        self.frames = [self._frame(*each) for each in shown[start:end]]
        self.more = table.url("frames", table.version, end) if shown[end:] else ""

    def _frame(self, count: int, step: Step, following: Event) -> Frame:
        visibility = self._viewer.visibility_at(step.event.version)
        seat, actions = visibility.seat, self._game.history[:count]
        then = replace(self._game, table=step.state, history=actions, result=None)
        is_a_choice = following.kind == EventKind.ACTION and not following.action.by_referee
        to_act = {"to_act": [following.seat] * is_a_choice}
        position = step.position | {"referee": step.position["referee"] | to_act}
        return Frame(
            Scene(step.state, visibility, position, actions, bottom=seat or 1),
            own_hand(then, seat, self._missed) if seat else [],
            narrate(step.event, visibility, step.state),
            following.name if is_a_choice else "",
            _time_for(step.event, following, seat),
        )


def _time_for(event: Event, following: Event, own_seat: int | None) -> int:
    action = event.action
    if event.details["game"] == Holdem.game.key:
        return _time_in_holdem(action)
    if Request.parse(action.text).details:
        return TO_READ
    if following.transfer.source == TRICK or following.kind == EventKind.RESULT:
        return TO_SEE_A_TRICK
    return AFTER_OWN_ACTION if action.seat == own_seat and not action.by_referee else TO_SEE_A_CARD


def _time_in_holdem(action: Action) -> int:
    """Most of its many actions are quickly seen. A street with equities needs its suspense."""
    verb = Request.parse(action.text).verb
    if verb == "show" or verb in STREETS:
        return TO_READ + TO_SEE_A_CARD if action.remarks else TO_SEE_A_TRICK
    if verb in ("call", "raise"):
        return TO_SEE_A_CARD
    return AT_A_GLANCE if action.by_referee else AFTER_OWN_ACTION
