"""Looking back at a game: its replay and its downloads."""

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from carrom.display import exports
from carrom.display.story import Replay, Story
from carrom.models import Game
from tabletop.access import page
from tabletop.downloads import download
from tabletop.visitors import Request

WRITERS = {"txt": exports.game_file, "csv": exports.game_csv, "json": exports.game_json}


@page(Game)
def replay(request: Request, game: Game) -> HttpResponse:
    story = Story(game)
    replay = Replay(story, request.GET.get("turn", ""), request.visitor)
    return render(request, "carrom/replay.html", {"game": game, "story": story, "replay": replay})


@page(Game)
def export(request: Request, game: Game, extension: str) -> StreamingHttpResponse:
    if extension not in WRITERS:
        raise Http404
    return download(WRITERS[extension](game), f"carrom-{game.played_on}.{extension}")
