"""The pages that belong to no one game."""

from datetime import timedelta

from django.contrib.auth import get_user_model
from django.db import Error, connection
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils import timezone

from tabletop.apps import record_lists
from tabletop.models import Device, HiddenRecord, disk
from tabletop.web import lists
from tabletop.web.access import anyone, same_for_everyone
from tabletop.web.visitors import Request

JOINING_IS_NEWS_FOR = timedelta(days=3)


@anyone
def home(request: Request) -> HttpResponse:
    now = timezone.now()
    under_way = lists.under_way(request.visitor, now)
    shown = [each.record.link for each in under_way]
    others = [lists.latest(listing, request.visitor, shown) for listing in record_lists()]
    devices = Device.objects.others_of(request.visitor, request.browser)
    context = {
        "under_way": under_way,
        "others": [each for each in others if each.records],
        "joined": devices.filter(joined_at__gt=now - JOINING_IS_NEWS_FOR)
        .order_by("joined_at")
        .last(),
        "has_hidden": HiddenRecord.objects.filter(visitor=request.visitor).exists(),
    }
    return render(request, "tabletop/home.html", context)


@anyone
def own_records(request: Request, label: str, noun: str | None = None) -> HttpResponse:
    """All of one list. With no noun, it is the app's main one."""
    for listing in record_lists():
        if listing.app.label == label and noun in (None, listing.noun):
            page = lists.page_of(listing.model.objects.listed_for(request.visitor), request)
            return render(request, "tabletop/own_records.html", {"listing": listing, "page": page})
    raise Http404


@same_for_everyone
def health(request: Request) -> HttpResponse:
    try:
        get_user_model().objects.exists()
        status = "disk full" if disk.is_full() else "ok"
    except Error:
        status = "unavailable"
    answer = {"status": status, "database": connection.vendor}
    return JsonResponse(answer, status=200 if status == "ok" else 503)


@same_for_everyone
def favicon(request: Request) -> HttpResponse:
    return redirect(static("favicon.svg"))
