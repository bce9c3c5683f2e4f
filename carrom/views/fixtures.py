"""What can be done only to a club's game."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from carrom.forms.clubs import SeatsForm
from carrom.forms.games import PlayerForm
from carrom.models import Fixture, Game
from carrom.models.roles import ORGANISER
from tabletop.models import LINK_HOLDER
from tabletop.web import limits
from tabletop.web.access import action, page
from tabletop.web.forms import checked
from tabletop.web.visitors import Request


@page(Game)
def evening(request: Request, game: Game) -> HttpResponse:
    """Lets the game's live page link to its evening without reading it at every turn."""
    return redirect(_fixture_of(game).evening)


@action(Game, LINK_HOLDER)
def take_seats(request: Request, game: Game) -> None:
    _fixture_of(game).take_seats(request.visitor, checked(SeatsForm(request.POST))["seats"])


@action(Game, LINK_HOLDER)
def free_seat(request: Request, game: Game) -> None:
    _fixture_of(game).free_seat(request.visitor, checked(PlayerForm(request.POST))["player"])


@page(Game, ORGANISER)
def organise(request: Request, game: Game) -> HttpResponse:
    context = {"game": game, "has_begun": game.is_over or game.turns.exists()}
    return render(request, "carrom/clubs/organise.html", context)


@action(Game, ORGANISER)
def record_walkover(request: Request, game: Game) -> str:
    game.fixture.record_walkover(checked(PlayerForm(request.POST))["player"])
    messages.success(request, f"{game.verdict} by walkover.")
    return game.fixture.evening.get_absolute_url()


@action(Game, ORGANISER)
def void(request: Request, game: Game) -> str:
    limits.allow_new(request, Game)
    game.fixture.void()
    messages.success(request, f"{game} is void. It is played again if both are still here.")
    return game.fixture.evening.get_absolute_url()


def _fixture_of(game: Game) -> Fixture:
    game.fixture = get_object_or_404(Fixture, game=game)
    return game.fixture
