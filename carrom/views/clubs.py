"""A club's own page."""

from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import Http404, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from carrom.display.club_exports import results_csv, standings_csv
from carrom.display.club_page import ClubPage
from carrom.display.standings import club_rows
from carrom.forms.clubs import ClubNameForm, NewClubForm, PlayersForm
from carrom.forms.evenings import ForecastForm, NewEveningForm, forecasts
from carrom.models import Club, ClubTable, Evening, Game
from carrom.models.roles import ORGANISER
from tabletop.core.refusals import Refusal
from tabletop.web import limits
from tabletop.web.access import action, anyone, page, same_for_everyone
from tabletop.web.downloads import download
from tabletop.web.forms import checked
from tabletop.web.questions import ask_first
from tabletop.web.visitors import Request


@anyone
def index(request: Request) -> HttpResponse:
    form = NewClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with transaction.atomic():
                limits.allow_new(request, Club)
                club = Club.objects.start(request.visitor, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("players", str(refusal))
        else:
            _mention_heading(request, form)
            return redirect(club)
    return render(request, "carrom/clubs/index.html", {"form": form})


@page(Club)
def club(request: Request, club: Club) -> HttpResponse:
    return _show(request, club)


@page(Club)
def export(request: Request, club: Club, table: str) -> StreamingHttpResponse:
    if table == "standings":
        places = ClubTable(club.players.all())
        return download(standings_csv(club_rows(club, places, places[:])), "club-standings.csv")
    if table == "results":
        return download(results_csv(list(club.evenings.order_by("number"))), "club-results.csv")
    raise Http404


@same_for_everyone
def forecast(request: Request) -> JsonResponse:
    """For the form's script, as players are ticked."""
    form = ForecastForm(request.GET)
    form.full_clean()
    values = form.cleaned_data
    return JsonResponse(forecasts(values.get("players", 0), values.get("rounds")))


@action(Club, ORGANISER)
def hold_evening(request: Request, club: Club) -> HttpResponse:
    members = dict(club.players.filter(is_retired=False).values_list("pk", "name"))
    form = NewEveningForm(members, club.evenings.order_by("number").last(), request.POST)
    if form.is_valid():
        try:
            return redirect(_hold(request, club, form))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _show(request, club, evening_form=form)


@action(Club, ORGANISER)
def rename(request: Request, club: Club) -> None:
    club.rename(checked(ClubNameForm(request.POST))["name"])


@action(Club, ORGANISER)
def add_players(request: Request, club: Club) -> HttpResponse:
    form = PlayersForm(request.POST)
    if form.is_valid():
        try:
            added = club.add_players(form.cleaned_data["players"])
        except Refusal as refusal:
            form.add_error("players", str(refusal))
        else:
            _mention_heading(request, form)
            who = added[0] if len(added) == 1 else f"{len(added)} players"
            messages.success(request, f"Added {who}.")
            return redirect(club)
    messages.error(request, "Nobody was added. See why under “Add to the club”.")
    return _show(request, club, players_form=form)


@action(Club, ORGANISER)
def delete(request: Request, club: Club) -> str:
    ask_first(request, f"Delete {club}, with its list of players?", button="Delete this club")
    club.disband(onward=reverse("carrom:clubs"))
    messages.success(request, f"{club} is deleted.")
    return reverse("carrom:clubs")


def _show(request: Request, club: Club, **refused: BaseForm) -> HttpResponse:
    """A refused form takes the place of its blank one, so that nothing need be given again."""
    view = ClubPage(club, request.GET)
    context: dict[str, object] = {"club": club, "view": view}
    if club.admits(ORGANISER, request.visitor):
        context |= {
            "is_organiser": True,
            "evening_form": NewEveningForm(view.members, club.evenings.order_by("number").last()),
            "players_form": PlayersForm(),
            "name_form": ClubNameForm(initial={"name": club.name}),
        }
    return render(request, "carrom/clubs/club.html", {**context, **refused})


@transaction.atomic
def _hold(request: Request, club: Club, form: NewEveningForm) -> Evening:
    choices = form.cleaned_data
    evening = club.hold_evening(
        choices["present"],
        form.setup,
        choices["format_name"],
        rounds=choices["rounds"],
        boards=choices["boards"],
        on_screen=form.is_on_screen,
    )
    # The hourly count is locked after the club, as everywhere.
    limits.allow_new(request, Game, count=evening.format.forecast(len(choices["present"])).games)
    return evening


def _mention_heading(request: Request, form: PlayersForm) -> None:
    if form.heading:
        messages.info(request, f"“{form.heading}” was read as a heading, not as a player.")
