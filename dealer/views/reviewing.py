"""A table's rounds, to step through and to check."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render

from dealer.display.round_page import RoundPage, RoundView
from dealer.display.seen_hands import as_seen
from dealer.models import DealingSession
from tabletop.core.refusals import Refusal
from tabletop.web.access import page
from tabletop.web.downloads import download
from tabletop.web.visitors import Request

ROUNDS_A_PAGE = 10


@page(DealingSession)
def rounds(request: Request, table: DealingSession) -> HttpResponse:
    latest_first = Paginator(table.rounds.order_by("-number"), ROUNDS_A_PAGE)
    shown = latest_first.get_page(request.GET.get("page"))
    reviewer = table.reviewer(request.visitor)
    views = [RoundView(round, reviewer) for round in shown]
    return render(request, "dealer/rounds.html", {"table": table, "page": shown, "views": views})


@page(DealingSession)
def one_round(request: Request, table: DealingSession, number: int) -> HttpResponse:
    round = get_object_or_404(table.rounds, number=number)
    shown = RoundPage(round, request.visitor, request.GET.get("step"))
    context = {"table": table, "round": round, "page": shown, "view": shown.view}
    if round.is_a_hand_with_chips:
        [context["seen_hand"]] = as_seen(table, request.visitor, [round])
    return render(request, "dealer/round.html", context)


@page(DealingSession)
def record(request: Request, table: DealingSession, number: int) -> StreamingHttpResponse:
    try:
        text = get_object_or_404(table.rounds, number=number).record().to_json()
    except Refusal as refusal:
        raise PermissionDenied(refusal) from None
    return download([text], f"round-{number}.json")
