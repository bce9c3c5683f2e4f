"""A press counts once. A repeat changes nothing, and is led where the first press led.

Each page that is drawn has a token, which ``{% press %}`` puts in its forms. Two posts are one
press if they carry the same token and the same values. A post with no token is always new.
"""

import time
from collections.abc import Callable
from contextlib import suppress

from django.db import Error, transaction
from django.http import HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tabletop.core import tokens
from tabletop.models import Press
from tabletop.models.presses import AlreadyPressed
from tabletop.web.errors import error_page
from tabletop.web.visitors import Request

WAIT_SECONDS = 10.0
GLANCE_SECONDS = 0.05
STILL_WORKING = "That was sent already, and is still being worked on. Look again in a moment."

Respond = Callable[[], HttpResponseBase]


def press_fields(request: Request) -> SafeString:
    """Made once for each page, since masking the CSRF token is slow."""
    request.press_fields = request.press_fields or format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="press" value="{}">',
        get_token(request),
        tokens.new_token(),
    )
    return request.press_fields


def counting_once(request: Request, respond: Respond, move_at: str = "") -> HttpResponseBase:
    """Answer a request with ``respond``, unless it repeats a press.

    A press is done if it is answered with a redirect. One that raises, or has its form shown
    again, changed nothing and may be made afresh. A quick move gives its page as ``move_at``.
    """
    if not _is_press(request):
        return respond()
    key = _key_of(request)
    while True:
        try:
            return _press_with_move(key, respond, move_at) if move_at else _press(key, respond)
        except AlreadyPressed:
            if answer := answer_to_repeat(request):
                return answer


def answer_to_repeat(request: Request) -> HttpResponse | None:
    """Wait for the press that this one repeats. None if there is none, or it came to nothing."""
    deadline = time.monotonic() + WAIT_SECONDS
    while _is_press(request) and (first := Press.objects.filter(key=_key_of(request)).first()):
        if first.led_to:
            return HttpResponseRedirect(first.led_to)
        if time.monotonic() > deadline:
            return error_page(request, 409, STILL_WORKING)
        time.sleep(GLANCE_SECONDS)
    return None


def _press(key: str, respond: Respond) -> HttpResponseBase:
    with transaction.atomic():
        press = Press.objects.claim(key)
    response = None
    try:
        return (response := respond())
    finally:
        with suppress(Error):  # The change itself has been stored, or has failed already.
            press.settle(_destination_of(response))


@transaction.atomic
def _press_with_move(key: str, respond: Respond, move_at: str) -> HttpResponseBase:
    """The two are stored together or not at all, which saves two commits."""
    press = Press.objects.claim(key, move_at)
    response = respond()
    press.settle(_destination_of(response))
    return response


def _destination_of(response: HttpResponseBase | None) -> str:
    return response.url if isinstance(response, HttpResponseRedirect) else ""


def _is_press(request: Request) -> bool:
    return request.method == "POST" and "press" in request.POST


def _key_of(request: Request) -> str:
    files = [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
    return tokens.digest(ascii((request.path, sorted(request.POST.lists()), files)))
