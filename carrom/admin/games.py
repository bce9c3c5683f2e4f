from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from carrom.admin.filters import DatedGames, FoulsFilter, games_with_players
from carrom.display import exports
from carrom.display.story import Story
from carrom.models import Game
from tabletop.admin.history import RecordAdmin
from tabletop.web.downloads import download


@admin.register(Game)
class GameAdmin(RecordAdmin):
    list_display = [
        *("players", "score", "outcome", "turn_count", "foul_count", "kind"),
        *("created_at", "updated_at", "example"),
    ]
    sortable_by = ["foul_count", "turn_count", "created_at", "updated_at"]
    list_filter = ["state", "result", FoulsFilter, "is_example"]
    search_fields = ["seats__name"]
    search_help_text = "Search by the name of either player, or of both."
    ordering = ["-played_on", "-pk"]
    date_hierarchy = "played_on"
    actions = ["export_games", "export_turns"]
    fieldsets = [
        (None, {"fields": ["score", "outcome", "kind", "agreed", "created_at", "example"]}),
    ]
    readonly_fields = ["score", "outcome", "kind", "agreed", "example"]
    change_form_template = "admin/carrom/game.html"

    class Media:
        css = {"all": ["css/carrom.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return DatedGames(Game).prefetch_related("seats")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        for games in games_with_players(search_term):
            queryset = queryset.filter(pk__in=games)
        return queryset, False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["story"] = Story(context["original"])
        return super().render_change_form(request, context, *args, **kwargs)

    def players(self, game: Game) -> str:
        return str(game)

    def score(self, game: Game) -> str:
        return f"{game.score_1}\xa0:\xa0{game.score_2}"

    @admin.display(description="result")
    def outcome(self, game: Game) -> str:
        how = " by resignation" if game.resigned else ""
        return game.verdict + how or game.get_state_display()

    @admin.display(description="board")
    def kind(self, game: Game) -> str:
        if game.computer_level:
            return f"Computer ({game.get_computer_level_display()})"
        return "On screen" if game.on_screen else "Real"

    @admin.display(description="rules")
    def agreed(self, game: Game) -> str:
        return (
            f"{game.black_at_start} black and {game.red_at_start} red, "
            f"house rule {'on' if game.house_rule else 'off'}, {game.seat(game.first)} first"
        )

    @admin.action(description="Export the chosen games as CSV", permissions=["view"])
    def export_games(self, request: HttpRequest, games: QuerySet[Game]) -> StreamingHttpResponse:
        return download(exports.games_csv(games), "games.csv")

    @admin.action(description="Export their turns as CSV", permissions=["view"])
    def export_turns(self, request: HttpRequest, games: QuerySet[Game]) -> StreamingHttpResponse:
        return download(exports.turns_csv(games), "turns.csv")
