"""What cannot be undone asks first."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from tabletop.web.fragments import as_message
from tabletop.web.visitors import Request


class Question(Exception):
    """Stops an action until its form is sent again, confirmed."""

    def __init__(self, words: str, button: str, keep: str) -> None:
        self.context = {"words": words, "button": button, "keep": keep}

    def put(self, request: Request) -> HttpResponse:
        """As a message, which is shown once: neither Back nor a reload asks it again."""
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            if name not in ("csrfmiddlewaretoken", "press")
            for value in values
        ]
        html = render_to_string(
            "tabletop/question.html", self.context | {"fields": fields}, request
        )
        if request.wants_fragment:
            return as_message(html)
        messages.info(request, html, extra_tags="question")
        return redirect(request.return_to)


def ask_first(request: Request, words: str, *, button: str, keep: str = "Cancel") -> None:
    """Within an ``@action``: go on only if the visitor has said yes to this."""
    if "confirmed" not in request.POST:
        raise Question(words, button, keep)
