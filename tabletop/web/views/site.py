"""The pages that belong to no one game."""

from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.db import Error, connection
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils import timezone

from tabletop.apps import record_lists
from tabletop.web import lists
from tabletop.web.access import anyone, same_for_everyone
from tabletop.web.visitors import Request

RECORDS_PER_PAGE = 50


@anyone
def home(request: Request) -> HttpResponse:
    under_way = lists.under_way(request.visitor, timezone.now())
    shown = [each.record.link for each in under_way]
    others = [lists.latest(listing, request.visitor, shown) for listing in record_lists()]
    context = {"under_way": under_way, "others": [each for each in others if each.records]}
    return render(request, "tabletop/home.html", context)


@anyone
def own_records(request: Request, label: str, noun: str | None = None) -> HttpResponse:
    """All of one list. With no noun, it is the app's main one."""
    for listing in record_lists():
        if listing.app.label == label and noun in (None, listing.noun):
            listed = listing.model.objects.listed_for(request.visitor)
            page = Paginator(listed, RECORDS_PER_PAGE).get_page(request.GET.get("page"))
            return render(request, "tabletop/own_records.html", {"listing": listing, "page": page})
    raise Http404


@same_for_everyone
def health(request: Request) -> HttpResponse:
    try:
        get_user_model().objects.exists()
    except Error:
        return JsonResponse({"status": "unavailable", "database": connection.vendor}, status=503)
    return JsonResponse({"status": "ok", "database": connection.vendor})


@same_for_everyone
def favicon(request: Request) -> HttpResponse:
    return redirect(static("favicon.svg"))
