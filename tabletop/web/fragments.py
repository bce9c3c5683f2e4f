"""What the pages' script asks for and is answered with. Its half is ``static/js/requests.js``."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.template.loader import render_to_string

WANTS_FRAGMENT = "Tabletop-Fragment"
GO_TO = "Tabletop-Go"
IS_MESSAGE = "Tabletop-Message"


class FragmentMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponseBase:
        request.wants_fragment = WANTS_FRAGMENT in request.headers
        response = self.get_response(request)
        # A script would follow a redirect unseen, and use up the messages of the next page.
        if request.wants_fragment and isinstance(response, HttpResponseRedirect):
            response.status_code = 200
            response[GO_TO] = response.url
        return response


def as_message(html: str, status: int = 200) -> HttpResponse:
    """For the script to show above the page that is already open."""
    return HttpResponse(html, status=status, headers={IS_MESSAGE: "yes"})


def error_message(text: str, status: int = 200) -> HttpResponse:
    html = render_to_string("tabletop/message.html", {"message": text, "level": "error"})
    return as_message(html, status)
