"""One round: its deal, its steps and, once it is revealed, its check."""

from functools import cached_property

from django.core.paginator import Paginator

from dealer.display.narration import LogLine, log_lines
from dealer.display.results import ResultView
from dealer.display.scenes import Scene
from dealer.display.table_view import SeatView, TableView
from dealer.models import EventKind, Round, Step, Viewer
from dealer.rules import RoundRecord
from dealer.rules.decks import Cards, read
from tabletop.core.cards import Face
from tabletop.core.tokens import Visitor

STEPS_LISTED = 41
DEALS = (EventKind.DEAL, EventKind.ACTION)  # A referee's first action is the deal.


class RoundView:
    """A round as someone who looks back may see it."""

    def __init__(self, round: Round, reviewer: Viewer) -> None:
        self.round = round
        self._viewer = round.as_seen_by(reviewer)

    @cached_property
    def record(self) -> RoundRecord | None:
        return self.round.record() if self.round.is_revealed else None

    @cached_property
    def deck(self) -> list[Face]:
        """As it was shuffled, top card first. Empty while it is hidden."""
        cards = read(self.round.deck) if self._viewer.sees_all else ()
        return [card.face for card in reversed(cards)]

    @property
    def dealt_hands(self) -> list[SeatView]:
        """Face down unless everyone may see them."""
        view = TableView(self.round.dealt, self._viewer.visibility_at(0), self.round.names)
        return [seat for seat in view.seats if seat.hand.count]

    @property
    def result(self) -> ResultView | None:
        return ResultView(self.round.result) if self.round.result else None

    @cached_property
    def story(self) -> list[LogLine]:
        events = [step.event for step in self._steps]
        return log_lines(events, self._viewer, self._steps[-1].state) if events else []

    @cached_property
    def _steps(self) -> list[Step]:
        return list(self.round.replay())


class RoundPage(RoundView):
    """Stopped at one step, which is the deal unless another is asked for."""

    def __init__(self, round: Round, visitor: Visitor, step: str | None) -> None:
        super().__init__(round, round.session.reviewer(visitor))
        kinds = [step.event.kind for step in self._steps]
        usual = next((n for n, kind in enumerate(kinds, 1) if kind in DEALS), 1)
        self.step = Paginator(self._steps, 1).get_page(step or usual)
        self.line = self.story[self.step.number - 1]

        here = self.step[0]
        visibility = self._viewer.visibility_at(here.event.version)
        visibility = visibility.without(visibility.earlier_tricks(self._steps[-1].state))
        visibility = visibility.without(self._taken_back_later())
        own = round.session.viewer(visitor).seat
        bottom = own.number if own and own.number in here.state.seats else 1
        if round.has_referee:
            events = [step.event for step in self._steps[: self.step.number]]
            actions = [event.action for event in events if event.kind == EventKind.ACTION]
            self.view: TableView = Scene(here.state, visibility, here.position, actions, bottom)
        else:
            self.view = TableView(here.state, visibility, here.sitters, bottom)

    @property
    def nearby_steps(self) -> list[tuple[int, LogLine]]:
        start = max(min(self.step.number - STEPS_LISTED // 2, len(self._steps) - STEPS_LISTED), 0)
        return list(enumerate(self.story[start : start + STEPS_LISTED], start + 1))

    def _taken_back_later(self) -> Cards:
        """The cards of moves that stand at this step, and were then undone."""
        so_far, later = self._steps[: self.step.number], self._steps[self.step.number :]
        undone = {step.event.undoes_id for step in later}
        events = [step.event for step in so_far if step.event.pk in undone]
        return tuple(card for event in events for card in event.transfer.cards)
