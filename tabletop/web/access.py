"""Every view states who may use it with one of these decorators."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, TypeVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.core.work import Work
from tabletop.models import Device, Record, Room, Who
from tabletop.web.errors import message_fragment
from tabletop.web.heavy import declare
from tabletop.web.visitors import Request

R = TypeVar("R", bound=Record)
View = Callable[..., HttpResponseBase]
Answer = str | HttpResponseBase | None

_fragments: dict[type[Record], View] = {}


def anyone(view: View) -> View:
    """A view that needs no link."""

    # This is no middleware, so that a database that fails here is explained as in any view.
    @wraps(view)
    def knowing_the_visitor(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        request.visitor = Device.objects.visitor_using(request.browser)
        return view(request, *args, **kwargs)

    return _stating(Who.ANYONE, knowing_the_visitor)


def impersonal(view: View) -> View:
    """A view that is the same for everyone, and so does not ask the database who is there."""
    return _stating(Who.ANYONE, view)


def page(
    model: type[R], who: Who = Who.LINK_HOLDER
) -> Callable[[Callable[Concatenate[Request, R, ...], HttpResponseBase]], View]:
    """A GET of one record, which the view is given in place of its link."""

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def guarded(request: Request, link: str, **kwargs: Any) -> HttpResponseBase:
            record = _visit(request, model, link)
            if not record.admits(who, request.visitor):
                raise PermissionDenied(who.refusal)
            with _unless_deleted(record):
                return view(request, record, **kwargs)

        return _stating(who, guarded)

    return decorate


def fragment_of(
    model: type[R],
) -> Callable[[Callable[Concatenate[Request, R, ...], HttpResponseBase]], View]:
    """The live part of a room's page. It is also the answer to each of the room's actions."""

    def decorate(view: View) -> View:
        _fragments[model] = view
        return declare(Work.MOVE, page(model)(view))

    return decorate


def action(
    model: type[R], who: Who
) -> Callable[[Callable[Concatenate[Request, R, ...], Answer]], View]:
    """A POST that changes one record.

    The view returns the address to go to, a page to show, or None to stay with the record.
    A ``Refusal`` becomes a message on the record's page.
    """

    def decorate(view: Callable[..., Answer]) -> View:
        @wraps(view)
        def guarded(request: Request, link: str, **kwargs: Any) -> HttpResponseBase:
            record = _visit(request, model, link)
            if request.method != "POST":
                return redirect(record)
            with _unless_deleted(record):
                try:
                    record.refuse_unless(who, request.visitor)
                    destination = view(request, record, **kwargs)
                except Refusal as refusal:
                    return _refused(request, record, refusal)
                return _done(request, record, destination)

        if issubclass(model, Room) and not hasattr(view, "work"):
            declare(Work.MOVE, guarded)
        return _stating(who, guarded)

    return decorate


def _refused(request: Request, record: Record, refusal: Refusal) -> HttpResponseBase:
    if request.htmx:
        return message_fragment(str(refusal))
    messages.error(request, str(refusal))
    return redirect(record)


def _done(request: Request, record: Record, destination: Answer) -> HttpResponseBase:
    if isinstance(destination, HttpResponseBase):
        return destination
    if not request.htmx:
        return redirect(destination or record)
    if destination is None and type(record) in _fragments:
        return _fragments[type(record)](request, record)
    return HttpResponseClientRedirect(destination or record.get_absolute_url())


@contextmanager
def _unless_deleted(record: Record) -> Iterator[None]:
    """A record can be deleted between two of a view's queries, which leaves it with no parts."""
    try:
        yield
    except OperationalError:
        raise  # The database cannot be asked.
    except Exception:
        if type(record)._default_manager.filter(pk=record.pk).exists():
            raise
        raise Http404 from None


def _visit(request: Request, model: type[R], link: str) -> R:
    """The record at a link. This also finds out who is asking for it."""
    record = get_object_or_404(model, link=link)
    # A browser that joins another hands over its seats, so one that has a seat is still itself.
    itself = Visitor(request.browser)
    is_seated = isinstance(record, Room) and record.seats_of(itself)
    request.visitor = itself if is_seated else Device.objects.visitor_using(request.browser)
    return record


def _stating(who: Who, view: View) -> View:
    view.who = who  # type: ignore[attr-defined]
    return view
