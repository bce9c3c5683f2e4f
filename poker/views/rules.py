from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from poker.rules.samples import TEN_HANDS
from tabletop.web.access import anyone
from tabletop.web.visitors import Request


@anyone
@require_safe
def rules(request: Request) -> HttpResponse:
    return render(request, "poker/rules.html", {"ten_hands": TEN_HANDS})
