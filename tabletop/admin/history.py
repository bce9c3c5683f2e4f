"""History can be read in the admin, and never edited."""

import re
from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db import DataError
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse

from tabletop.core import tokens
from tabletop.models import Record

DELETED = "Whoever runs the site has deleted it."


class ReadOnly:
    """For a model admin or an inline. Permission to view any of a game's models shows them all."""

    model: type[Any]

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        prefix = f"{self.model._meta.app_label}.view_"
        user = request.user
        return user.is_superuser or any(
            name.startswith(prefix) for name in user.get_all_permissions()
        )

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class HistoryAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    """For the parts of a record, such as turns."""

    change_list_template = "admin/history_list.html"
    list_per_page = 50
    ordering = ["-pk"]
    # Each of these would count the whole table again.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    more_lookups: set[str] = set()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only what the page offers. Django allows any field, and ``?seed__startswith=`` tells."""
        offered = {f"{self.date_hierarchy}__{part}" for part in ("year", "month", "day")}
        for entry in self.list_filter:
            if isinstance(entry, str):
                offered |= {f"{entry}__{test}" for test in ("exact", "gte", "lt")}
            else:
                offered.add(getattr(entry, "parameter_name", ""))
        return lookup in offered | self.more_lookups

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        try:
            return super().changelist_view(request, extra_context)
        except (DataError, OverflowError, ValueError) as error:
            # Django lets through a year or an id that its own fields cannot hold.
            if request.GET or request.POST:
                raise BadRequest(error) from error
            raise


class RecordAdmin(HistoryAdmin):
    """For a whole file, table or game, which a superuser may delete."""

    def view_on_site(self, obj: Any) -> str:
        return str(obj.get_absolute_url())

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.is_superuser

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Record], search_term: str
    ) -> tuple[QuerySet[Record], bool]:
        if (linked := self.linked_in(search_term, queryset)) is not None:
            return linked, False
        return super().get_search_results(request, queryset, search_term)

    def linked_in(self, search_term: str, queryset: QuerySet[Record]) -> QuerySet[Record] | None:
        """A link, or a whole pasted address, finds its record."""
        link = re.search(rf"\b{tokens.PATTERN}\b", search_term)
        found = queryset.filter(link=link[0]) if link else queryset.none()
        return found if found.exists() else None

    def example(self, record: Record) -> str:
        return "Example" if record.is_example else ""

    def delete_model(self, request: HttpRequest, obj: Record) -> None:
        obj.discard(DELETED)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Record]) -> None:
        for record in queryset:
            record.discard(DELETED)

    def get_deleted_objects(
        self, objs: Iterable[Model], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        # Django would load and list every part, then refuse since parts cannot be deleted.
        names = [f"{record}, with all its history" for record in objs]
        return names, {str(self.opts.verbose_name_plural): len(names)}, set(), []
