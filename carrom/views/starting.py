"""The pages that lead to a game."""

from io import BytesIO

from django.http import HttpResponse
from django.shortcuts import redirect, render

from carrom.board import Level
from carrom.forms.games import GameFileForm, NewGameForm
from carrom.models import Game, start_game
from carrom.models.imports import store_file
from carrom.rules.gamefile import MAX_JSON_MIB, MIB, read_game_file
from tabletop.core import work
from tabletop.core.refusals import Refusal
from tabletop.web import limits
from tabletop.web.access import anyone
from tabletop.web.heavy import long_work, short_work
from tabletop.web.visitors import Request


@anyone
@short_work
def index(request: Request) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = NewGameForm(posted, initial={"name": request.visitor_name})
    if form.is_valid():
        limits.allow_new(request, Game)
        choices = form.cleaned_data
        try:
            game = start_game(
                request.visitor,
                form.setup,
                names=(choices["name"], choices["other_name"]),
                opponent=choices["opponent"],
                on_screen=form.is_on_screen,
                level=Level(choices["level"]),
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            request.visitor_name = choices["name"]
            return redirect(game)
    return render(request, "carrom/index.html", {"form": form})


@anyone
@long_work
def upload(request: Request) -> HttpResponse:
    form = GameFileForm(request.POST, request.FILES) if request.method == "POST" else GameFileForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            # One byte past the limit is enough for the reader to refuse it.
            saved = BytesIO(file.read(MAX_JSON_MIB * MIB + 1))
            game_file = work.run(read_game_file, saved)
            with limits.storing(request, Game, file.size):
                return redirect(store_file(game_file, request.visitor, file.size))
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return render(request, "carrom/upload.html", {"form": form})


@anyone
def rules(request: Request) -> HttpResponse:
    return render(request, "carrom/rules.html")
