"""Clubs, their evenings and their players, each of which leads to its games, turns and fouls."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from carrom.admin.filters import ClubFilter
from carrom.admin.links import links_to_lists
from carrom.display.evening_page import EveningPage
from carrom.models import Club, Evening, Player
from carrom.rules.names import searchable
from tabletop.admin.history import HistoryAdmin, RecordAdmin

PLAY = ("game", "turn", "foul")


@admin.register(Club)
class ClubAdmin(RecordAdmin):
    list_display = ["__str__", "lists", "created_at", "updated_at", "example"]
    list_filter = ["is_example"]
    search_fields = ["search_name"]
    search_help_text = "Search by the club’s name or link."
    ordering = ["-updated_at"]
    fields = ["name", "summary", "lists", "created_at", "updated_at", "example"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, searchable(search_term))

    def lists(self, club: Club) -> str:
        return links_to_lists("player", "evening", *PLAY, club=club.pk)


@admin.register(Evening)
class EveningAdmin(HistoryAdmin):
    list_display = ["__str__", "club", "held_on", "format_name", "variant", "lists"]
    list_filter = [ClubFilter, "format_name", "variant"]
    list_select_related = ["club"]
    date_hierarchy = "held_on"
    fields = [
        *("club", "number", "held_on", "format_name", "stage", "standings", "lists"),
        *("boards", "on_screen", "variant"),
    ]

    def get_fields(self, request: HttpRequest, obj: Evening | None = None) -> list[Any]:
        """Only the settings that its format and its rules have."""
        rounds = ["rounds"] if obj and obj.rounds else []
        setup = ["max_boards"] if obj and obj.max_boards else ["black", "red", "house_rule"]
        return [*self.fields, *setup, *rounds]

    def view_on_site(self, evening: Evening) -> str:
        return evening.get_absolute_url()

    def stage(self, evening: Evening) -> str:
        page = EveningPage(evening)
        return f"{page.progress}. {page.early_end}"

    def standings(self, evening: Evening) -> str:
        context = {"standings": EveningPage(evening).standings}
        return render_to_string("carrom/clubs/standings.html", context)

    def lists(self, evening: Evening) -> str:
        return links_to_lists(*PLAY, club=evening.club_id, evening=evening.pk)


@admin.register(Player)
class PlayerAdmin(HistoryAdmin):
    list_display = ["name", "club", "won", "drawn", "lost", "is_retired", "lists"]
    list_filter = [ClubFilter, "is_retired"]
    list_select_related = ["club"]
    search_fields = ["search_name"]
    search_help_text = "Search by a club player’s name."
    fields = ["name", "club", "won", "drawn", "lost", "is_retired", "lists"]

    def view_on_site(self, player: Player) -> str:
        return player.get_absolute_url()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return super().get_search_results(request, queryset, searchable(search_term))

    def lists(self, player: Player) -> str:
        return links_to_lists(*PLAY, club=player.club_id, member=player.pk)
