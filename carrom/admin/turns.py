from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from carrom.admin.filters import (
    WHO_AND_WHEN,
    PenaltyFilter,
    PlayerAndDaysForm,
    RulesFilter,
    TakenBackFilter,
    VoidFilter,
)
from carrom.admin.search import HELP, search
from carrom.display.story import drawing_after
from carrom.models import Board, Foul, Turn
from tabletop.admin.history import HistoryAdmin

COLUMNS = [
    *("number", "in_game", "played_by", "what_happened", "points", "penalty", "foul", "score"),
    *("played_at", "taken_back_at"),
]
CLASSIC_FIELDS = [
    *("in_game", "number", "board", "played_by", "what_happened", "foul", "points", "score"),
    *("played_at", "taken_back_at", "picture"),
]
TURN_FILTERS = [*WHO_AND_WHEN, RulesFilter, TakenBackFilter, VoidFilter]


@admin.register(Turn)
class TurnAdmin(HistoryAdmin):
    list_display = [*COLUMNS]
    sortable_by = ()
    list_filter = [*TURN_FILTERS, "outcome", "foul", PenaltyFilter]
    more_lookups = set(PlayerAndDaysForm.base_fields)
    search_fields = ["game__seats__name"]
    search_help_text = f"{HELP} For one player’s own turns, use the filter."
    fields = [
        *("in_game", "number", "played_by", "outcome", "red", "points", "miss_penalty", "foul"),
        *(
            "foul_penalty",
            "score",
            "black_left",
            "red_left",
            "played_at",
            "taken_back_at",
            "picture",
        ),
    ]
    readonly_fields = ["in_game", "played_by", "what_happened", "score", "picture"]

    class Media:
        css = {"all": ["css/board.css", "css/carrom-admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        return super().get_queryset(request).prefetch_related("game__seats")

    def get_fields(self, request: HttpRequest, obj: Turn | None = None) -> Any:
        return CLASSIC_FIELDS if obj and obj.classic else super().get_fields(request, obj)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Turn], search_term: str
    ) -> tuple[QuerySet[Turn], bool]:
        return search(queryset, search_term), False

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        """Chosen days are listed by time, as their index has them, so that nothing is sorted."""
        by_days = request.GET.get("since") or request.GET.get("until")
        return ("-played_at", "-foul", "-pk") if by_days else ("-game_id", "-version")

    @admin.display(description="game")
    def in_game(self, turn: Turn) -> str:
        url = reverse("admin:carrom_game_change", args=[turn.game_id])
        mark = format_html(" <strong>({})</strong>", "void") if turn.game.is_void else ""
        return format_html('<a href="{}">{}</a>{}', url, turn.game, mark)

    @admin.display(description="outcome")
    def what_happened(self, turn: Turn) -> str:
        return turn.reasons if turn.classic else turn.get_outcome_display()

    @admin.display(description="player")
    def played_by(self, turn: Turn) -> str:
        return turn.name

    @admin.display(description="score after")
    def score(self, turn: Turn) -> str:
        return f"{turn.score_1}\xa0:\xa0{turn.score_2}"

    @admin.display(description="board after")
    def picture(self, turn: Turn) -> str:
        if not turn.game.on_screen:
            return "Played on a real board"
        context = {"drawing": drawing_after(turn), "shot": turn.shot}
        return render_to_string("admin/carrom/board.html", context)


@admin.register(Foul)
class FoulAdmin(TurnAdmin):
    list_display = [column for column in COLUMNS if column != "foul"]
    list_filter = [*TURN_FILTERS, "outcome", PenaltyFilter]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        return super().get_queryset(request).filter(foul=True)


@admin.register(Board)
class BoardAdmin(TurnAdmin):
    list_display = [
        *("board", "in_game", "won_by", "coins_left", "queen", "points", "score"),
        *("played_at", "taken_back_at"),
    ]
    list_filter = [*WHO_AND_WHEN, TakenBackFilter, VoidFilter]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        return super().get_queryset(request).filter(board_winner__isnull=False)

    def won_by(self, turn: Turn) -> str:
        return turn.board_winner_name

    def coins_left(self, turn: Turn) -> int | None:
        return turn.board_result.coins if turn.board_result else None

    def queen(self, turn: Turn) -> str | None:
        covered_by = turn.board_result.queen if turn.board_result else None
        return turn.game.name_of(covered_by) if covered_by else None
