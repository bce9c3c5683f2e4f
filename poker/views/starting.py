"""The first page, which takes hands, and the rules."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from poker.forms.upload import UploadForm
from poker.models import HandFile
from poker.rules.samples import TEN_HANDS
from tabletop.core.refusals import Refusal
from tabletop.web.access import anyone
from tabletop.web.limits import allow_new
from tabletop.web.visitors import Request


@anyone
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: Request) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        source = form.source()
        allow_new(request, HandFile, source.size)
        hand_file = HandFile(
            name=source.name, kind=form.cleaned_data["kind"], owner=request.visitor
        )
        try:
            hand_file.store(source.stream)
        except Refusal as refusal:
            form.add_error(None, f"{source.name}: {refusal}")
        else:
            return redirect(hand_file)
    context = {"form": form, "ten_hands": TEN_HANDS}
    return render(request, "poker/index.html", context)


@anyone
@require_safe
def rules(request: Request) -> HttpResponse:
    return render(request, "poker/rules.html", {"ten_hands": TEN_HANDS})
