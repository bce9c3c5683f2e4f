"""What only the dealer does: the table's settings, its seats, and moving to another device."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from dealer.forms import GameForm, HandSizeForm, HidingForm, LevelForm, SeatForm
from dealer.models import Custody, Dealing, DealingSession, Scoring, Setup
from dealer.models.roles import DEALER
from tabletop.core.refusals import Refusal
from tabletop.models import LINK_HOLDER
from tabletop.web.access import action, page
from tabletop.web.forms import checked
from tabletop.web.questions import ask_first
from tabletop.web.visitors import Request


@action(DealingSession, DEALER)
def change_game(request: Request, table: DealingSession) -> None:
    values = checked(GameForm(request.POST))
    Setup(table).change_game(
        values["game"],
        values["players"],
        values["cards"],
        referee=values["referee"],
        options=values["options"],
    )


@action(DealingSession, DEALER)
def set_level(request: Request, table: DealingSession) -> None:
    Setup(table).set_level(checked(LevelForm(request.POST))["level"])


@action(DealingSession, DEALER)
def add_computer(request: Request, table: DealingSession) -> None:
    Custody(table).add_computer()


@action(DealingSession, DEALER)
def set_hand_size(request: Request, table: DealingSession) -> None:
    Setup(table).set_hand_size(checked(HandSizeForm(request.POST))["cards"])


@action(DealingSession, DEALER)
def set_hiding(request: Request, table: DealingSession) -> None:
    Setup(table).set_hiding(checked(HidingForm(request.POST))["hides_hands"])


@action(DealingSession, DEALER)
def reveal_rounds(request: Request, table: DealingSession) -> None:
    question = "Reveal the finished rounds? Everyone will see all of their hands, for good."
    ask_first(request, question, button="Yes, reveal rounds")
    Dealing(table).reveal_rounds()


@action(DealingSession, DEALER)
def start_new_pad(request: Request, table: DealingSession) -> None:
    ask_first(request, "Start a new score pad? This one is wiped.", button="Yes, new score pad")
    Scoring(table).start_new_pad()


@action(DealingSession, DEALER)
def hand_over(request: Request, table: DealingSession) -> None:
    Custody(table).hand_over(checked(SeatForm(request.POST))["seat"])


@action(DealingSession, DEALER)
def vacate(request: Request, table: DealingSession) -> None:
    Custody(table).vacate(checked(SeatForm(request.POST))["seat"])


@action(DealingSession, DEALER)
def offer_seat(request: Request, table: DealingSession) -> str:
    key = Custody(table).offer_seat(checked(SeatForm(request.POST))["seat"])
    return table.url("share-seat", key)


@page(DealingSession, DEALER)
def share_seat(request: Request, table: DealingSession, key: str) -> HttpResponse:
    """The dealer can have the key only from ``offer_seat``, which told everyone."""
    try:
        seat = table.seat_with_key(key)
    except Refusal:
        return redirect(table)
    offer = table.url("seat-offer", key)
    return render(request, "dealer/lost_phone.html", {"room": table, "seat": seat, "offer": offer})


@page(DealingSession, DEALER)
def dealing_link(request: Request, table: DealingSession) -> HttpResponse:
    offer = table.url("dealing-offer", table.dealer_key)
    return render(request, "dealer/dealing_link.html", {"room": table, "offer": offer})


@page(DealingSession)
def dealing_offer(request: Request, table: DealingSession, key: str) -> HttpResponse:
    try:
        Custody(table).refuse_unless_dealers_key(key)
    except Refusal as refusal:
        raise PermissionDenied(refusal) from None
    return render(request, "dealer/dealing_offer.html", {"room": table})


@action(DealingSession, LINK_HOLDER)
def move_dealing(request: Request, table: DealingSession, key: str) -> None:
    Custody(table).move_dealing(key, request.visitor)
    messages.success(request, "You now deal from this device.")
