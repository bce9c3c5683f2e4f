"""An evening of hold'em in review: who won what, how the stacks went, and each hand."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.shortcuts import get_object_or_404

from dealer.display.seen_hands import as_seen
from dealer.display.stack_chart import chart_of
from dealer.display.standings import standings
from dealer.models import DealingSession
from tabletop.core.tokens import Visitor

HANDS_A_PAGE = 20


class EveningPage:
    def __init__(
        self, table: DealingSession, visitor: Visitor, number: int, page: str | None
    ) -> None:
        first = get_object_or_404(table.rounds.hands_with_chips(), number=number).result[
            "first_round"
        ]
        rounds = table.rounds.hands_with_chips().filter(
            number__gte=first, result__first_round=first
        )
        self.page = Paginator(rounds.reverse(), HANDS_A_PAGE).get_page(page)
        self.hands = as_seen(table, visitor, list(self.page))

        *_, (last, self.winners) = ends = list(rounds.values_list("result", "winners"))
        stacks = _stacks([result for result, _ in ends])
        self.chart = chart_of(stacks)
        self.standings = standings(last["accounts"], [], last["names"], stacks[-1])


def _stacks(results: Sequence[Mapping[str, Any]]) -> list[dict[int, int]]:
    """Before the first hand and after each, of the seats that have been dealt in by then."""
    after, seats = [], set()
    for result in results:
        seats |= {seat for seat, *_ in result["scores"]}
        after.append({seat: result["totals"][seat - 1] for seat in seats})
    before = {seat: after[0][seat] - points for seat, points, *_ in results[0]["scores"]}
    return [before, *after]
