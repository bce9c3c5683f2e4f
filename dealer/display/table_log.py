"""A table's whole log, a page at a time, as the admin may see it."""

from itertools import groupby

from django.core.paginator import Paginator

from dealer.display.narration import LogLine, log_lines
from dealer.models import DealingSession

EVENTS_A_PAGE = 100


class TableLog:
    """Opens on the latest page."""

    def __init__(self, table: DealingSession, page_number: str | None) -> None:
        all_events = table.events.filter(version__lte=table.version)
        pages = Paginator(all_events, EVENTS_A_PAGE)
        self.page = pages.get_page(page_number or pages.num_pages)
        self.page_numbers = pages.get_elided_page_range(self.page.number)

        events, state, admin = list(self.page), table.state, table.viewer(None)
        undos = list(all_events.filter(undoes__in=[event.pk for event in events]))
        rounds = table.rounds.filter(number__in={event.round_number for event in events})
        by_number = {round.number: round for round in rounds}
        self.lines: list[LogLine] = []
        for number, of_a_round in groupby(events, key=lambda event: event.round_number):
            viewer = by_number[number].as_seen_by(admin) if number in by_number else admin
            now = state if number == table.round_count else state.return_cards()
            self.lines += log_lines(list(of_a_round), viewer, now, undos)
