from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from poker.forms.listing import INVALID, ListingForm
from poker.models import NAMES_BY_SLUG, HandFile
from tabletop.admin.history import RecordAdmin


class HoldsFilter(admin.SimpleListFilter):
    title = "what it holds"
    parameter_name = "holds"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(INVALID, "An invalid line"), *NAMES_BY_SLUG.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[HandFile]) -> QuerySet[HandFile]:
        if self.value() == INVALID:
            return queryset.filter(invalid_count__gt=0)
        if name := NAMES_BY_SLUG.get(self.value() or ""):
            return queryset.filter(name_counts__has_key=name.value)
        return queryset


@admin.register(HandFile)
class HandFileAdmin(RecordAdmin):
    list_display = ["name", "kind", "hand_count", "invalid_count", "size", "created_at", "example"]
    list_filter = ["kind", HoldsFilter, "created_at", "is_example"]
    search_fields = ["name", "link__exact"]
    search_help_text = "Search by a file's name, or by the last part of its link."
    fields = ["name", "kind", "hand_count", "invalid_count", "notice_count", "size", "created_at"]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        form = ListingForm(context["original"], request.GET)
        page_numbers = form.page.paginator.get_elided_page_range(form.page.number)
        context |= {"listing_form": form, "page": form.page, "page_numbers": page_numbers}
        return super().render_change_form(request, context, *args, **kwargs)
