"""A club's own page, and its players' pages."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q
from django.forms import BaseForm
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from carrom.display.club_exports import results_csv, standings_csv
from carrom.display.player_page import PlayerPage
from carrom.display.standings import club_standings
from carrom.forms.clubs import (
    ChoosePlayerForm,
    ClubNameForm,
    NewClubForm,
    NewEveningForm,
    PlayerNameForm,
    PlayersForm,
    RetireForm,
)
from carrom.models import Club, State
from carrom.models.roles import ORGANISER
from tabletop.core.refusals import Refusal
from tabletop.web import limits
from tabletop.web.access import action, anyone, page
from tabletop.web.downloads import download
from tabletop.web.forms import checked
from tabletop.web.visitors import Request

EVENINGS_A_PAGE = 5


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
    return show_club(request, club)


def show_club(request: Request, club: Club, **refused: BaseForm) -> HttpResponse:
    """A refused form takes the place of its blank one, so that nothing need be given again."""
    paginator = Paginator(club.evenings.order_by("-number"), EVENINGS_A_PAGE)
    evenings = paginator.get_page(request.GET.get("page"))
    counted = club.evenings.filter(pk__in=[evening.pk for evening in evenings]).annotate(
        games=Count("fixtures", filter=~Q(fixtures__game__state=State.VOID)),
        played=Count("fixtures", filter=Q(fixtures__game__state=State.FINISHED)),
    )
    listed = list(counted.order_by("-number"))
    is_on = listed and evenings.number == 1 and listed[0].played < listed[0].games
    context = {
        "club": club,
        "page": evenings,
        "evenings": listed,
        "under_way": listed[0] if is_on else None,
        "standings": club_standings(club),
        "retired": club.players.filter(is_retired=True),
        "is_organiser": club.admits(ORGANISER, request.visitor),
        "evening_form": NewEveningForm(club),
        "players_form": PlayersForm(),
        "name_form": ClubNameForm(initial={"name": club.name}),
    }
    return render(request, "carrom/clubs/club.html", context | refused)


@page(Club)
def export(request: Request, club: Club, table: str) -> StreamingHttpResponse:
    if table == "standings":
        return download(standings_csv(club_standings(club)), "club-standings.csv")
    if table == "results":
        return download(results_csv(list(club.evenings.order_by("number"))), "club-results.csv")
    raise Http404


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
    return show_club(request, club, players_form=form)


@page(Club)
def player(request: Request, club: Club, player_id: int) -> HttpResponse:
    record = PlayerPage(get_object_or_404(club.players, pk=player_id), request.GET.get("page"))
    context = {
        "club": club,
        "player": record.player,
        "record": record,
        "is_organiser": club.admits(ORGANISER, request.visitor),
    }
    return render(request, "carrom/clubs/player.html", context)


@action(Club, ORGANISER)
def rename_player(request: Request, club: Club, player_id: int) -> str:
    player = get_object_or_404(club.players, pk=player_id)
    with refusal_as_message(request):
        club.rename_player(player, checked(PlayerNameForm(request.POST))["name"])
    return player.get_absolute_url()


@action(Club, ORGANISER)
def retire(request: Request, club: Club, player_id: int) -> str:
    player = get_object_or_404(club.players, pk=player_id)
    club.retire(player, retired=checked(RetireForm(request.POST))["retired"])
    return player.get_absolute_url()


@action(Club, ORGANISER)
def merge(request: Request, club: Club, player_id: int) -> str:
    player = get_object_or_404(club.players, pk=player_id)
    with refusal_as_message(request):
        duplicate = checked(ChoosePlayerForm(club, request.POST))["player"]
        club.merge(duplicate, into=player)
        messages.success(request, f"{duplicate}’s games are now {player}’s.")
    return player.get_absolute_url()


@contextmanager
def refusal_as_message(request: Request) -> Iterator[None]:
    """For an action that goes back to a part of the club. A refusal would go to the club's page."""
    try:
        yield
    except Refusal as refusal:
        if request.wants_fragment:  # A live page shows it in place, and keeps what was typed.
            raise
        messages.error(request, str(refusal))


def _mention_heading(request: Request, form: PlayersForm) -> None:
    if form.heading:
        messages.info(request, f"“{form.heading}” was read as a heading, not as a player.")
