"""One press from the home page to a game against the computer."""

from django.http import HttpResponse
from django.shortcuts import redirect

from dealer.models import DealingSession, Refereeing
from dealer.rules.games import GAMES
from tabletop.web import limits
from tabletop.web.access import anyone
from tabletop.web.heavy import short_work
from tabletop.web.visitors import Request


@anyone
@short_work
def hearts(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    limits.allow_new(request, DealingSession)
    name = request.visitor_name
    return redirect(Refereeing.against_the_computer(request.visitor, GAMES["hearts"], name))
