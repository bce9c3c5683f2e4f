"""The admin's front page: the week by game, the latest results, and what is in play."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

DAYS = 7
LATEST = 5
BAR_HEIGHT = 24


@dataclass(frozen=True)
class Bar:
    day: date
    count: int
    height: int


@dataclass(frozen=True)
class Week:
    """How much one game was played."""

    name: str
    url: str
    bars: list[Bar]

    @property
    def total(self) -> int:
        return sum(bar.count for bar in self.bars)


@dataclass(frozen=True)
class ListHead:
    name: str
    url: str
    records: list[tuple[Any, str]]
    """Each with its address in the admin."""


class OnFrontPage(admin.ModelAdmin):  # type: ignore[type-arg]
    """For the admin of a record that is played. These fields must be in its ``list_filter``."""

    game_field: str
    """The field whose choices are the games."""
    time_field = "updated_at"
    result_filter: Mapping[str, str] = {}
    """The query of the list of ``results``."""
    in_play_filter: Mapping[str, str] = {}

    def results(self) -> QuerySet[Any]:
        """The latest first, as is ``in_play``."""
        return self.model.objects.none()  # type: ignore[no-any-return]

    def in_play(self) -> QuerySet[Any]:
        return self.model.objects.none()  # type: ignore[no-any-return]

    def name_of_game(self, label: str) -> str:
        return label

    def counts_since(self, first_day: date) -> Iterable[tuple[str, date, int]]:
        recent = self.model.objects.filter(**self.filter_since(first_day))
        by_day = recent.values_list(self.game_field, TruncDate(self.time_field))
        return list(by_day.annotate(Count("pk")))

    def filter_since(self, first_day: date) -> dict[str, Any]:
        midnight = timezone.make_aware(datetime.combine(first_day, time.min))
        return {f"{self.time_field}__gte": midnight}

    def weeks(self, days: list[date]) -> list[Week]:
        counts = Counter({(game, day): count for game, day, count in self.counts_since(days[0])})
        weeks = []
        for game, label in self.model._meta.get_field(self.game_field).choices:
            if most := max(counts[game, day] for day in days):
                bars = [_bar(day, counts[game, day], most) for day in days]
                query = {f"{self.game_field}__exact": game, **self.filter_since(days[0])}
                weeks.append(Week(self.name_of_game(label), self._list_url(query), bars))
        return weeks

    def head_of(self, records: QuerySet[Any], query: Mapping[str, str]) -> ListHead:
        linked = [(record, self._url("change", record.pk)) for record in records[:LATEST]]
        return ListHead(str(self.opts.app_config.verbose_name), self._list_url(query), linked)

    def _list_url(self, query: Mapping[str, Any]) -> str:
        return f"{self._url('changelist')}?{urlencode(query)}"

    def _url(self, page: str, *arguments: object) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{page}", args=arguments)


def overview(admins: list[OnFrontPage], today: date) -> dict[str, Any]:
    days = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    weeks = [week for each in admins for week in each.weeks(days)]
    results = [each.head_of(each.results(), each.result_filter) for each in admins]
    in_play = [each.head_of(each.in_play(), each.in_play_filter) for each in admins]
    return {
        "days": days,
        "weeks": sorted(weeks, key=lambda week: -week.total),
        "results": [head for head in results if head.records],
        "in_play": [head for head in in_play if head.records],
    }


def _bar(day: date, count: int, most: int) -> Bar:
    return Bar(day, count, max(1, round(BAR_HEIGHT * count / most)))
