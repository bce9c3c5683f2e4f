from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from carrom.admin.filters import WHO_AND_WHEN, PenaltyFilter, PlayerAndDaysForm, TakenBackFilter
from carrom.admin.search import HELP, search
from carrom.display.story import drawing_after
from carrom.models import Foul, Turn
from tabletop.admin.history import HistoryAdmin

COLUMNS = [
    *("number", "in_game", "played_by", "outcome", "points", "penalty", "foul", "score"),
    *("played_at", "taken_back_at"),
]


@admin.register(Turn)
class TurnAdmin(HistoryAdmin):
    list_display = [*COLUMNS]
    sortable_by = ()
    list_filter = [*WHO_AND_WHEN, "outcome", "foul", PenaltyFilter, TakenBackFilter]
    more_lookups = set(PlayerAndDaysForm.base_fields)
    search_fields = ["game__seats__name"]
    search_help_text = f"{HELP} For one player’s own turns, use the filter."
    fields = [
        *("in_game", "number", "played_by", "outcome", "red", "points", "miss_penalty", "foul"),
        *("foul_penalty", "score", "black_left", "red_left", "played_at", "taken_back_at", "board"),
    ]
    readonly_fields = ["in_game", "played_by", "score", "board"]

    class Media:
        css = {"all": ["css/board.css", "css/carrom-admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        return super().get_queryset(request).prefetch_related("game__seats")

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
        return format_html('<a href="{}">{}</a>', url, turn.game)

    @admin.display(description="player")
    def played_by(self, turn: Turn) -> str:
        return str(turn.game.seat(turn.player))

    @admin.display(description="score after")
    def score(self, turn: Turn) -> str:
        return f"{turn.score_1}\xa0:\xa0{turn.score_2}"

    @admin.display(description="board after")
    def board(self, turn: Turn) -> str:
        if not turn.game.on_screen:
            return "Played on a real board"
        context = {"drawing": drawing_after(turn), "shot": turn.shot}
        return render_to_string("admin/carrom/board.html", context)


@admin.register(Foul)
class FoulAdmin(TurnAdmin):
    list_display = [column for column in COLUMNS if column != "foul"]
    list_filter = [*WHO_AND_WHEN, "outcome", PenaltyFilter, TakenBackFilter]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        return super().get_queryset(request).filter(foul=True)
