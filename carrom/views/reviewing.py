"""Looking back at a game: its replay and its downloads."""

from django.http import Http404, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render

from carrom.display import exports
from carrom.display.replay import Replay, shots_on_pages, side_of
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
    replay = Replay(game, request.GET.get("turn", ""), request.visitor)
    context = {"game": game, "story": replay.story, "replay": replay}
    return render(request, "carrom/replay.html", context)


@page(Game)
def replay_shots(request: Request, game: Game, page: int) -> JsonResponse:
    """More shots for the replay of a long game, which asks for them ahead of its reader."""
    return JsonResponse(shots_on_pages(game, side_of(game, request.visitor), page, page))


@page(Game)
def export(request: Request, game: Game, format: str) -> StreamingHttpResponse:
    if format not in FORMATS:
        raise Http404
    suffix, write = FORMATS[format]
    return download(write(game), f"carrom-{game.played_on}.{suffix}")
