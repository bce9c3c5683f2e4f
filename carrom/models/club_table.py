"""A club's standings over all its evenings. Only the places that are asked for are worked out."""

from collections import Counter
from dataclasses import replace

from django.db.models import QuerySet, Sum

from carrom.models.players import TALLY_FIELDS, Appearance, Player
from carrom.rules import league
from carrom.rules.league import Place, Tally


class ClubTable:
    """Sliced like a list of places."""

    def __init__(self, players: QuerySet[Player]) -> None:
        self.names: dict[int, str] = {}
        self.retired: set[int] = set()
        self.totals: dict[int, Tally] = {}
        """Everyone's, but for those who retired without a result."""
        rows = players.values_list("pk", "name", "is_retired", *TALLY_FIELDS)
        for pk, name, is_retired, *figures in rows:
            self.names[pk] = name
            if is_retired:
                self.retired.add(pk)
            if any(figures) or not is_retired:
                self.totals[pk] = Tally(*figures)

    def __len__(self) -> int:
        return len(self.totals)

    def __getitem__(self, rows: slice) -> list[Place]:
        points = {pk: tally.points for pk, tally in self.totals.items()}
        descending = sorted(points.values(), reverse=True)
        if not (shown := descending[rows]):
            return []
        # Points come first, so only those with the points of these rows can be among them.
        contenders = {pk: self.totals[pk] for pk in points if shown[-1] <= points[pk] <= shown[0]}
        ahead = descending.index(shown[0])
        places = league.standings(contenders, _points_among_the_level(contenders))
        wanted = places[(rows.start or 0) - ahead :][: len(shown)]
        return [replace(place, number=place.number + ahead) for place in wanted]


def _points_among_the_level(totals: dict[int, Tally]) -> Counter[int]:
    sharing = Counter(tally.points for tally in totals.values())
    level = [pk for pk, tally in totals.items() if tally.points and sharing[tally.points] > 1]
    games = Appearance.objects.filter(player__in=level, opponent__in=level, points__gt=0)
    taken: Counter[int] = Counter()
    for player, opponent, points in games.values_list("player", "opponent").annotate(Sum("points")):
        if totals[player].points == totals[opponent].points:
            taken[player] += points
    return taken
