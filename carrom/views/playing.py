"""A game's live page, and what its players can do."""

from django.http import HttpResponse
from django.shortcuts import render

from carrom import board
from carrom.display.game_page import GamePage
from carrom.forms.games import AnswerForm, BoardForm, OutcomeForm, ShotForm
from carrom.models import Game, Rematch, Shooting, TakeBack
from carrom.models.games import refuse_if
from carrom.models.roles import ORGANISER
from carrom.rules import Outcome
from carrom.rules.variants import Move
from tabletop.models import LINK_HOLDER, PLAYER
from tabletop.web import limits
from tabletop.web.access import action, fragment_of, page
from tabletop.web.forms import VersionForm, checked
from tabletop.web.heavy import short_work
from tabletop.web.questions import ask_which
from tabletop.web.visitors import Request


@page(Game)
def game(request: Request, game: Game) -> HttpResponse:
    context = GamePage(game, request.visitor).context()
    context["is_organiser"] = game.admits(ORGANISER, request.visitor)
    return render(request, "carrom/game.html", context)


@fragment_of(Game)
def fragment(request: Request, game: Game) -> HttpResponse:
    return render(request, "carrom/state.html", GamePage(game, request.visitor).context())


@action(Game, PLAYER)
def share_device(request: Request, game: Game) -> None:
    game.share_device(request.visitor)


@action(Game, PLAYER)
def play(request: Request, game: Game) -> None:
    values = checked(OutcomeForm(request.POST))
    outcome, red = values["outcome"], values["red"]
    if outcome is Outcome.DEFUNCT_COIN and values["has_both"]:
        game.refuse_if_stale(values["version"])
        coins = {"black": "A black", "red": "The red"}
        red = ask_which(request, "Which coin flew off the board?", coins) == "red"
    game.play(request.visitor, values["version"], Move(outcome, red))


@action(Game, PLAYER)
def record_board(request: Request, game: Game) -> None:
    form = BoardForm(request.POST)
    game.play(request.visitor, checked(form)["version"], form.board)


@action(Game, PLAYER)
@short_work
def shoot(request: Request, game: Game) -> None:
    values = checked(ShotForm(request.POST))
    shot = board.Shot(values["position"], values["angle"], values["power"])
    Shooting(game).shoot(request.visitor, values["version"], shot)


@action(Game, LINK_HOLDER)
@short_work
def computer_turn(request: Request, game: Game) -> None:
    Shooting(game).let_computer_play(checked(VersionForm(request.POST))["version"])


@action(Game, PLAYER)
def ask_take_back(request: Request, game: Game) -> None:
    TakeBack(game).ask(request.visitor, checked(VersionForm(request.POST))["version"])


@action(Game, PLAYER)
def answer_take_back(request: Request, game: Game) -> None:
    answer = checked(AnswerForm(request.POST))
    TakeBack(game).answer(request.visitor, answer["version"], accept=answer["accept"])


@action(Game, PLAYER)
def resign(request: Request, game: Game) -> None:
    refuse_if(game.obstacle_to_resigning())
    players = game.players_of(request.visitor)
    answers = {
        str(player): "Yes, resign" + (f" as {game.name_of(player)}" if players[1:] else "")
        for player in players
    }
    question = "Resign this game? The other player will win, and this cannot be taken back."
    player = ask_which(request, question, answers, keep="Keep playing", is_final=True)
    game.resign(request.visitor, int(player))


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
