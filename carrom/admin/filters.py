"""Ways to narrow the lists, each of which stays quick with many games."""

from datetime import date
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from carrom.models import Game, Seat


class NamedFilter(admin.SimpleListFilter):
    """A filter whose choices are fixed conditions."""

    conditions: dict[str, tuple[str, Q]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, label) for key, (label, _) in self.conditions.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.conditions.get(self.value() or "")
        return queryset.filter(chosen[1]) if chosen else queryset


class FoulsFilter(NamedFilter):
    title = parameter_name = "fouls"
    conditions = {
        "none": ("None", Q(foul_count=0)),
        "some": ("1 or more", Q(foul_count__gte=1)),
        "many": ("3 or more", Q(foul_count__gte=3)),
    }


class PenaltyFilter(NamedFilter):
    title = parameter_name = "penalty"
    conditions = {
        "misses": ("Third miss in a row", Q(miss_penalty=True)),
        "fouls": ("Third foul", Q(foul_penalty=True)),
    }


class TakenBackFilter(NamedFilter):
    title = "take-back"
    parameter_name = "taken_back"
    conditions = {"yes": ("Taken back", Q(taken_back_at__isnull=False))}


def games_with_players(search: str) -> list[QuerySet[Seat, Any]]:
    """For each word, the games in which a player's name has it. Django's search would join."""
    return [
        Seat.objects.filter(name__icontains=word).values("game") for word in search.split()[:10]
    ]


class DatedGames(QuerySet[Game]):
    """For the date hierarchy, which would have SQLite call back into Python for every game."""

    def dates(self, field_name: str, kind: str, order: str = "ASC") -> list[date]:  # type: ignore[override]
        days = self.order_by().prefetch_related(None).values_list(field_name, flat=True).distinct()
        start = {"year": {"month": 1, "day": 1}, "month": {"day": 1}}.get(kind, {})
        return sorted({day.replace(**start) for day in days}, reverse=order == "DESC")
