"""What can be done only to a club's game."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from carrom.forms.evenings import ScoresForm, SeatsForm
from carrom.forms.games import PlayerForm
from carrom.models import Fixture, Game
from carrom.models.roles import ORGANISER, PLAYER_OR_ORGANISER
from carrom.rules.schedule import Pair
from tabletop.models import LINK_HOLDER
from tabletop.web import limits
from tabletop.web.access import action, page
from tabletop.web.forms import VersionForm, checked
from tabletop.web.questions import ask_first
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


@page(Game, PLAYER_OR_ORGANISER)
def result(request: Request, game: Game) -> HttpResponse:
    if game.is_void or (game.is_over and not game.admits(ORGANISER, request.visitor)):
        return redirect(game)
    return _ask_for_scores(request, game, ScoresForm(game))


@action(Game, PLAYER_OR_ORGANISER)
def enter_result(request: Request, game: Game) -> HttpResponse | str:
    _fixture_of(game).refuse_if_over()  # Or a form that is shown again would correct the result.
    return _save_scores(request, game, game.fixture.enter_result)


@action(Game, ORGANISER)
def correct_result(request: Request, game: Game) -> HttpResponse | str:
    version = checked(VersionForm(request.POST))["version"]
    game.refuse_if_stale(version)
    return _save_scores(request, game, lambda scores: game.fixture.correct_result(scores, version))


@page(Game, ORGANISER)
def organise(request: Request, game: Game) -> HttpResponse:
    context = {"game": game, "has_begun": game.has_begun}
    return render(request, "carrom/clubs/organise.html", context)


@action(Game, ORGANISER)
def record_walkover(request: Request, game: Game) -> str:
    game.fixture.record_walkover(checked(PlayerForm(request.POST))["player"])
    return _back_to_the_evening(request, game, f"{game.verdict} by walkover.")


@action(Game, ORGANISER)
def call_time(request: Request, game: Game) -> str:
    ask_first(request, f"End the game at {game.score_1} : {game.score_2}?", button="Call time")
    game.fixture.call_time()
    return _back_to_the_evening(request, game, _announcement(game))


@action(Game, ORGANISER)
def void(request: Request, game: Game) -> str:
    request.return_to = game.url("organise")
    replay = "It is played again." if game.fixture.would_be_replayed() else "It is not replayed."
    ask_first(request, f"Void this game, for good? {replay}", button="Void this game")
    with transaction.atomic():
        draw = game.fixture.void()
        limits.allow_new(request, Game)
    return _back_to_the_evening(request, game, f"The game is void. {replay} {draw}")


def _fixture_of(game: Game) -> Fixture:
    game.fixture = get_object_or_404(Fixture, game=game)
    return game.fixture


def _ask_for_scores(request: Request, game: Game, form: ScoresForm) -> HttpResponse:
    context = {"game": game, "fixture": _fixture_of(game), "form": form}
    return render(request, "carrom/clubs/result.html", context)


def _save_scores(
    request: Request, game: Game, save: Callable[[Pair], str | None]
) -> HttpResponse | str:
    form = ScoresForm(game, request.POST)
    if form.is_valid() and (obstacle := game.fixture.obstacle_to_ending_at(form.scores)):
        form.add_error(None, obstacle)
    if form.errors:
        return _ask_for_scores(request, game, form)
    draw = save(form.scores) or ""
    return _back_to_the_evening(request, game, f"{_announcement(game)} {draw}")


def _announcement(game: Game) -> str:
    low, high = sorted([game.score_1, game.score_2])
    return f"{game.verdict}, {high} : {low}."


def _back_to_the_evening(request: Request, game: Game, news: str) -> str:
    messages.success(request, news.strip())
    return game.fixture.evening.get_absolute_url()
