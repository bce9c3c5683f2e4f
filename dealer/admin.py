"""Tables and rounds, read with a watcher's eyes: no field that holds cards or a seed is listed."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from dealer.display.round_page import RoundView
from dealer.display.score_pad import ScorePadView
from dealer.display.table_log import TableLog
from dealer.models import DealingSession, Round
from tabletop.admin.history import HistoryAdmin, RecordAdmin

ROUNDS_LISTED = 10


@admin.register(DealingSession)
class DealingSessionAdmin(RecordAdmin):
    list_display = [
        *("table", "players", "dealt_by", "round_count"),
        *("created_at", "updated_at", "example"),
    ]
    list_filter = ["game_key", "is_private", "is_example", "updated_at"]
    search_fields = ["seats__name"]
    search_help_text = "Search by a player's name."
    fields = readonly_fields = (
        *("game_key", "deck", "cards_each", "players", "dealt_by", "is_private", "hides_hands"),
        *("round_count", "next_commitment"),
        *("created_at", "updated_at", "example"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[DealingSession]:
        return DealingSession.objects.order_by("-pk").prefetch_related("seats")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        table: DealingSession = context["original"]
        rounds = table.rounds.order_by("-number")[:ROUNDS_LISTED]
        context["views"] = [RoundView(round) for round in rounds]
        context["pad"] = ScorePadView(table)
        context["log"] = TableLog(table, request.GET.get("log"))
        return super().render_change_form(request, context, *args, **kwargs)

    def table(self, table: DealingSession) -> str:
        return str(table)

    def players(self, table: DealingSession) -> str:
        return ", ".join(map(str, table.seating))

    @admin.display(description="dealer")
    def dealt_by(self, table: DealingSession) -> str:
        if not table.is_private:
            return "The holder of every seat"
        return str(table.dealers_seat or "Someone with no seat")

    def deck(self, table: DealingSession) -> str:
        return str(table.game.deck)


@admin.register(Round)
class RoundAdmin(HistoryAdmin):
    list_display = ["round", "table", "game_key", "players", "deal", "shuffled_at", "finished_at"]
    list_filter = ["session__is_private", "shuffled_at"]
    list_select_related = ["session"]
    more_lookups = {"session__id__exact"}
    fields = readonly_fields = (
        *("session", "game_key", "deal", "hides_hands"),
        *("shuffled_at", "finished_at", "revealed_at", "commitment"),
    )

    def view_on_site(self, round: Round) -> str:
        return round.get_absolute_url()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["view"] = RoundView(context["original"])
        return super().render_change_form(request, context, *args, **kwargs)

    def round(self, round: Round) -> str:
        return str(round)

    def table(self, round: Round) -> str:
        return f"{'Private' if round.session.is_private else 'Open'} table no. {round.session_id}"

    def players(self, round: Round) -> str:
        return ", ".join(filter(None, round.names))

    def deal(self, round: Round) -> str:
        return round.summary
