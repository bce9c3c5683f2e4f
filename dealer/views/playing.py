"""A table's live page, and what can be done there."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import render

from dealer.display.table_page import TablePage
from dealer.forms import GameForm, MoveForm, ReturnForm, ScoreForm, WordsForm
from dealer.models import Dealing, DealingSession, FreeMoves, Scoring
from dealer.rules.moves import ARRANGING
from tabletop.models import Who
from tabletop.web.access import action, fragment_of, page
from tabletop.web.forms import VersionForm, checked, hidden_fields
from tabletop.web.visitors import Request


@page(DealingSession)
def table(request: Request, table: DealingSession) -> HttpResponse:
    return _show(request, table, "dealer/table.html")


@fragment_of(DealingSession)
def fragment(request: Request, table: DealingSession) -> HttpResponse:
    return _show(request, table, "dealer/state.html")


@action(DealingSession, Who.DEALER)
def shuffle(request: Request, table: DealingSession) -> None:
    Dealing(table).shuffle(checked(VersionForm(request.POST))["version"])


@action(DealingSession, Who.DEALER)
def deal(request: Request, table: DealingSession) -> None:
    Dealing(table).deal(checked(VersionForm(request.POST))["version"])


@action(DealingSession, Who.DEALER)
def return_cards(request: Request, table: DealingSession) -> str | None:
    return _asking_first(request, table, Dealing(table).return_cards, "return")


@action(DealingSession, Who.DEALER)
def redeal(request: Request, table: DealingSession) -> str | None:
    return _asking_first(request, table, Dealing(table).redeal, "re-deal")


@action(DealingSession, Who.PLAYER_OR_DEALER)
def move(request: Request, table: DealingSession) -> str | None:
    values = checked(MoveForm(request.POST))
    FreeMoves(table).make(request.visitor, values["move"], values["round"])
    keeps_choice = values["kind"] in ARRANGING and not request.htmx
    return f"{table.get_absolute_url()}?arranged" if keeps_choice else None


@action(DealingSession, Who.PLAYER)
def add_words(request: Request, table: DealingSession) -> None:
    values = checked(WordsForm(request.POST))
    Dealing(table).add_words(request.visitor, values["words"], values["commitment"])


@action(DealingSession, Who.PLAYER_OR_DEALER)
def write_score(request: Request, table: DealingSession) -> None:
    values = checked(ScoreForm(request.POST))
    Scoring(table).write(request.visitor, values["round"], values["points"], may_mend=True)


def _show(request: Request, table: DealingSession, template: str) -> HttpResponse:
    question, keeps_choice = request.GET.get("confirm", ""), "arranged" in request.GET
    shown = TablePage(table, request.visitor, question, keeps_choice)
    context = {
        "room": table,
        "url": table.get_absolute_url(),
        "page": shown,
        "view": shown.view,
        "buttons": shown.buttons,
        "game_form": GameForm.as_set_at(table) if shown.may_change_game else None,
        "version_fields": hidden_fields(request, table.version) if shown.is_dealer else "",
    }
    return render(request, template, context)


def _asking_first(
    request: Request, table: DealingSession, change: Callable[..., None], question: str
) -> str | None:
    """The question is put on the live page, so that its version keeps up with the players."""
    values = checked(ReturnForm(request.POST))
    if table.is_private and table.state.has_cards_out and not values["confirmed"]:
        table.refuse_if_stale(values["version"])
        return f"{table.get_absolute_url()}?confirm={question}"
    change(values["version"])
    return table.get_absolute_url() if values["confirmed"] else None
