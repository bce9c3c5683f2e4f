"""The table of an evening or a club."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from carrom.models import Club, ClubTable
from carrom.rules.league import Place
from carrom.rules.narration import signed


class StandingsRow(NamedTuple):
    place: Place
    name: str
    url: str
    remark: str
    has_a_place: bool

    @property
    def place_shown(self) -> str:
        return f"{'=' * self.place.is_shared}{self.place.number}" if self.has_a_place else ""

    @property
    def cells(self) -> SafeString:
        """Only numbers. A template's loop over them would be most of a page's work."""
        tally, buchholz = self.place.tally, self.place.buchholz
        counts = [tally.played, tally.won, tally.drawn, tally.lost]
        counts += [] if buchholz is None else [buchholz]
        figures = [*counts, signed(tally.difference), tally.points]
        return mark_safe("".join(f"<td>{figure}</td>" for figure in figures))


def club_rows(club: Club, table: ClubTable, places: Sequence[Place]) -> list[StandingsRow]:
    has_results = any(place.tally.played or place.number > 1 for place in places)
    return [
        StandingsRow(
            place,
            table.names[place.player],
            club.url("player", place.player),
            remark="retired" if place.player in table.retired else "",
            has_a_place=has_results,
        )
        for place in places
    ]
