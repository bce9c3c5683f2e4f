"""The pages that lead to a game."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from carrom.board import Level
from carrom.forms import GameFileForm, NewGameForm
from carrom.models import Game
from carrom.rules.gamefile import read_game_file
from tabletop.core.refusals import Refusal
from tabletop.web import limits
from tabletop.web.access import anyone
from tabletop.web.visitors import Request


@anyone
def index(request: Request) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = NewGameForm(posted, initial={"name": request.visitor_name})
    if not form.is_valid():
        return render(request, "carrom/index.html", {"form": form})
    limits.allow_new(request, Game)
    choices = form.cleaned_data
    game = Game.objects.start(
        request.visitor,
        form.setup,
        names=(choices["name"], choices["other_name"]),
        opponent=choices["opponent"],
        on_screen=bool(choices["on_screen"]),
        level=Level(choices["level"]),
    )
    request.visitor_name = choices["name"]
    return redirect(game)


@anyone
def upload(request: Request) -> HttpResponse:
    form = GameFileForm(request.POST, request.FILES) if request.method == "POST" else GameFileForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        limits.allow_new(request, Game, file.size)
        try:
            return redirect(
                Game.objects.store_file(read_game_file(file), request.visitor, file.size)
            )
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return render(request, "carrom/upload.html", {"form": form})


@anyone
def rules(request: Request) -> HttpResponse:
    return render(request, "carrom/rules.html")
