"""The pages that lead to a table."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from dealer.forms import NewTableForm
from dealer.models import DealingSession, Refereeing
from dealer.rules.decks import USUAL_DECK, faces_of
from dealer.rules.games import GAMES
from dealer.rules.referees import REFEREES
from tabletop.web import limits
from tabletop.web.access import anyone
from tabletop.web.heavy import short_work
from tabletop.web.visitors import Request


@anyone
def index(request: Request) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = NewTableForm(posted, initial={"game": request.GET.get("game")})
    if not form.is_valid():
        return render(request, "dealer/index.html", {"form": form})
    limits.allow_new(request, DealingSession)
    choices = form.cleaned_data
    table = DealingSession.objects.start(
        request.visitor,
        choices["players"],
        choices["cards"],
        private=choices["private"],
        game=choices["game"],
        hides_hands=choices["hides_hands"],
        referee=choices["referee"],
        options=choices["options"],
    )
    return redirect(table)


@anyone
@short_work
def quick_start(request: Request) -> HttpResponse:
    """One press from the home page to Hearts against the computer."""
    if request.method != "POST":
        return redirect("home")
    limits.allow_new(request, DealingSession)
    name = request.visitor_name
    return redirect(Refereeing.against_the_computer(request.visitor, GAMES["hearts"], name))


@anyone
def rules(request: Request) -> HttpResponse:
    referees = [(referee.game, referee.how_to_play) for referee in REFEREES.values()]
    context = {
        "fresh_deck": faces_of(USUAL_DECK.cards),
        "games": GAMES.values(),
        "referees": referees,
    }
    return render(request, "dealer/rules.html", context)
