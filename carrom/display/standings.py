"""The table of an evening or a club."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from carrom.models import Appearance, Club, Player
from carrom.rules.league import HeadToHead, Tally, standings
from carrom.rules.narration import signed


class StandingsRow(NamedTuple):
    place: int
    place_shown: str
    player: Player
    tally: Tally
    remark: str

    @property
    def figures(self) -> list[str]:
        tally = self.tally
        counts = [tally.played, tally.won, tally.drawn, tally.lost]
        return [*map(str, counts), signed(tally.difference), str(tally.points)]


def standings_table(
    players: Sequence[Player], results: HeadToHead, gone: Collection[int], remark: str
) -> list[StandingsRow]:
    """Those who are gone are marked with the remark, or left out if they never played."""
    listed = {p.pk: p for p in players if p.pk not in gone or p.pk in results}
    has_results = any(results.values())
    return [
        StandingsRow(
            place.number,
            f"{'=' * place.is_shared}{place.number}" if has_results else "",
            listed[place.player],
            place.tally,
            remark if place.player in gone else "",
        )
        for place in standings(list(listed), results)
    ]


def club_standings(club: Club) -> list[StandingsRow]:
    players = list(club.players.all())
    results = Appearance.objects.filter(player__in=players).head_to_head()
    retired = {player.pk for player in players if player.is_retired}
    return standings_table(players, results, retired, "retired")
