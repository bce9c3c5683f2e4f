"""Taking a record off one's own lists, and putting it back."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from tabletop.apps import record_lists
from tabletop.core.refusals import Refusal
from tabletop.models import HiddenRecord, LiveRecord
from tabletop.web.access import anyone
from tabletop.web.lists import page_of
from tabletop.web.visitors import Request


def hide(request: Request, room: LiveRecord) -> str:
    if not type(room).objects.belonging_to(request.visitor).filter(pk=room.pk).exists():
        raise Refusal("This is not on your list.")
    room.hide_from(request.visitor)
    messages.success(request, render_to_string("tabletop/hidden.html", {"record": room}, request))
    return reverse("home")


@anyone
@require_safe
def hidden(request: Request) -> HttpResponse:
    """Those that were hidden last come first."""
    rows = HiddenRecord.objects.filter(visitor=request.visitor).order_by("-pk")
    page = page_of(rows.values_list("link", flat=True), request)
    links = list(page)
    records = [
        each for kind in record_lists() for each in kind.model.objects.filter(link__in=links)
    ]
    records.sort(key=lambda record: links.index(record.link))
    return render(request, "tabletop/hidden_records.html", {"page": page, "records": records})


@anyone
@require_POST
def put_back(request: Request, hidden_link: str) -> HttpResponse:
    HiddenRecord.objects.filter(visitor=request.visitor, link=hidden_link).delete()
    messages.success(request, "It is back on your list.")
    return redirect("home")
