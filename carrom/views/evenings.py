"""An evening's live page and big screen, and who comes and goes."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from carrom.display.club_exports import results_csv, standings_csv
from carrom.display.evening_page import EveningPage
from carrom.forms.clubs import ChoosePlayerForm, PlayerNameForm
from carrom.forms.evenings import ScoresForm
from carrom.models import Club, Door, Evening, Game, Player
from carrom.models.roles import ORGANISER
from tabletop.core.refusals import Refusal
from tabletop.web import limits
from tabletop.web.access import action, fragment_of, page
from tabletop.web.downloads import download
from tabletop.web.errors import Gone
from tabletop.web.forms import checked
from tabletop.web.heavy import event_stream
from tabletop.web.questions import ask_first
from tabletop.web.views import rooms
from tabletop.web.visitors import Request


@page(Club)
def evening(request: Request, club: Club, number: int) -> HttpResponse:
    return _show(request, _evening(request, club, number), "evening.html")


@page(Club)
def fragment(request: Request, club: Club, number: int) -> HttpResponse:
    """It lists up to 496 games, so it is drawn by the pages' threads, and holds up no move."""
    return _show(request, _evening(request, club, number), "evening_state.html")


@page(Club)
def screen(request: Request, club: Club, number: int) -> HttpResponse:
    return _show_screen(request, _evening(request, club, number), "screen.html")


@fragment_of(Club)
def screen_fragment(request: Request, club: Club, number: int) -> HttpResponse:
    return _show_screen(request, _evening(request, club, number), "screen_state.html")


@event_stream
@page(Club)
def events(request: Request, club: Club, number: int) -> HttpResponse:
    """The club's versions, for as long as this evening is one of its own."""
    _evening(request, club, number)
    return rooms.events(request, club)


@page(Club)
def export(request: Request, club: Club, number: int, table: str) -> StreamingHttpResponse:
    evening = _evening(request, club, number)
    filename = f"evening-{evening.number}-{table}.csv"
    if table == "standings":
        return download(standings_csv(EveningPage(evening).standings), filename)
    if table == "results":
        return download(results_csv([evening]), filename)
    raise Http404


@action(Club, ORGANISER)
def enter_result(request: Request, club: Club, number: int, game_id: int) -> HttpResponse | None:
    """From the evening's own page, which stays as it is, with whatever else has been typed."""
    evening = _evening(request, club, number)
    if (game := club.games.filter(pk=game_id, fixture__evening=evening).first()) is None:
        raise Refusal("That game is no longer to be played.")
    checked(form := ScoresForm(game, request.POST))
    game.fixture.enter_result(form.scores)
    club.refresh_from_db(fields=["version"])
    return _show(request, evening, "evening_state.html") if request.wants_fragment else None


@action(Club, ORGANISER)
def admit(request: Request, club: Club, number: int) -> None:
    evening = _evening(request, club, number)
    _admit(request, evening, checked(ChoosePlayerForm(club, request.POST))["player"])


@action(Club, ORGANISER)
def admit_newcomer(request: Request, club: Club, number: int) -> None:
    evening = _evening(request, club, number)
    name = checked(PlayerNameForm(request.POST))["name"]
    with transaction.atomic():
        _admit(request, evening, *club.add_players([name]))


@action(Club, ORGANISER)
def see_off(request: Request, club: Club, number: int) -> None:
    evening = _evening(request, club, number)
    player = checked(ChoosePlayerForm(club, request.POST))["player"]
    if evening.format.gives_walkovers:
        question = f"Is {player} leaving? {evening.format.on_leaving}"
        ask_first(request, question, button="Drop their games")
    Door(evening).see_off(player)
    messages.success(request, f"{player} has left. {evening.format.on_leaving}")


@action(Club, ORGANISER)
def cancel(request: Request, club: Club, number: int) -> str:
    evening = _evening(request, club, number)
    question = f"Cancel {evening}, and throw away its draw?"
    ask_first(request, question, button="Cancel this evening", keep="Keep it")
    evening.cancel()
    messages.success(request, "The evening is cancelled.")
    return club.get_absolute_url()


def _evening(request: Request, club: Club, number: int) -> Evening:
    """An action then leads back to its page."""
    try:
        evening = club.evenings.get(number=number)
    except Evening.DoesNotExist:
        words = f"{club} has no evening {number}. If it had one, the organiser has cancelled it."
        raise Gone(words, club.get_absolute_url()) from None
    request.return_to = evening.get_absolute_url()
    return evening


def _show(request: Request, evening: Evening, template: str) -> HttpResponse:
    club, view = evening.club, EveningPage(evening)
    results = Paginator(view.result_pages, 1).get_page(request.GET.get("page"))
    chosen = request.GET.get("player")
    player = next((pk for pk in view.names if str(pk) == chosen), None)
    context = {
        "club": club,
        "evening": evening,
        "view": view,
        "own": view.own_game(player or club.last_played_by(request.visitor)),
        "page": results,
        "results": lambda: view.results(*results),
        "is_organiser": club.admits(ORGANISER, request.visitor),
    }
    return render(request, f"carrom/clubs/{template}", context)


def _show_screen(request: Request, evening: Evening, template: str) -> HttpResponse:
    context = {"club": evening.club, "evening": evening, "view": EveningPage(evening)}
    return render(request, f"carrom/clubs/{template}", context)


@transaction.atomic
def _admit(request: Request, evening: Evening, player: Player) -> None:
    limits.allow_new(request, Game, count=Door(evening).admit(player))
    messages.success(request, f"{player} {evening.format.on_arriving}")
