"""What only the dealer does: the table's settings, its seats, and moving to another device."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from dealer.forms import GameForm, HandSizeForm, HidingForm, SeatForm
from dealer.models import DealingSession
from dealer.models.roles import DEALER
from tabletop.core.refusals import Refusal
from tabletop.models import LINK_HOLDER
from tabletop.web.access import action, page
from tabletop.web.forms import VersionForm, checked
from tabletop.web.visitors import Request


@action(DealingSession, DEALER)
def change_game(request: Request, table: DealingSession) -> None:
    values = checked(GameForm(request.POST))
    table.change_game(request.visitor, values["game"], values["players"], values["cards"])


@action(DealingSession, DEALER)
def set_hand_size(request: Request, table: DealingSession) -> None:
    table.set_hand_size(request.visitor, checked(HandSizeForm(request.POST))["cards"])


@action(DealingSession, DEALER)
def set_hiding(request: Request, table: DealingSession) -> None:
    table.set_hiding(request.visitor, checked(HidingForm(request.POST))["hides_hands"])


@action(DealingSession, DEALER)
def reveal_rounds(request: Request, table: DealingSession) -> None:
    table.reveal_rounds(request.visitor, checked(VersionForm(request.POST))["version"])


@action(DealingSession, DEALER)
def start_new_pad(request: Request, table: DealingSession) -> None:
    table.start_new_pad(request.visitor, checked(VersionForm(request.POST))["version"])


@action(DealingSession, DEALER)
def hand_over(request: Request, table: DealingSession) -> None:
    table.hand_over(request.visitor, checked(SeatForm(request.POST))["seat"])


@action(DealingSession, DEALER)
def vacate(request: Request, table: DealingSession) -> None:
    table.vacate(request.visitor, checked(SeatForm(request.POST))["seat"])


@action(DealingSession, DEALER)
def offer_seat(request: Request, table: DealingSession) -> str:
    key = table.offer_seat(request.visitor, checked(SeatForm(request.POST))["seat"])
    return reverse("dealer:share-seat", args=[table.link, key])


@page(DealingSession, DEALER)
def share_seat(request: Request, table: DealingSession, key: str) -> HttpResponse:
    """The dealer can have the key only from ``offer_seat``, which told everyone."""
    try:
        seat = table.seat_with_key(key)
    except Refusal:
        return redirect(table)
    offer = reverse("dealer:seat-offer", args=[table.link, key])
    return render(request, "dealer/lost_phone.html", {"room": table, "seat": seat, "offer": offer})


@page(DealingSession, DEALER)
def dealing_link(request: Request, table: DealingSession) -> HttpResponse:
    offer = reverse("dealer:dealing-offer", args=[table.link, table.dealer_key])
    return render(request, "dealer/dealing_link.html", {"room": table, "offer": offer})


@page(DealingSession)
def dealing_offer(request: Request, table: DealingSession, key: str) -> HttpResponse:
    try:
        table.refuse_unless_dealers_key(key)
    except Refusal as refusal:
        raise PermissionDenied(refusal) from None
    return render(request, "dealer/dealing_offer.html", {"room": table})


@action(DealingSession, LINK_HOLDER)
def move_dealing(request: Request, table: DealingSession, key: str) -> None:
    table.move_dealing(key, request.visitor)
    messages.success(request, "You now deal from this device.")
