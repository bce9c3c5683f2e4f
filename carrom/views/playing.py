"""A game's live page, and what its players can do."""

from django.http import HttpResponse
from django.shortcuts import render

from carrom import board
from carrom.display.game_page import GamePage
from carrom.forms.games import AnswerForm, OutcomeForm, PlayerForm, ShotForm
from carrom.models import Game, Rematch, TakeBack
from carrom.models.roles import ORGANISER
from tabletop.models import PLAYER
from tabletop.web import limits
from tabletop.web.access import action, fragment_of, page
from tabletop.web.forms import VersionForm, checked
from tabletop.web.heavy import short_work
from tabletop.web.visitors import Request


@page(Game)
def game(request: Request, game: Game) -> HttpResponse:
    context = GamePage(game, request).context()
    context["is_organiser"] = game.admits(ORGANISER, request.visitor)
    return render(request, "carrom/game.html", context)


@fragment_of(Game)
def fragment(request: Request, game: Game) -> HttpResponse:
    return render(request, "carrom/state.html", GamePage(game, request).context())


@action(Game, PLAYER)
def share_device(request: Request, game: Game) -> None:
    game.share_device(request.visitor)


@action(Game, PLAYER)
def play(request: Request, game: Game) -> None:
    move = checked(OutcomeForm(request.POST))
    game.play(request.visitor, move["version"], move["outcome"], red=move["red"])


@action(Game, PLAYER)
@short_work
def shoot(request: Request, game: Game) -> None:
    values = checked(ShotForm(request.POST))
    shot = board.Shot(values["position"], values["angle"], values["power"])
    game.shoot(request.visitor, values["version"], shot)


@action(Game, PLAYER)
def ask_take_back(request: Request, game: Game) -> None:
    TakeBack(game).ask(request.visitor, checked(VersionForm(request.POST))["version"])


@action(Game, PLAYER)
def answer_take_back(request: Request, game: Game) -> None:
    answer = checked(AnswerForm(request.POST))
    TakeBack(game).answer(request.visitor, answer["version"], accept=answer["accept"])


@page(Game, PLAYER)
def confirm_resigning(request: Request, game: Game) -> HttpResponse:
    context = {"game": game, "seats": game.seats_of(request.visitor)}
    return render(request, "carrom/resign.html", context)


@action(Game, PLAYER)
def resign(request: Request, game: Game) -> None:
    game.resign(request.visitor, checked(PlayerForm(request.POST))["player"])


@action(Game, PLAYER)
@short_work
def ask_rematch(request: Request, game: Game) -> str | None:
    if Rematch(game).would_start(request.visitor):
        limits.allow_new(request, Game)
    rematch = Rematch(game).ask(request.visitor, accepting="accept" in request.POST)
    return rematch.get_absolute_url() if rematch else None


@action(Game, PLAYER)
def decline_rematch(request: Request, game: Game) -> None:
    Rematch(game).decline(request.visitor, checked(VersionForm(request.POST))["version"])
