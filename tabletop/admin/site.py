import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone

from tabletop.admin.overview import OnFrontPage, overview
from tabletop.web import limits

ROW_ID = re.compile("[0-9]{1,18}")


class HistorySite(admin.AdminSite):
    site_header = site_title = "Tabletop admin"
    index_title = "What was played"
    index_template = "admin/front_page.html"
    enable_nav_sidebar = False  # The lists need the width.

    def has_permission(self, request: HttpRequest) -> bool:
        # Every admin page asks this first, and each may put its query to the database.
        if "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("PostgreSQL cannot compare a NUL.")
        if not all(map(ROW_ID.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest("Django would pass these to the database unchecked.")
        return super().has_permission(request)

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        shown = [
            each
            for each in self._registry.values()
            if isinstance(each, OnFrontPage) and each.has_view_permission(request)
        ]
        return super().index(request, overview(shown, timezone.localdate()) | (extra_context or {}))

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Accounts come after the games."""
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: app["app_label"] == "auth")

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if request.method != "POST":
            return super().login(request, extra_context)
        # Counted first, so that many attempts at once cannot all slip under the limit.
        limits.allow_sign_in(request)
        response = super().login(request, extra_context)
        if response.status_code == 302:
            limits.forgive_sign_in(request)
        return response
