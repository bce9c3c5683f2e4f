"""Every view states who may use it with one of these decorators."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, Concatenate, TypeVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import Http404, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.urls import resolve
from django.views.decorators.http import require_safe

from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import ANYONE, LINK_HOLDER, Device, Farewell, Record, Role, Room
from tabletop.web.errors import Gone
from tabletop.web.fragments import error_message
from tabletop.web.heavy import quick_move
from tabletop.web.presses import answer_to_repeat, counting_once
from tabletop.web.questions import Question
from tabletop.web.visitors import Request

R = TypeVar("R", bound=Record)
View = Callable[..., HttpResponseBase]
Answer = str | HttpResponseBase | None


def anyone(view: View) -> View:
    """A view that needs no link."""

    # This is no middleware, so that a database that fails here is explained as in any view.
    @wraps(view)
    def knowing_the_visitor(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        request.visitor = Device.objects.visitor_using(request.browser)
        response = counting_once(request, partial(view, request, *args, **kwargs))
        if request.method == "POST":
            Device.objects.collect_stragglers(request.browser, request.visitor)
        return response

    return _marked_for(ANYONE, knowing_the_visitor)


def same_for_everyone(view: View) -> View:
    """A view that does not ask the database who is there."""
    return _marked_for(ANYONE, view)


def page(
    model: type[R], role: Role = LINK_HOLDER
) -> Callable[[Callable[Concatenate[Request, R, ...], HttpResponseBase]], View]:
    """A GET of one record, which the view is given in place of its link."""

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def guarded(request: Request, link: str, **kwargs: Any) -> HttpResponseBase:
            record = _visit(request, model, link)
            if not record.admits(role, request.visitor):
                raise PermissionDenied(role.refusal)
            with _unless_deleted(record):
                return view(request, record, **kwargs)

        return _marked_for(role, guarded)

    return decorate


def fragment_of(
    model: type[R],
) -> Callable[[Callable[Concatenate[Request, R, ...], HttpResponseBase]], View]:
    """The live part of a page. A room's route named ``fragment`` also answers its actions."""
    return lambda view: quick_move(page(model)(view))


def action(
    model: type[R], role: Role
) -> Callable[[Callable[Concatenate[Request, R, ...], Answer]], View]:
    """A POST that changes one record.

    The view returns the address to go to, a page to show, or None to go back to
    ``request.return_to``, which is the record's page unless the view sets another.
    A ``Refusal`` becomes a message there. At a room the view may run within one transaction,
    so one that thinks for long must be marked ``@short_work``.
    """

    def decorate(view: Callable[..., Answer]) -> View:
        is_move = issubclass(model, Room) and not hasattr(view, "work")

        @wraps(view)
        def guarded(request: Request, link: str, **kwargs: Any) -> HttpResponseBase:
            try:
                record = _visit(request, model, link)
            except Http404:
                if answer := answer_to_repeat(request):  # The first press may have deleted it.
                    return answer
                raise
            request.return_to = record.get_absolute_url()
            if request.method != "POST":
                return redirect(record)
            with _unless_deleted(record):
                return _act(request, record, role, partial(view, **kwargs), is_move=is_move)

        return _marked_for(role, quick_move(guarded) if is_move else guarded)

    return decorate


def _act(
    request: Request, record: Record, role: Role, view: Callable[..., Answer], *, is_move: bool
) -> HttpResponseBase:
    def respond() -> HttpResponseBase:
        # A repeat does not come here, since the first press may have given up the role.
        record.act_as(role, request.visitor)
        return _as_response(request, view(request, record))

    try:
        response = counting_once(request, respond, request.return_to if is_move else "")
    except Question as question:
        return question.put(request)
    except Refusal as refusal:
        return _refused(request, refusal)
    # The other roles are checked under a lock, so they cannot outlast an identity.
    if role is LINK_HOLDER:
        Device.objects.collect_stragglers(request.browser, request.visitor)
    is_live = request.wants_fragment and isinstance(record, Room)
    return _fragment(request, record) if is_live and isinstance(response, _Stay) else response


class _Stay(HttpResponseRedirect):
    """Back to the page that was pressed. A live page is given its fragment instead."""


def _as_response(request: Request, answer: Answer) -> HttpResponseBase:
    if answer is None:
        return _Stay(request.return_to)
    return HttpResponseRedirect(answer) if isinstance(answer, str) else answer


def _refused(request: Request, refusal: Refusal) -> HttpResponseBase:
    if request.wants_fragment:
        return error_message(str(refusal))
    messages.error(request, str(refusal))
    return HttpResponseRedirect(request.return_to)


def _fragment(request: Request, room: Record) -> HttpResponseBase:
    # The view itself is given the room, which saves reading it a second time.
    view: View = inspect.unwrap(resolve(room.url("fragment")).func)
    return view(request, room)


@contextmanager
def _unless_deleted(record: Record) -> Iterator[None]:
    """A record can be deleted between two of a view's queries, which leaves it with no parts."""
    try:
        yield
    except OperationalError:
        raise  # The database cannot be asked.
    except Exception:
        if type(record)._default_manager.filter(link=record.link).exists():
            raise
        raise _not_found(record.link) from None


def _visit(request: Request, model: type[R], link: str) -> R:
    """The record at a link. This also finds out who is asking for it."""
    try:
        record = get_object_or_404(model, link=link)
    except Http404:
        raise _not_found(link) from None
    # A browser that joins another hands over its seats, so one that has a seat is still itself.
    itself = Visitor(request.browser)
    is_seated = isinstance(record, Room) and record.seats_of(itself)
    request.visitor = itself if is_seated else Device.objects.visitor_using(request.browser)
    return record


def _not_found(link: str) -> Http404:
    farewell = Farewell.objects.filter(link=link).first()
    return Gone(farewell.words, farewell.onward) if farewell else Http404()


def _marked_for(role: Role, view: View) -> View:
    view.role = role  # type: ignore[attr-defined]
    return view
