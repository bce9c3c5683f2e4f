"""Ways to narrow the lists, each of which stays quick with many games."""

from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from carrom.admin.search import LINK, Sides, in_games, sides_named
from carrom.models import (
    Appearance,
    Club,
    Evening,
    Fixture,
    Game,
    Player,
    Seat,
    State,
    Turn,
    Variant,
)

LATEST_OFFERED = 10
# As a subquery, it leaves the list's other conditions to be answered from their indexes alone.
UNPLAYED = Q(pk__in=Game.objects.under_way().filter(turn_count=0).exclude(club=None).values("pk"))
DAY_INPUT = forms.DateInput(attrs={"type": "date"})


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
    conditions = {
        "yes": ("Taken back", Q(taken_back_at__isnull=False)),
        "no": ("Not taken back", Q(taken_back_at=None)),
    }


class RulesFilter(NamedFilter):
    title = parameter_name = "rules"
    # Only Clean Strike has outcomes, and asking that needs no join.
    conditions = {
        variant.value: (variant.label, Q(outcome__isnull=variant == Variant.CLASSIC))
        for variant in Variant
    }


class VoidFilter(NamedFilter):
    title = "void games"
    parameter_name = "void"
    in_one = Q(game__in=Game.objects.filter(state=State.VOID))
    conditions = {"yes": ("In a void game", in_one), "no": ("In a game that counts", ~in_one)}


class GameTakenBackFilter(TakenBackFilter):
    with_one = Q(pk__in=Turn.objects.filter(taken_back_at__isnull=False).values("game"))
    conditions = {"yes": ("With a turn taken back", with_one), "no": ("With none", ~with_one)}


class UnplayedFilter(admin.SimpleListFilter):
    """A club's evening makes its games in advance, and they would crowd out what was played."""

    title = "club games not yet begun"
    parameter_name = "unplayed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("too", "Included"), ("only", "Only these")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        usual, *others = super().choices(changelist)
        yield from [usual | {"display": "Left out"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == "too" or LINK.search(request.GET.get("q", "")):
            return queryset
        return queryset.filter(UNPLAYED if self.value() == "only" else ~UNPLAYED)


class RowFilter(admin.SimpleListFilter):
    """A filter by one club, evening or player, which offers only those that are likely."""

    model: type[Any]

    def offered(self, club: int | None) -> QuerySet[Any]:
        raise NotImplementedError

    def narrow(self, queryset: QuerySet[Any], key: int) -> QuerySet[Any]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        offered = list(self.offered(_key(request.GET.get(ClubFilter.parameter_name))))
        chosen = self.model.objects.filter(pk=_key(self.value())) if self.value() else []
        return [(str(row.pk), self.label(row)) for row in dict.fromkeys([*offered, *chosen])]

    def label(self, row: Any) -> str:
        return str(row)

    def has_output(self) -> bool:
        return super().has_output() or bool(self.value())  # Or Django would not apply it.

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        key = _key(self.value())
        return queryset if key is None else self.narrow(queryset, key)


class ClubFilter(RowFilter):
    title = parameter_name = "club"
    model = Club

    def offered(self, club: int | None) -> QuerySet[Club]:
        return Club.objects.order_by("-updated_at")[:LATEST_OFFERED]

    def label(self, row: Club) -> str:
        return row.name or f"{row} {row.pk}"

    def narrow(self, queryset: QuerySet[Any], key: int) -> QuerySet[Any]:
        return queryset.filter(
            **{"game__club" if issubclass(queryset.model, Turn) else "club": key}
        )


class EveningFilter(RowFilter):
    title = parameter_name = "evening"
    model = Evening

    def offered(self, club: int | None) -> QuerySet[Evening]:
        return Evening.objects.filter(club=club).order_by("-number")[:LATEST_OFFERED]

    def label(self, row: Evening) -> str:
        return f"{row}, {row.held_on}"

    def narrow(self, queryset: QuerySet[Any], key: int) -> QuerySet[Any]:
        return in_games(queryset, Fixture.objects.filter(evening=key).values("game"))


class MemberFilter(RowFilter):
    title = "club’s player"
    parameter_name = "member"
    model = Player

    def offered(self, club: int | None) -> QuerySet[Player]:
        return Player.objects.filter(club=club).order_by("search_name")

    def narrow(self, queryset: QuerySet[Any], key: int) -> QuerySet[Any]:
        return Sides(Seat.objects.none(), Appearance.objects.filter(player=key)).narrow(queryset)


class PlayerAndDaysForm(forms.Form):
    player = forms.CharField(required=False, label="Player’s name")
    since = forms.DateField(required=False, label="From", widget=DAY_INPUT)
    until = forms.DateField(required=False, label="To", widget=DAY_INPUT)


class PlayerAndDaysFilter(admin.ListFilter):
    """Boxes to type in, since there are too many names and days to list."""

    title = "player and date"
    template = "admin/carrom/typed_filter.html"

    def __init__(self, request: HttpRequest, params: dict[str, Any], *args: Any) -> None:
        super().__init__(request, params, *args)
        for name in self.expected_parameters():
            params.pop(name, None)
        self.form = PlayerAndDaysForm(request.GET)

    def expected_parameters(self) -> list[Any]:
        return list(PlayerAndDaysForm.base_fields)

    def has_output(self) -> bool:
        return True

    def choices(self, changelist: Any) -> Iterator[Any]:
        """The other filters, for the form to send on."""
        for name, value in changelist.params.items():
            if name not in self.expected_parameters():
                yield {"name": name, "value": value}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.form.is_valid():
            raise IncorrectLookupParameters
        values = self.form.cleaned_data
        if values["player"]:
            queryset = sides_named(values["player"]).narrow(queryset)
        for day, test, clock in (
            (values["since"], "gte", time.min),
            (values["until"], "lte", time.max),
        ):
            if day and queryset.model is Game:
                queryset = queryset.filter(**{f"played_on__{test}": day})
            elif day:
                moment = timezone.make_aware(datetime.combine(day, clock))
                queryset = queryset.filter(**{f"played_at__{test}": moment})
        return queryset


WHO_AND_WHEN = [PlayerAndDaysFilter, ClubFilter, EveningFilter, MemberFilter]


class DatedGames(QuerySet[Game]):
    """For the date hierarchy, which would have SQLite call back into Python for every game."""

    def dates(self, field_name: str, kind: str, order: str = "ASC") -> list[date]:  # type: ignore[override]
        days = self.order_by().prefetch_related(None).values_list(field_name, flat=True).distinct()
        start = {"year": {"month": 1, "day": 1}, "month": {"day": 1}}.get(kind, {})
        return sorted({day.replace(**start) for day in days}, reverse=order == "DESC")


def _key(text: str | None) -> int | None:
    try:
        return int(text) if text else None
    except ValueError:
        raise IncorrectLookupParameters from None
