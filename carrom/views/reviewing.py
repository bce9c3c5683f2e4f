"""Looking back at a game: its replay and its downloads."""

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from carrom.display import exports
from carrom.display.story import Replay, Story
from carrom.models import Game
from tabletop.web.access import page
from tabletop.web.downloads import download
from tabletop.web.visitors import Request

FORMATS = {
    "text": ("txt", exports.game_file),
    "csv": ("csv", exports.game_csv),
    "json": ("json", exports.game_json),
}


@page(Game)
def replay(request: Request, game: Game) -> HttpResponse:
    story = Story(game)
    replay = Replay(story, request.GET.get("turn", ""), request.visitor)
    return render(request, "carrom/replay.html", {"game": game, "story": story, "replay": replay})


@page(Game)
def export(request: Request, game: Game, format: str) -> StreamingHttpResponse:
    if format not in FORMATS:
        raise Http404
    suffix, write = FORMATS[format]
    return download(write(game), f"carrom-{game.played_on}.{suffix}")
