"""A table's live page, and what can be done there."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import render

from dealer.display.table_page import TablePage
from dealer.forms import GameForm, MoveForm, ReturnForm, ScoreForm, WordsForm
from dealer.models import CardsInPlay, DealingSession
from dealer.models.roles import DEALER, PLAYER_OR_DEALER
from dealer.rules.moves import ARRANGING
from tabletop.models import PLAYER
from tabletop.web.access import action, fragment_of, page
from tabletop.web.forms import VersionForm, checked
from tabletop.web.visitors import Request


@page(DealingSession)
def table(request: Request, table: DealingSession) -> HttpResponse:
    return _show(request, table, "dealer/table.html")


@fragment_of(DealingSession)
def fragment(request: Request, table: DealingSession) -> HttpResponse:
    return _show(request, table, "dealer/state.html")


@action(DealingSession, DEALER)
def shuffle(request: Request, table: DealingSession) -> None:
    table.shuffle(request.visitor, checked(VersionForm(request.POST))["version"])


@action(DealingSession, DEALER)
def deal(request: Request, table: DealingSession) -> None:
    table.deal(request.visitor, checked(VersionForm(request.POST))["version"])


@action(DealingSession, DEALER)
def return_cards(request: Request, table: DealingSession) -> str | None:
    return _asking_first(request, table, table.return_cards, "return")


@action(DealingSession, DEALER)
def redeal(request: Request, table: DealingSession) -> str | None:
    return _asking_first(request, table, table.redeal, "re-deal")


@action(DealingSession, PLAYER_OR_DEALER)
def move(request: Request, table: DealingSession) -> str | None:
    values = checked(MoveForm(request.POST))
    table.move(request.visitor, values["move"], values["round"], values["token"])
    keeps_choice = values["kind"] in ARRANGING and not request.wants_fragment
    return f"{table.get_absolute_url()}?arranged" if keeps_choice else None


@action(DealingSession, PLAYER)
def add_words(request: Request, table: DealingSession) -> None:
    values = checked(WordsForm(request.POST))
    table.add_words(request.visitor, values["words"], values["commitment"])


@action(DealingSession, PLAYER_OR_DEALER)
def write_score(request: Request, table: DealingSession) -> None:
    values = checked(ScoreForm(request.POST))
    table.write_score(request.visitor, values["round"], values["points"])


def _show(request: Request, table: DealingSession, template: str) -> HttpResponse:
    question, keeps_choice = request.GET.get("confirm", ""), "arranged" in request.GET
    shown = TablePage(table, request.visitor, question, keeps_choice)
    context = {
        "room": table,
        "page": shown,
        "view": shown.view,
        "buttons": shown.buttons,
        "game_form": GameForm.as_set_at(table) if shown.may_change_game else None,
    }
    return render(request, template, context)


def _asking_first(
    request: Request, table: DealingSession, change: Callable[..., None], question: str
) -> str | None:
    """The question is put on the live page, so that its version keeps up with the players."""
    values = checked(ReturnForm(request.POST))
    try:
        change(request.visitor, values["version"], confirmed=values["confirmed"])
    except CardsInPlay:
        return f"{table.get_absolute_url()}?confirm={question}"
    return table.get_absolute_url() if values["confirmed"] else None
