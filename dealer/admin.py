"""Tables and rounds, read with a watcher's eyes: no field that holds cards or a seed is listed."""

import re
from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.text import smart_split

from dealer.display.exports import tables_csv
from dealer.display.results import ResultView
from dealer.display.round_page import RoundView
from dealer.display.score_pad import ScorePadView
from dealer.display.table_log import TableLog
from dealer.models import DealingSession, Event, EventKind, Round, Seat
from tabletop.admin.history import HistoryAdmin, RecordAdmin
from tabletop.admin.overview import OnFrontPage
from tabletop.core.names import isolated
from tabletop.web.downloads import download

ROUNDS_LISTED = 10
NAMES_OFFERED = 20
MAX_WORDS = 10


def _ever_seated(named: Q) -> Q:
    """Tables at which such a player sits, or once sat."""
    arrivals = Event.objects.filter(named, kind__in=[EventKind.JOIN, EventKind.RENAME])
    seats = Seat.objects.filter(named)
    return Q(pk__in=seats.values("session")) | Q(pk__in=arrivals.values("session"))


class NameFilter(admin.SimpleListFilter):
    """It offers the latest names. A search finds the others."""

    def latest_names(self) -> Iterable[str]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        names = {*self.latest_names(), self.value() or ""} - {""}
        return [(name, name) for name in sorted(names, key=str.casefold)]


class PlayerFilter(NameFilter):
    title = parameter_name = "player"

    def latest_names(self) -> Iterable[str]:
        seats = Seat.objects.exclude(name="").order_by("-pk")
        return seats.values_list("name", flat=True)[:NAMES_OFFERED]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(_ever_seated(Q(name=self.value()))) if self.value() else queryset


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("playing", "In play"), ("won", "Won")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "playing":
            return queryset.under_way()
        return queryset.exclude(winners="") if self.value() == "won" else queryset


class WinnerFilter(NameFilter):
    """Of any game at the table, even one before a rematch."""

    title = parameter_name = "winner"

    def latest_names(self) -> Iterable[str]:
        last_rounds = Round.objects.exclude(winners="").order_by("-pk")
        results = last_rounds.values_list("result", flat=True)[:NAMES_OFFERED]
        return (result["names"][seat - 1] for result in results for seat in result["winners"])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (name := self.value()):
            return queryset
        # The whole of a name, so that Ann is not found in "Anna and Bo".
        in_a_list = f"(^|, | and ){re.escape(name)}($|, | and )"
        won = Round.objects.filter(winners__contains=name, winners__regex=in_a_list)
        return queryset.filter(pk__in=won.values("session"))


@admin.register(DealingSession)
class DealingSessionAdmin(RecordAdmin, OnFrontPage):
    list_display = [
        *("table", "has_referee", "players", "winners", "dealt_by", "round_count"),
        *("created_at", "updated_at", "example"),
    ]
    list_filter = [
        *("game_key", "has_referee", StateFilter, PlayerFilter, WinnerFilter),
        *("is_private", "is_example", "updated_at"),
    ]
    search_fields = ["seats__name"]
    search_help_text = "Search by a player's name."
    fields = readonly_fields = (
        *("game_key", "has_referee", "deck", "cards_each", "players", "winners", "dealt_by"),
        *("is_private", "hides_hands", "round_count", "next_commitment"),
        *("created_at", "updated_at", "example"),
    )
    actions = ["export_tables"]
    game_field = "game_key"
    result_filter = {"state": "won"}
    in_play_filter = {"state": "playing"}

    def results(self) -> QuerySet[DealingSession]:
        return DealingSession.objects.exclude(winners="").order_by("-updated_at")

    def in_play(self) -> QuerySet[DealingSession]:
        return DealingSession.objects.under_way().order_by("-updated_at").prefetch_related("seats")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if (linked := self.linked_in(search_term, queryset)) is not None:
            return linked, False
        for words in list(smart_split(search_term))[:MAX_WORDS]:
            queryset = queryset.filter(_ever_seated(Q(name__icontains=words.strip("\"'"))))
        return queryset, False

    @admin.action(description="Export the chosen tables as CSV", permissions=["view"])
    def export_tables(self, request: HttpRequest, tables: QuerySet[Any]) -> StreamingHttpResponse:
        return download(tables_csv(tables), "tables.csv")

    def get_queryset(self, request: HttpRequest) -> QuerySet[DealingSession]:
        return DealingSession.objects.defer("stored_game").order_by("-pk").prefetch_related("seats")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        table: DealingSession = context["original"]
        rounds = table.rounds.order_by("-number")[:ROUNDS_LISTED]
        context["views"] = [RoundView(round, round.session.viewer(None)) for round in rounds]
        context["pad"] = ScorePadView(table)
        context["log"] = TableLog(table, request.GET.get("log"))
        return super().render_change_form(request, context, *args, **kwargs)

    def table(self, table: DealingSession) -> str:
        return str(table)

    def players(self, table: DealingSession) -> str:
        return ", ".join(isolated(name) for name in table.sitters if name)

    @admin.display(description="dealer")
    def dealt_by(self, table: DealingSession) -> str:
        if not table.is_private:
            return "The holder of every seat"
        return str(table.dealers_seat or "Someone with no seat")

    def deck(self, table: DealingSession) -> str:
        return str(table.game.deck)


@admin.register(Round)
class RoundAdmin(HistoryAdmin):
    list_display = [
        *("round", "table", "game_key", "players", "deal", "scores", "winners"),
        *("shuffled_at", "finished_at"),
    ]
    list_filter = ["game_key", "has_referee", "session__is_private", "shuffled_at"]
    list_select_related = ["session"]
    more_lookups = {"session__id__exact"}
    fields = readonly_fields = (
        *("session", "game_key", "has_referee", "deal", "hides_hands"),
        *("shuffled_at", "finished_at", "revealed_at", "commitment"),
    )

    def view_on_site(self, round: Round) -> str:
        return round.get_absolute_url()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        round = context["original"]
        context["view"] = RoundView(round, round.session.viewer(None))
        return super().render_change_form(request, context, *args, **kwargs)

    def round(self, round: Round) -> str:
        return str(round)

    def table(self, round: Round) -> str:
        return f"{'Private' if round.session.is_private else 'Open'} table no. {round.session_id}"

    def players(self, round: Round) -> str:
        return ", ".join(filter(None, round.names))

    def deal(self, round: Round) -> str:
        return round.summary

    def scores(self, round: Round) -> str:
        lines = ResultView(round.result).lines if round.result else []
        return ", ".join(f"{isolated(line.name)}: {line.points:,}" for line in lines)
