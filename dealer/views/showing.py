"""A table's live page, and its parts."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from dealer.display.free_page import FreePage
from dealer.display.holdem_page import HoldemPage
from dealer.display.refereed_page import RefereedPage
from dealer.forms import GameForm
from dealer.models import DealingSession, Refereeing
from dealer.rules.referees.holdem.referee import Holdem
from dealer.rules.referees.offers import Hint
from tabletop.web.access import fragment_of, page
from tabletop.web.heavy import short_work
from tabletop.web.visitors import Request


@page(DealingSession)
def table(request: Request, table: DealingSession) -> HttpResponse:
    return _show(request, _page_for(request, table), "dealer/table.html")


@fragment_of(DealingSession)
def fragment(request: Request, table: DealingSession) -> HttpResponse:
    shown = _page_for(request, table)
    playback = shown.playback() if isinstance(shown, RefereedPage) else None
    return _show(request, shown, shown.template, playback=playback)


@fragment_of(DealingSession)
def frames(request: Request, table: DealingSession, version: int, start: int) -> HttpResponse:
    """More of a long change. Only the latest, since nobody may look back through tricks."""
    if not table.has_referee or version != table.version:
        return HttpResponse()
    shown = _refereed_page(request, table)
    return _show(request, shown, "dealer/refereed/frames.html", playback=shown.playback(start))


@short_work
@page(DealingSession)
def hint(request: Request, table: DealingSession) -> HttpResponse:
    if not (table.has_referee and table.awaits(request.visitor)):
        return HttpResponse() if request.wants_fragment else redirect(table)
    advice = Refereeing(table).hint(table.seats_of(request.visitor)[0].number)
    template = "dealer/refereed/prompt.html" if request.wants_fragment else "dealer/table.html"
    return _show(request, _refereed_page(request, table, advice), template)


def _page_for(request: Request, table: DealingSession) -> FreePage | RefereedPage:
    if table.has_referee:
        return _refereed_page(request, table)
    return FreePage(table, request.visitor, keeps_choice="arranged" in request.GET)


def _refereed_page(
    request: Request, table: DealingSession, hint: Hint | None = None
) -> RefereedPage:
    page = HoldemPage if table.game_key == Holdem.game.key else RefereedPage
    return page(table, request.visitor, hint)


def _show(
    request: Request, shown: FreePage | RefereedPage, template: str, **more: object
) -> HttpResponse:
    context = {
        "room": shown.table,
        "page": shown,
        "view": shown.view,
        "buttons": shown.buttons if isinstance(shown, FreePage) else None,
        "game_form": GameForm.as_set_at(shown.table) if shown.may_change_game else None,
    }
    return render(request, template, context | more)
