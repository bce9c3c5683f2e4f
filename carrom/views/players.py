"""The page of a club's player."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from carrom.display.player_page import PlayerPage
from carrom.forms.clubs import ChoosePlayerForm, PlayerNameForm, RetireForm
from carrom.models import Club, Player, merging
from carrom.models.roles import ORGANISER
from tabletop.web.access import action, page
from tabletop.web.forms import checked
from tabletop.web.questions import ask_first
from tabletop.web.visitors import Request


@page(Club)
def player(request: Request, club: Club, player_id: int) -> HttpResponse:
    player = _player(request, club, player_id)
    context = {
        "club": club,
        "player": player,
        "record": PlayerPage(player, request.GET.get("page")),
        "is_organiser": club.admits(ORGANISER, request.visitor),
    }
    return render(request, "carrom/clubs/player.html", context)


@action(Club, ORGANISER)
def rename(request: Request, club: Club, player_id: int) -> None:
    player = _player(request, club, player_id)
    club.rename_player(player, checked(PlayerNameForm(request.POST))["name"])


@action(Club, ORGANISER)
def retire(request: Request, club: Club, player_id: int) -> None:
    player = _player(request, club, player_id)
    club.retire(player, retired=checked(RetireForm(request.POST))["retired"])


@action(Club, ORGANISER)
def merge(request: Request, club: Club, player_id: int) -> None:
    player = _player(request, club, player_id)
    duplicate = checked(ChoosePlayerForm(club, request.POST))["player"]
    ask_first(request, f"Make {duplicate}’s games {player}’s, for good?", button="Merge")
    merging.merge(duplicate, into=player)
    messages.success(request, f"{duplicate}’s games are now {player}’s.")


def _player(request: Request, club: Club, player_id: int) -> Player:
    """An action then leads back to their page."""
    player = get_object_or_404(club.players, pk=player_id)
    request.return_to = player.get_absolute_url()
    return player
