"""Knows a browser by a long-lived cookie, so that players need no account."""

import re
from collections.abc import Callable
from datetime import timedelta
from urllib.parse import quote, unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.safestring import SafeString

from tabletop.core import tokens
from tabletop.core.names import NAME_LENGTH, one_line
from tabletop.core.tokens import Visitor

TOKEN_COOKIE = "tabletop"
NAME_COOKIE = "tabletop_name"
COOKIE_AGE = timedelta(days=400)  # The most that browsers allow.


class Request(HttpRequest):
    """A request that has passed through the middleware."""

    browser: str
    """The hash of this browser's token."""
    visitor: Visitor
    """Who is using the browser. The decorators in ``access`` look this up."""
    visitor_name: str
    """The name last given in this browser. Assign to it to have another remembered."""
    wants_fragment: bool
    """Whether a page's script is asking, and will put the answer into that page."""
    return_to: str
    """Within an action: the page that its refusals and questions are shown on."""
    press_fields: SafeString | None


class VisitorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        token = request.COOKIES.get(TOKEN_COOKIE, "")
        is_known = re.fullmatch(tokens.PATTERN, token) is not None
        if not is_known:
            token = tokens.new_token()
        request.press_fields = None
        request.browser = tokens.digest(token)
        known_name = one_line(unquote(request.COOKIES.get(NAME_COOKIE, "")))[:NAME_LENGTH]
        request.visitor_name = known_name

        response = self.get_response(request)

        # Pages differ by visitor and may show private cards.
        response.headers.setdefault("Cache-Control", "private, no-store")
        # Only whole pages renew: a slow background request would bring back an old name.
        is_visit = not request.wants_fragment
        # Browsers withhold the cookie from another site's POST, which must not replace it.
        if is_visit and (is_known or request.method == "GET" or response.status_code < 400):
            _set_cookie(response, TOKEN_COOKIE, token)
        if request.visitor_name != known_name or (is_visit and known_name):
            _set_cookie(response, NAME_COOKIE, quote(request.visitor_name))
        return response


def _set_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")
