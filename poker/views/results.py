"""A stored file's page, and what its owner can do from it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from poker.display.chart import chart_of
from poker.display.result import Result
from poker.forms.listing import ListingForm
from poker.forms.upload import RenameForm
from poker.models import HandFile
from tabletop.models import OWNER
from tabletop.web.access import action, page
from tabletop.web.forms import checked
from tabletop.web.visitors import Request


@page(HandFile)
def result(request: Request, hand_file: HandFile) -> HttpResponse:
    form = ListingForm(hand_file, request.GET)
    context = {
        "file": hand_file,
        "form": form,
        "page": form.page,
        "result": Result(hand_file, form.page, form.is_filtered),
        "chart": chart_of(hand_file),
        "rename_form": RenameForm(initial={"name": hand_file.name}),
        "is_owner": hand_file.admits(OWNER, request.visitor),
    }
    return render(request, "poker/result.html", context)


@page(HandFile)
def jump(request: Request, hand_file: HandFile) -> HttpResponse:
    form = ListingForm(hand_file, request.GET)
    query = form.query(form.shown)
    if (asked := form.cleaned_data.get("line")) is None:
        messages.error(request, "Give a line's number, such as 12.")
    elif (nearest := form.locate(asked)) is None:
        nothing = "None of these is" if form.searched else "The file has no hand"
        messages.error(request, f"{nothing} at or after line {asked:,}.")
    else:
        line, query = nearest
        if line != asked:
            why = "is not one of these" if form.searched else "holds no hand"
            messages.info(request, f"Line {asked:,} {why}. The next is on line {line:,}.")
    return redirect(hand_file.get_absolute_url() + query)


@action(HandFile, OWNER)
def rename(request: Request, hand_file: HandFile) -> None:
    hand_file.rename(checked(RenameForm(request.POST))["name"])


@action(HandFile, OWNER)
def delete(request: Request, hand_file: HandFile) -> str:
    hand_file.discard()
    messages.success(request, f"{hand_file} has been deleted.")
    return reverse("poker:index")
