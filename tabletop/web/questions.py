"""What cannot be undone asks first."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from tabletop.web.fragments import as_message
from tabletop.web.visitors import Request


class Question(Exception):
    """Stops an action until its form is sent again, confirmed."""

    def __init__(self, words: str, answers: Mapping[str, str], keep: str, is_final: bool) -> None:
        self.context = {"words": words, "answers": answers, "keep": keep, "is_final": is_final}

    def put(self, request: Request) -> HttpResponse:
        """As a message, which is shown once: neither Back nor a reload asks it again."""
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            if name not in ("csrfmiddlewaretoken", "press", "confirmed")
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
    ask_which(request, words, {"yes": button}, keep=keep, is_final=True)


def ask_which(
    request: Request,
    words: str,
    answers: Mapping[str, str],
    *,
    keep: str = "Cancel",
    is_final: bool = False,
) -> str:
    """Within an ``@action``: the key of the answer that the visitor chose by its label."""
    if (answer := request.POST.get("confirmed", "")) not in answers:
        raise Question(words, answers, keep, is_final)
    return answer
