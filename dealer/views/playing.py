"""A table's live page, and what can be done there."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import render

from dealer.display.table_page import TablePage
from dealer.forms import HandSizeForm, MoveForm, ReturnForm, SeatForm, TokenForm, WordsForm
from dealer.models import CardsInPlay, DealingSession
from dealer.rules.moves import Move, MoveKind
from tabletop.models import Who
from tabletop.web.access import action, page
from tabletop.web.forms import VersionForm, checked, hidden_fields
from tabletop.web.visitors import Request


@page(DealingSession)
def table(request: Request, table: DealingSession) -> HttpResponse:
    return _show(request, table, "dealer/table.html")


@page(DealingSession)
def fragment(request: Request, table: DealingSession) -> HttpResponse:
    return _show(request, table, "dealer/state.html")


@action(DealingSession, Who.DEALER)
def shuffle(request: Request, table: DealingSession) -> None:
    table.shuffle(request.visitor, checked(VersionForm(request.POST))["version"])


@action(DealingSession, Who.DEALER)
def deal(request: Request, table: DealingSession) -> None:
    table.deal(request.visitor, checked(VersionForm(request.POST))["version"])


@action(DealingSession, Who.DEALER)
def return_cards(request: Request, table: DealingSession) -> str | None:
    return _asking_first(request, table, table.return_cards, "return")


@action(DealingSession, Who.DEALER)
def redeal(request: Request, table: DealingSession) -> str | None:
    return _asking_first(request, table, table.redeal, "re-deal")


@action(DealingSession, Who.DEALER)
def turn_up(request: Request, table: DealingSession) -> None:
    values = checked(TokenForm(request.POST))
    table.move(request.visitor, Move(MoveKind.TURN_UP), values["round"], values["token"])


@action(DealingSession, Who.DEALER)
def set_hand_size(request: Request, table: DealingSession) -> None:
    table.set_hand_size(request.visitor, checked(HandSizeForm(request.POST))["cards"])


@action(DealingSession, Who.DEALER)
def hand_over(request: Request, table: DealingSession) -> None:
    table.hand_over(request.visitor, checked(SeatForm(request.POST))["seat"])


@action(DealingSession, Who.DEALER)
def vacate(request: Request, table: DealingSession) -> None:
    table.vacate(request.visitor, checked(SeatForm(request.POST))["seat"])


@action(DealingSession, Who.PLAYER)
def move(request: Request, table: DealingSession) -> None:
    values = checked(MoveForm(request.POST))
    table.move(request.visitor, values["move"], values["round"], values["token"])


@action(DealingSession, Who.PLAYER)
def add_words(request: Request, table: DealingSession) -> None:
    values = checked(WordsForm(request.POST))
    table.add_words(request.visitor, values["words"], values["commitment"])


def _show(request: Request, table: DealingSession, template: str) -> HttpResponse:
    shown = TablePage(table, request.visitor, request.GET.get("confirm", ""))
    context = {
        "room": table,
        "url": table.get_absolute_url(),
        "page": shown,
        "felt": shown.felt,
        "version_fields": hidden_fields(request, table.version),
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
