"""Error pages that say what to do. None of them touches the database."""

import errno
import logging
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string

from tabletop.models import disk
from tabletop.web.fragments import error_message
from tabletop.web.limits import LimitReached, in_mib

logger = logging.getLogger(__name__)

TITLES = {
    400: "That request could not be read",
    403: "That is not allowed",
    404: "There is nothing at this link",
    409: "That is on its way",
    413: "That is too large",
    429: "Too many, too quickly",
    500: "Something went wrong on our side",
    503: "Tabletop cannot answer just now",
}
FORM_OVERHEAD = 64 * 1024
RESTARTING = "The server is stopping or restarting, so this was not stored. Try again in a moment."
DISK_FULL = (
    "The server's disk is full, so this was not stored. Everything stored before is safe. "
    "Try again once whoever runs the site has made room."
)


class Gone(Http404):
    """Says what happened to something that was here, and where to go instead."""

    def __init__(self, words: str, onward: str = "") -> None:
        super().__init__(words)
        self.onward = onward


def largest_request() -> int:
    return int(settings.MAX_UPLOAD_BYTES) + FORM_OVERHEAD


def error_page(request: HttpRequest, status: int, advice: str, **shown: str) -> HttpResponse:
    if getattr(request, "wants_fragment", False):
        return error_message(advice, status)
    context = {"status": status, "title": TITLES[status], "advice": advice, **shown}
    return HttpResponse(render_to_string("tabletop/error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return error_page(request, 413, "That is too much text for a form. Upload it as a file.")
    if isinstance(exception, DisallowedHost):
        advice = "The site does not know this address. Add it to TABLETOP_ALLOWED_HOSTS."
        return error_page(request, 400, advice)
    return error_page(request, 400, "Go back, reload the page and try again.")


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, str(exception) or "Ask whoever runs the site for access.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "The form has expired, or cookies are off. Allow cookies, reload and try again."
    return error_page(request, 403, advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Gone):
        return error_page(
            request, 404, str(exception), title="This has gone", onward=exception.onward
        )
    advice = "Check that the whole link was copied. If it was, what it led to has been deleted."
    return error_page(request, 404, advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "Try again. If it keeps happening, tell whoever runs the site: the log has the cause."
    return error_page(request, 500, advice)


def explain_outage(error: BaseException) -> str | None:
    """Why storage failed, in plain words, or None if the error is of another kind."""
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return DISK_FULL
    if type(error) is DatabaseError:
        return "The database is damaged. Whoever runs the site should restore a backup."
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    cause = str(error).lower()
    if "disk is full" in cause or "no space left" in cause:
        return DISK_FULL
    if "disk i/o" in cause or "readonly" in cause:
        return "The database cannot be written, so this was not stored. Its disk may be full."
    if "locked" in cause or "lock timeout" in cause:
        return "The database is locked by another program. Nothing was changed. Try again soon."
    if "no such table" in cause:
        return 'The database has no tables yet. Run "python manage.py migrate".'
    return "The database cannot be reached. Nothing stored is lost. Try again in a moment."


class ErrorPageMiddleware:
    """Answers for limits and outages, which can arise in any view."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # PostgreSQL cannot look up a session by a key that holds a NUL.
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        stated = request.META.get("CONTENT_LENGTH", "")
        length = float(stated) if stated.isdecimal() else 0
        if length > largest_request():
            advice = (
                f"An upload may be up to {in_mib(settings.MAX_UPLOAD_BYTES)}. Split the file, "
                "or use the tabletop command, which reads hand files of any size."
            )
            return error_page(request, 413, advice)
        if not disk.has_room_for_a_copy(int(length)):
            return error_page(request, 413, disk.NO_ROOM)
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        # The CSRF check reads the form next, and would report a full disk as a bad token.
        try:
            request.POST  # noqa: B018
        except OSError as error:
            for handler in request.upload_handlers:
                with suppress(OSError):  # Closing flushes, which fails once more.
                    handler.upload_interrupted()
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReached):
            response = error_page(request, error.status, str(error))
            if error.retry_after:
                response["Retry-After"] = error.retry_after
            return response
        if advice := explain_outage(error):
            logger.error("Storage failed: %s", error)
            response = error_page(request, 503, advice)
            response["Retry-After"] = 5
            return response
        return None
