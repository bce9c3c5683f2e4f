"""What can be done under a referee. Whatever may give the computer a turn is short work."""

from django.utils import timezone

from dealer.forms import ActionForm, RoundForm, SeatForm, SitForm, StartForm
from dealer.models import Custody, DealingSession, Refereeing
from dealer.models.roles import DEALER, PLAYER_OR_DEALER
from tabletop.core.names import isolated
from tabletop.models import LINK_HOLDER, PLAYER
from tabletop.web.access import action
from tabletop.web.forms import JoinForm, checked
from tabletop.web.heavy import short_work
from tabletop.web.questions import ask_first
from tabletop.web.visitors import Request


@action(DealingSession, PLAYER_OR_DEALER)
@short_work
def start(request: Request, table: DealingSession) -> None:
    values = checked(StartForm(request.POST))
    name = values["name"]
    # A name that the box only remembered may be on a laptop that everyone watches.
    is_typed = name not in ("", request.visitor_name)
    Refereeing(table).start(request.visitor, values["round"], name, values["level"], joins=is_typed)
    request.visitor_name = name or request.visitor_name


@action(DealingSession, PLAYER_OR_DEALER)
@short_work
def next_round(request: Request, table: DealingSession) -> None:
    Refereeing(table).next_round(checked(RoundForm(request.POST))["round"])


@action(DealingSession, PLAYER)
@short_work
def act(request: Request, table: DealingSession) -> None:
    values = checked(ActionForm(request.POST))
    Refereeing(table).act(request.visitor, values["words"], values["cards"], values["turn"])


@action(DealingSession, DEALER)
def end_game(request: Request, table: DealingSession) -> None:
    question = "End this game, with no winner? It cannot be taken up again."
    ask_first(request, question, button="Yes, end game", keep="Keep playing")
    Refereeing(table).end_game()


@action(DealingSession, LINK_HOLDER)
def sit(request: Request, table: DealingSession) -> None:
    values = checked(SitForm(request.POST))
    Custody(table).sit(request.visitor, values["name"], values["seat"])
    request.visitor_name = values["name"]


@action(DealingSession, PLAYER)
def rename(request: Request, table: DealingSession) -> None:
    name = checked(JoinForm(request.POST))["name"]
    Custody(table).rename(request.visitor, name)
    request.visitor_name = name


@action(DealingSession, PLAYER)
@short_work
def leave(request: Request, table: DealingSession) -> None:
    if table.game_is_on:
        question = "Leave the table? The computer will play on in your place."
        ask_first(request, question, button="Yes, leave", keep="Keep playing")
    if table.has_referee:
        Refereeing(table).leave(request.visitor)
    else:
        Custody(table).leave(request.visitor)


@action(DealingSession, DEALER)
@short_work
def give_to_computer(request: Request, table: DealingSession) -> None:
    seat = Custody(table).taken_seat(checked(SeatForm(request.POST))["seat"])
    question = f"Let the computer play for {isolated(str(seat))}? They can come back to the seat."
    ask_first(request, question, button="Yes, give to computer")
    Refereeing(table).give_to_computer(seat.number)


@action(DealingSession, PLAYER)
def take_over(request: Request, table: DealingSession) -> None:
    Custody(table).take_over(request.visitor, timezone.now())
