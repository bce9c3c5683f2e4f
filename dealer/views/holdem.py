"""What hold'em adds to a refereed table."""

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from dealer.display.holdem_evening import EveningPage
from dealer.display.seen_hands import phh_of
from dealer.forms import RaiseForm, RoundForm, SeatForm, TurnForm
from dealer.models import DealingSession, HoldemEvening, Refereeing
from dealer.models.roles import DEALER, PLAYER_OR_DEALER
from tabletop.core.names import isolated
from tabletop.models import PLAYER
from tabletop.web.access import action, page
from tabletop.web.downloads import download
from tabletop.web.forms import checked
from tabletop.web.heavy import short_work
from tabletop.web.questions import ask_first
from tabletop.web.visitors import Request


@action(DealingSession, PLAYER)
@short_work
def raise_bet(request: Request, table: DealingSession) -> None:
    values = checked(RaiseForm(request.POST))
    amount, turn = values["amount"], values["turn"]
    if HoldemEvening(table).is_all_in(amount, turn):
        ask_first(request, f"Go all in? That makes your bet {amount:,}.", button="Yes, all in")
    Refereeing(table).act(request.visitor, f"raise {amount}", (), turn)


@action(DealingSession, PLAYER_OR_DEALER)
@short_work
def next_hand(request: Request, table: DealingSession) -> None:
    HoldemEvening(table).next_hand(checked(RoundForm(request.POST))["round"])


@action(DealingSession, DEALER)
@short_work
def act_for(request: Request, table: DealingSession) -> None:
    values = checked(TurnForm(request.POST))
    name = isolated(str(table.seat(values["seat"])))
    ask_first(request, f"Take {name}’s turn? Everyone will be told.", button="Yes, take it")
    HoldemEvening(table).act_for(values["seat"], values["turn"])


@action(DealingSession, PLAYER_OR_DEALER)
def sit_out(request: Request, table: DealingSession, is_out: bool) -> None:
    seat = checked(SeatForm(request.POST))["seat"]
    HoldemEvening(table).sit_out(request.visitor, seat, is_out=is_out)


@action(DealingSession, PLAYER)
def buy_in(request: Request, table: DealingSession) -> None:
    HoldemEvening(table).buy_in(request.visitor)


@action(DealingSession, DEALER)
def add_seat(request: Request, table: DealingSession) -> None:
    HoldemEvening(table).add_seat()


@action(DealingSession, DEALER)
def end_evening(request: Request, table: DealingSession) -> None:
    question = "End the evening? A hand that is in play is finished first."
    ask_first(request, question, button="Yes, end evening", keep="Keep playing")
    HoldemEvening(table).end()


@page(DealingSession)
def evening(request: Request, table: DealingSession, number: int) -> HttpResponse:
    """The one that this round is a hand of."""
    shown = EveningPage(table, request.visitor, number, request.GET.get("page"))
    return render(request, "dealer/holdem/evening.html", {"table": table, "evening": shown})


@page(DealingSession)
def history(request: Request, table: DealingSession) -> StreamingHttpResponse:
    if not table.rounds.hands_with_chips().exists():
        raise Http404
    return download(phh_of(table, request.visitor), "holdem.phhs")
