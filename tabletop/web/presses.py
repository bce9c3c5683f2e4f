"""A press counts once. A repeat changes nothing, and is led where the first press led.

Each page that is drawn has a token, which ``{% press %}`` puts in its forms. Two posts are one
press if they carry the same token and the same values. A post with no token is always new.
"""

import time
from collections.abc import Callable
from contextlib import nullcontext, suppress

from django.db import Error, transaction
from django.http import HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tabletop.core import tokens
from tabletop.models import Press
from tabletop.web.errors import error_page
from tabletop.web.visitors import Request

WAIT_SECONDS = 10.0
GLANCE_SECONDS = 0.05
STILL_WORKING = "That was sent already, and is still being worked on. Look again in a moment."


def press_fields(request: Request) -> SafeString:
    """Made once for each page, since masking the CSRF token is slow."""
    request.press_fields = request.press_fields or format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="press" value="{}">',
        get_token(request),
        tokens.new_token(),
    )
    return request.press_fields


def counting_once(
    request: Request, respond: Callable[[], HttpResponseBase], move_at: str = ""
) -> HttpResponseBase:
    """Answer a request with ``respond``, unless it repeats a press.

    A press is done if it is answered with a redirect. One that raises, or has its form shown
    again, changed nothing and may be made afresh. A quick move gives its page as ``move_at``,
    and is stored together with its press, which saves two commits.
    """
    if request.method != "POST" or "press" not in request.POST:
        return respond()
    with transaction.atomic() if move_at else nullcontext():
        press = _claim_or_follow(request, move_at)
        if not isinstance(press, Press):
            return press
        response = None
        try:
            return (response := respond())
        finally:
            with suppress(Error):  # The change itself has been stored, or has failed already.
                press.settle(response.url if isinstance(response, HttpResponseRedirect) else "")


def _claim_or_follow(request: Request, leads_to: str) -> Press | HttpResponse:
    key, deadline = _key_of(request), time.monotonic() + WAIT_SECONDS
    while (press := Press.objects.claim(key, leads_to)) is None:
        if first := Press.objects.filter(key=key).exclude(led_to="").first():
            return HttpResponseRedirect(first.led_to)
        if time.monotonic() > deadline:
            return error_page(request, 409, STILL_WORKING)
        time.sleep(GLANCE_SECONDS)
    return press


def _key_of(request: Request) -> str:
    files = [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
    return tokens.digest(ascii((request.path, sorted(request.POST.lists()), files)))
