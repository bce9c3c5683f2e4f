"""One round: its deal, its steps and, once it is finished, its check."""

from functools import cached_property

from django.core.paginator import Paginator

from dealer.display.narration import narrate
from dealer.display.table_view import TableView
from dealer.models import Event, EventKind, Round
from dealer.rules import RoundRecord
from dealer.rules.decks import Cards
from dealer.rules.state import TableState
from tabletop.core.tokens import Visitor

STEPS_LISTED = 41


class RoundView:
    """A round as one browser may see it. Without a visitor, as the admin may."""

    def __init__(self, round: Round, visitor: Visitor | None = None) -> None:
        self.round = round
        self._viewer = round.session.viewer(visitor, round)

    @cached_property
    def record(self) -> RoundRecord | None:
        return self.round.record() if self.round.is_finished else None

    @property
    def deck(self) -> Cards:
        """As it was shuffled, top card first. Empty while it is hidden."""
        return self._viewer.visibility_at(0).deck(self.round.shuffled).faces

    @property
    def deal(self) -> TableView:
        """The hands as they were dealt, face down unless everyone may see them."""
        return TableView.of(self.round.dealt, self._viewer.visibility_at(0), self.round.names)

    @property
    def story(self) -> list[tuple[Event, str]]:
        return [(event, narrate(event, self._viewer)) for event, _ in self._steps]

    @cached_property
    def _steps(self) -> list[tuple[Event, TableState]]:
        return list(self.round.replay())


class RoundPage(RoundView):
    """Stopped at one step, which is the deal unless another is asked for."""

    def __init__(self, round: Round, visitor: Visitor, step: str | None) -> None:
        super().__init__(round, visitor)
        kinds = [event.kind for event, _ in self._steps]
        usual = kinds.index(EventKind.DEAL) + 1 if EventKind.DEAL in kinds else 1
        self.step = Paginator(self._steps, 1).get_page(step or usual)
        event, layout = self.step[0]
        self.sentence = narrate(event, self._viewer)
        self.felt = TableView.of(layout, self._viewer.visibility_at(event.version), round.names)

    @property
    def nearby_steps(self) -> list[tuple[int, str]]:
        start = max(min(self.step.number - STEPS_LISTED // 2, len(self._steps) - STEPS_LISTED), 0)
        nearby = enumerate(self._steps[start : start + STEPS_LISTED], start + 1)
        return [(number, narrate(event, self._viewer)) for number, (event, _) in nearby]
