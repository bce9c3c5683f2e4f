"""A stored file's page, and what can be done from it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from poker.display.chart import chart_rows
from poker.forms.listing import JumpForm, ListingForm
from poker.models import HandFile
from tabletop.models import Who
from tabletop.web.access import action, page
from tabletop.web.visitors import Request


@page(HandFile)
def result(request: Request, hand_file: HandFile) -> HttpResponse:
    form = ListingForm(hand_file, request.GET)
    context = {
        "file": hand_file,
        "form": form,
        "page": form.page,
        "chart": chart_rows(hand_file),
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


@action(HandFile, Who.OWNER)
def delete(request: Request, hand_file: HandFile) -> str:
    hand_file.discard()
    messages.success(request, f"{hand_file} has been deleted.")
    return reverse("poker:index")
