"""The odds page. Its address holds the whole question, and nothing is stored."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from poker.display.odds import address_of
from poker.display.odds_page import OddsPage
from poker.forms.odds import OddsForm
from poker.rules.odds.answers import answer
from tabletop.core import work
from tabletop.core.refusals import Refusal
from tabletop.web.access import anyone
from tabletop.web.addresses import shareable_url
from tabletop.web.heavy import short_work
from tabletop.web.limits import allow_odds
from tabletop.web.visitors import Request


@anyone
@short_work
@require_safe
def odds(request: Request) -> HttpResponse:
    form = OddsForm(request.GET)
    picker = form.picker()
    address = address_of(picker)
    # The page's script sets the address itself, which saves it a request.
    if form.was_pressed and not request.wants_fragment:
        return redirect(address)

    try:
        if question := picker.question():
            allow_odds(request)
        page = OddsPage(picker, work.run(answer, question) if question else [])
    except Refusal as refusal:
        page = OddsPage(picker, error=str(refusal))
    context = {"page": page, "address": address, "link": shareable_url(address, request)}
    return render(request, "poker/odds.html", context)
