from codecs import BOM_UTF8
from itertools import chain
from pathlib import PurePath

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from poker.chart import chart_of
from poker.forms import JumpForm, ListingForm, UploadForm
from poker.models import HandFile, HandListing, ProblemListing
from poker.rules import Kind, formats
from poker.rules.formats import Format
from poker.rules.samples import TEN_HANDS
from tabletop.core.refusals import Refusal
from tabletop.models import Who
from tabletop.web.access import action, anyone, page
from tabletop.web.downloads import download
from tabletop.web.limits import allow_new
from tabletop.web.visitors import Request

SUFFIXES = {Format.TEXT: "txt", Format.CSV: "csv", Format.JSON: "json"}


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


@page(HandFile)
def result(request: Request, hand_file: HandFile) -> HttpResponse:
    form = ListingForm(hand_file, request.GET)
    context = {
        "file": hand_file,
        "form": form,
        "page": form.page,
        "chart": chart_of(hand_file),
        "is_owner": hand_file.admits(Who.OWNER, request.visitor),
    }
    return render(request, "poker/result.html", context)


@page(HandFile)
def jump(request: Request, hand_file: HandFile) -> HttpResponse:
    form = JumpForm(request.GET)
    if not form.is_valid():
        messages.error(request, "Give a line's number, such as 12.")
        return redirect(hand_file)
    asked = form.cleaned_data["line"]
    if (destination := form.destination(hand_file)) is None:
        messages.error(request, f"The file has no hand at or after line {asked:,}.")
        return redirect(hand_file)
    line, query = destination
    if line != asked:
        messages.info(request, f"Line {asked:,} holds no hand. The next is on line {line:,}.")
    return redirect(hand_file.get_absolute_url() + query)


@page(HandFile)
def download_hands(request: Request, hand_file: HandFile, format: Format) -> HttpResponseBase:
    pieces = formats.write(HandListing(hand_file).batches(), Kind(hand_file.kind), format)
    return download(pieces, _filename(hand_file, f"named.{SUFFIXES[format]}"))


@page(HandFile)
def download_invalid(request: Request, hand_file: HandFile) -> HttpResponseBase:
    pieces = formats.write_problems(ProblemListing(hand_file).batches())
    # Without the mark, Excel would garble the very characters that made a line invalid.
    return download(chain([BOM_UTF8], pieces), _filename(hand_file, "invalid.csv"))


@page(HandFile)
def download_original(request: Request, hand_file: HandFile) -> HttpResponseBase:
    # Always as text: a spreadsheet would run any formulas in a stranger's CSV.
    return download(hand_file.original(), _filename(hand_file, "original.txt"))


@action(HandFile, Who.OWNER)
def delete(request: Request, hand_file: HandFile) -> str:
    hand_file.discard()
    messages.success(request, f"{hand_file} has been deleted.")
    return reverse("poker:index")


def _filename(hand_file: HandFile, ending: str) -> str:
    return f"{PurePath(hand_file.name).stem[:100]}-{ending}"
