"""A club: its latest evenings and a page of its standings, however many there are of each."""

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import QueryDict
from django.utils.functional import cached_property

from carrom.display.standings import StandingsRow, club_rows
from carrom.models import Club, ClubTable, Evening, Game

EVENINGS_A_PAGE = 5
PLACES_A_PAGE = 40


class ClubPage:
    def __init__(self, club: Club, query: QueryDict) -> None:
        self.club = club
        self.table = ClubTable(club.players.all())
        self.places = Paginator(range(len(self.table)), PLACES_A_PAGE).get_page(query.get("places"))
        to_play = Game.objects.filter(fixture__evening=OuterRef("pk")).under_way()
        evenings = club.evenings.annotate(is_on=Exists(to_play)).order_by("-number")
        self.page = Paginator(evenings, EVENINGS_A_PAGE).get_page(query.get("page"))

    @cached_property
    def evenings(self) -> list[Evening]:
        return list(self.page)

    @cached_property
    def under_way(self) -> Evening | None:
        """The latest evening, until it is over."""
        is_on = self.page.number == 1 and self.evenings and self.evenings[0].is_on  # type: ignore[attr-defined]
        return self.evenings[0] if is_on else None

    @property
    def standings(self) -> list[StandingsRow]:
        rows = slice(max(self.places.start_index() - 1, 0), self.places.end_index())
        return club_rows(self.club, self.table, self.table[rows])

    @cached_property
    def retired_unplaced(self) -> list[tuple[str, str]]:
        """The name and address of each who retired without a result, and so is in no table."""
        unplaced = sorted(self.table.retired - self.table.totals.keys())
        return [(self.table.names[pk], self.club.url("player", pk)) for pk in unplaced]

    @property
    def members(self) -> dict[int, str]:
        return {pk: name for pk, name in self.table.names.items() if pk not in self.table.retired}
