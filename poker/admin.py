from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from poker.display.exports import files_csv
from poker.display.result import Result
from poker.forms.listing import DIFFERING, INVALID, ListingForm
from poker.models import NAMES_BY_SLUG, HandFile, ProblemListing
from tabletop.admin.history import RecordAdmin
from tabletop.admin.overview import OnFrontPage
from tabletop.web.downloads import download

INVALID_PREVIEWED = 10


class HoldsFilter(admin.SimpleListFilter):
    title = "what it holds"
    parameter_name = "holds"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            (INVALID, "An invalid line"),
            (DIFFERING, "An answer that differs"),
            *NAMES_BY_SLUG.items(),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[HandFile]) -> QuerySet[HandFile]:
        if self.value() == INVALID:
            return queryset.filter(invalid_count__gt=0)
        if self.value() == DIFFERING:
            return queryset.filter(differing_count__gt=0)
        if name := NAMES_BY_SLUG.get(self.value() or ""):
            return queryset.filter(name_counts__has_key=name.value)
        return queryset


@admin.register(HandFile)
class HandFileAdmin(RecordAdmin, OnFrontPage):
    list_display = ["name", "kind", "hand_count", "invalid_count", "size", "created_at", "example"]
    list_filter = ["kind", HoldsFilter, "created_at", "is_example"]
    search_fields = ["name"]
    search_help_text = "Search by a file's name, or paste its link."
    fields = [
        "name",
        "kind",
        "how_it_was_read",
        "hand_count",
        "invalid_count",
        "notice_count",
        "checked_count",
        "differing_count",
        "unclear_count",
        "size",
        "created_at",
    ]
    actions = ["export_files"]
    game_field = "kind"
    time_field = "created_at"

    def name_of_game(self, label: str) -> str:
        return f"Poker files: {label}"

    @admin.action(description="Export the chosen files as CSV", permissions=["view"])
    def export_files(self, request: HttpRequest, files: QuerySet[Any]) -> StreamingHttpResponse:
        return download(files_csv(files), "files.csv")

    def how_it_was_read(self, hand_file: HandFile) -> str:
        return " ".join(hand_file.remarks) or self.get_empty_value_display()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        hand_file = context["original"]
        form = ListingForm(hand_file, request.GET)
        page = form.page
        context |= {
            "listing_form": form,
            "page": page,
            "page_numbers": page.paginator.get_elided_page_range(page.number),
            "result": Result(hand_file, page, form.is_filtered),
        }
        if page.number == 1 and not form.shown:
            context["first_invalid"] = ProblemListing(hand_file)[:INVALID_PREVIEWED]
        return super().render_change_form(request, context, *args, **kwargs)
