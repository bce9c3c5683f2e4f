import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from tabletop.web import limits

ROW_ID = re.compile("[0-9]{1,18}")


class HistorySite(admin.AdminSite):
    site_header = site_title = "Tabletop admin"
    index_title = "History"
    enable_nav_sidebar = False  # The lists need the width.

    def has_permission(self, request: HttpRequest) -> bool:
        # Every admin page asks this first, and each may put its query to the database.
        if "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("PostgreSQL cannot compare a NUL.")
        if not all(map(ROW_ID.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest("Django would pass these to the database unchecked.")
        return super().has_permission(request)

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
