from collections.abc import Iterable
from datetime import date
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.urls import reverse
from django.utils.html import format_html

from carrom.admin.filters import (
    UNPLAYED,
    WHO_AND_WHEN,
    DatedGames,
    FoulsFilter,
    GameTakenBackFilter,
    PlayerAndDaysForm,
    UnplayedFilter,
)
from carrom.admin.links import links
from carrom.admin.search import HELP, search
from carrom.display import exports
from carrom.display.commentary import commentary_on
from carrom.display.story import Story
from carrom.models import Game, State
from tabletop.admin.history import RecordAdmin
from tabletop.admin.overview import OnFrontPage
from tabletop.web.downloads import download

TURNS_A_PAGE = 100


@admin.register(Game)
class GameAdmin(RecordAdmin, OnFrontPage):
    list_display = [
        *("players", "score", "outcome", "turn_count", "foul_count", "variant", "kind"),
        *("created_at", "updated_at", "example"),
    ]
    sortable_by = ["foul_count", "turn_count", "created_at", "updated_at"]
    list_filter = [
        *WHO_AND_WHEN,
        "variant",
        "state",
        "result",
        UnplayedFilter,
        FoulsFilter,
        GameTakenBackFilter,
        "is_example",
    ]
    more_lookups = set(PlayerAndDaysForm.base_fields)
    search_fields = ["seats__search_name"]
    search_help_text = HELP
    ordering = ["-played_on", "-pk"]
    date_hierarchy = "played_on"
    actions = ["export_games", "export_turns"]
    fields = [
        *("score", "outcome", "kind", "agreed", "evening", "created_at", "example", "downloads")
    ]
    change_form_template = "admin/carrom/game.html"
    game_field = "variant"
    result_filter = {"state__exact": State.FINISHED}
    in_play_filter = {"state__exact": State.PLAYING}

    class Media:
        css = {"all": ["css/carrom.css", "css/carrom-admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return DatedGames(Game).prefetch_related("seats")

    def name_of_game(self, label: str) -> str:
        return f"Carrom: {label}"

    def counts_since(self, first_day: date) -> Iterable[tuple[str, date, int]]:
        recent = Game.objects.filter(~UNPLAYED, played_on__gte=first_day)
        return recent.values_list("variant", "played_on").annotate(Count("pk"))

    def filter_since(self, first_day: date) -> dict[str, Any]:
        return {"since": first_day}

    def results(self) -> QuerySet[Game]:
        return self._latest(State.FINISHED)

    def in_play(self) -> QuerySet[Game]:
        return self._latest(State.PLAYING).exclude(UNPLAYED)

    def _latest(self, state: State) -> QuerySet[Game]:
        games = Game.objects.filter(state=state).prefetch_related("seats")
        return games.order_by("-played_on", "-updated_at")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return search(queryset, search_term), False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        game = context["original"]
        pages = Paginator(game.turns.order_by("version"), TURNS_A_PAGE)
        page = pages.get_page(request.GET.get("turns"))
        context |= {
            "story": Story(game),
            "page": page,
            "page_numbers": pages.get_elided_page_range(page.number),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def players(self, game: Game) -> str:
        return str(game)

    def score(self, game: Game) -> str:
        return f"{game.score_1}\xa0:\xa0{game.score_2}"

    @admin.display(description="result")
    def outcome(self, game: Game) -> str:
        return f"{game.verdict} {game.ending}".strip() or game.get_state_display()

    def evening(self, game: Game) -> str:
        if game.club is None:
            return "None: no club’s game"
        url = reverse("admin:carrom_evening_change", args=[game.fixture.evening_id])
        return format_html('<a href="{}">{}: {}</a>', url, game.club, game.fixture)

    def downloads(self, game: Game) -> str:
        labels = {"text": "game file", "csv": "CSV", "json": "JSON"}
        return links(
            (reverse("carrom:download", args=[game.link, format]), f"Download {label}")
            for format, label in labels.items()
        )

    @admin.display(description="board")
    def kind(self, game: Game) -> str:
        if game.computer_level:
            return f"Computer ({game.get_computer_level_display()})"
        return "On screen" if game.on_screen else "Real"

    @admin.display(description="rules")
    def agreed(self, game: Game) -> str:
        house_rule = "" if game.is_classic else f", house rule {'on' if game.house_rule else 'off'}"
        return f"{commentary_on(game).agreed()}{house_rule}, {game.name_of(game.first)} first"

    @admin.action(description="Export the chosen games as CSV", permissions=["view"])
    def export_games(self, request: HttpRequest, games: QuerySet[Game]) -> StreamingHttpResponse:
        return download(exports.games_csv(games), "games.csv")

    @admin.action(description="Export their turns as CSV", permissions=["view"])
    def export_turns(self, request: HttpRequest, games: QuerySet[Game]) -> StreamingHttpResponse:
        return download(exports.turns_csv(games), "turns.csv")
