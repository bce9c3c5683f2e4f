"""An evening's live page and big screen, and who comes and goes."""

from functools import partial
from math import comb

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from carrom.display.club_exports import results_csv, standings_csv
from carrom.display.evening_page import EveningPage
from carrom.forms.clubs import ChoosePlayerForm, NewEveningForm, PlayerNameForm
from carrom.models import Club, Evening, Game, Player
from carrom.models.roles import ORGANISER
from carrom.rules import Setup
from carrom.rules.schedule import MAX_PLAYERS
from carrom.views.clubs import refusal_as_message, show_club
from tabletop.core.refusals import Refusal
from tabletop.core.work import Work
from tabletop.web import limits
from tabletop.web.access import action, page
from tabletop.web.downloads import download
from tabletop.web.forms import checked
from tabletop.web.heavy import declare
from tabletop.web.views import rooms
from tabletop.web.visitors import Request


@action(Club, ORGANISER)
def hold(request: Request, club: Club) -> HttpResponse:
    form = NewEveningForm(club, request.POST)
    if form.is_valid():
        try:
            return redirect(_hold(request, club, form))
        except Refusal as refusal:
            if made := club.evenings.filter(number=form.cleaned_data["number"]).first():
                messages.info(request, f"{made} has already been made. Here it is.")
                return redirect(made)
            form.add_error(None, str(refusal))
    return show_club(request, club, evening_form=form)


@page(Club)
def evening(request: Request, club: Club, number: int) -> HttpResponse:
    return _show(request, club, number, "evening.html")


@page(Club)
def fragment(request: Request, club: Club, number: int) -> HttpResponse:
    """It lists up to 496 games, so it is drawn by the pages' threads, and holds up no move."""
    return _show(request, club, number, "evening_state.html")


@page(Club)
def screen(request: Request, club: Club, number: int) -> HttpResponse:
    return _show(request, club, number, "screen.html")


@partial(declare, Work.MOVE)
@page(Club)
def screen_fragment(request: Request, club: Club, number: int) -> HttpResponse:
    return _show(request, club, number, "screen_state.html")


@partial(declare, Work.STREAM)
@page(Club)
def events(request: Request, club: Club, number: int) -> HttpResponse:
    """The club's versions, for as long as this evening is one of its own."""
    get_object_or_404(club.evenings, number=number)
    return rooms.events(request, club)


@page(Club)
def export(request: Request, club: Club, number: int, table: str) -> StreamingHttpResponse:
    evening = get_object_or_404(club.evenings, number=number)
    filename = f"evening-{evening.number}-{table}.csv"
    if table == "standings":
        return download(standings_csv(EveningPage(evening).standings), filename)
    if table == "results":
        return download(results_csv([evening]), filename)
    raise Http404


@action(Club, ORGANISER)
def admit(request: Request, club: Club, number: int) -> str:
    evening = get_object_or_404(club.evenings, number=number)
    with refusal_as_message(request), transaction.atomic():
        _admit(request, evening, checked(ChoosePlayerForm(club, request.POST))["player"])
    return evening.get_absolute_url()


@action(Club, ORGANISER)
def admit_newcomer(request: Request, club: Club, number: int) -> str:
    evening = get_object_or_404(club.evenings, number=number)
    with refusal_as_message(request), transaction.atomic():
        name = checked(PlayerNameForm(request.POST))["name"]
        _admit(request, evening, *club.add_players([name]))
    return evening.get_absolute_url()


@action(Club, ORGANISER)
def see_off(request: Request, club: Club, number: int) -> str:
    evening = get_object_or_404(club.evenings, number=number)
    with refusal_as_message(request):
        player = checked(ChoosePlayerForm(club, request.POST))["player"]
        evening.see_off(player)
        messages.success(request, f"{player} has left. Their games that had not begun are dropped.")
    return evening.get_absolute_url()


@action(Club, ORGANISER)
def cancel(request: Request, club: Club, number: int) -> None:
    get_object_or_404(club.evenings, number=number).cancel()
    messages.success(request, "The evening is cancelled.")


@transaction.atomic
def _hold(request: Request, club: Club, form: NewEveningForm) -> Evening:
    choices = form.cleaned_data
    players = choices["present"]
    if not isinstance(setup := form.setup, Setup):
        raise Refusal("An evening plays Clean Strike.")
    limits.allow_new(request, Game, count=comb(min(len(players), MAX_PLAYERS), 2))
    return club.hold_evening(
        players,
        setup,
        boards=choices["boards"],
        on_screen=bool(choices["on_screen"]),
        number=choices["number"],
    )


def _show(request: Request, club: Club, number: int, template: str) -> HttpResponse:
    evening = get_object_or_404(club.evenings, number=number)
    context = {
        "club": club,
        "evening": evening,
        "view": EveningPage(evening, request.visitor),
        "is_organiser": club.admits(ORGANISER, request.visitor),
    }
    return render(request, f"carrom/clubs/{template}", context)


def _admit(request: Request, evening: Evening, player: Player) -> None:
    evening.admit(player)
    limits.allow_new(request, Game, count=evening.attendances.filter(has_left=False).count() - 1)
    messages.success(request, f"{player} has a game against everyone.")
