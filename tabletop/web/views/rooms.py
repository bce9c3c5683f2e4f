"""The routes that every room has: events, joining, moving a seat and hiding."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from tabletop.core.refusals import Refusal
from tabletop.models import LINK_HOLDER, PLAYER, LiveRecord, Room
from tabletop.web.access import action, page
from tabletop.web.forms import JoinForm, checked
from tabletop.web.heavy import event_stream
from tabletop.web.views.hiding import hide
from tabletop.web.visitors import Request


def room_urls(model: type[Room[Any]]) -> list[URLPattern]:
    seat = "<token:link>/seat/<token:key>/"
    return [
        path("<token:link>/events/", page(model)(events), name="events"),
        path("<token:link>/join/", action(model, LINK_HOLDER)(join), name="join"),
        path("<token:link>/hide/", action(model, LINK_HOLDER)(hide), name="hide"),
        path("<token:link>/seat/", page(model, PLAYER)(seat_link), name="seat-link"),
        path(seat, page(model)(seat_offer), name="seat-offer"),
        path(f"{seat}take/", action(model, LINK_HOLDER)(move_seat), name="move-seat"),
    ]


@event_stream
def events(request: Request, room: LiveRecord) -> HttpResponse:
    """One event, with the present version.

    Tabletop's own server keeps the response open and adds the later ones. Under any other
    server it ends here and the page asks again, which is polling.
    """
    if "HX-Request" in request.headers:
        raise Http404  # A page from before 1.2.0, which reloads itself on this answer.
    return HttpResponse(f"data: {room.version}\n\n", content_type="text/event-stream")


def join(request: Request, room: Room[Any]) -> None:
    name = checked(JoinForm(request.POST))["name"]
    room.join(request.visitor, name)
    request.visitor_name = name


def seat_link(request: Request, room: Room[Any]) -> HttpResponse:
    """Of two people at one device, the second is the likelier to leave it."""
    held = room.seats_of(request.visitor)
    seat = next((seat for seat in held if str(seat.number) == request.GET.get("seat")), held[-1])
    context = {"room": room, "seat": seat, "offer": room.url("seat-offer", seat.key)}
    context["staying"] = [other for other in held if other != seat]
    return render(request, "tabletop/seat_link.html", context)


def seat_offer(request: Request, room: Room[Any], key: str) -> HttpResponse:
    try:
        seat = room.seat_with_key(key)
    except Refusal as refusal:
        raise PermissionDenied(refusal) from None
    return render(request, "tabletop/seat_offer.html", {"room": room, "seat": seat})


def move_seat(request: Request, room: Room[Any], key: str) -> None:
    room.move_seat(key, request.visitor)
    messages.success(request, "Your seat is now on this device.")
