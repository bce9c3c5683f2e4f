"""The pages that belong to no one game."""

from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.db import Error, connection
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static

from tabletop.apps import game_apps
from tabletop.web.access import anyone, impersonal
from tabletop.web.visitors import Request

RECORDS_PER_PAGE = 50


@anyone
def home(request: Request) -> HttpResponse:
    return render(request, "tabletop/home.html", {"apps": game_apps()})


@anyone
def own_records(request: Request, label: str) -> HttpResponse:
    app = next((app for app in game_apps() if app.label == label), None)
    if app is None:
        raise Http404
    listed = app.record_model.objects.listed_for(request.visitor)
    page = Paginator(listed, RECORDS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "tabletop/own_records.html", {"app": app, "page": page})


@impersonal
def health(request: Request) -> HttpResponse:
    try:
        get_user_model().objects.exists()
    except Error:
        return JsonResponse({"status": "unavailable", "database": connection.vendor}, status=503)
    return JsonResponse({"status": "ok", "database": connection.vendor})


@impersonal
def favicon(request: Request) -> HttpResponse:
    return redirect(static("favicon.svg"))
