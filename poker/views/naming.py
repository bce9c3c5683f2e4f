"""Every way to have hands named: from the first page, from an edited text, or as another kind."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from poker.display.draft import draft_of
from poker.forms.upload import KindForm, UploadForm
from poker.models import HandFile
from poker.models.contents import Contents, OriginalOf, is_quick, store_contents
from poker.rules import Kind
from poker.rules.samples import TEN_HANDS
from tabletop.core import work
from tabletop.core.refusals import Refusal
from tabletop.models import LINK_HOLDER
from tabletop.web import limits
from tabletop.web.access import action, anyone, page
from tabletop.web.forms import checked
from tabletop.web.heavy import long_work, run_job
from tabletop.web.visitors import Request


@anyone
@long_work
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: Request) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    limit = None
    if form.is_valid():
        name, contents = form.name_and_contents()
        try:
            return redirect(_store(request, name, form.cleaned_data["kind"], contents))
        except Refusal as refusal:
            form.add_error(None, f"{name}: {refusal}")
        except limits.LimitReached as reached:
            # The site's own error page would lose what was pasted.
            form.add_error(None, str(limit := reached))
    context = {"form": form, "ten_hands": TEN_HANDS}
    response = render(request, "poker/index.html", context, status=limit.status if limit else 200)
    if limit and limit.retry_after:
        response["Retry-After"] = limit.retry_after
    return response


@long_work
@page(HandFile)
def edit(request: Request, hand_file: HandFile) -> HttpResponse:
    try:
        draft = work.run(draft_of, hand_file) if hand_file.is_workbook else draft_of(hand_file)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(hand_file)
    form = UploadForm(initial={"text": draft.text, "text_name": draft.name, "kind": hand_file.kind})
    return render(request, "poker/edit.html", {"file": hand_file, "draft": draft, "form": form})


@long_work
@action(HandFile, LINK_HOLDER)
def name_again(request: Request, hand_file: HandFile) -> str:
    kind = checked(KindForm(request.POST))["kind"]
    original = OriginalOf(hand_file.pk, hand_file.size)
    return _store(request, hand_file.name, kind, original).get_absolute_url()


def _store(request: Request, name: str, kind: Kind, contents: Contents) -> HandFile:
    hand_file = HandFile(name=name, kind=kind, owner=request.visitor, size=contents.size)
    HandFile.sweep(timezone.now())  # First, or what a killed server left could fill the site.
    with limits.storing(request, HandFile, hand_file.size):
        hand_file.save()
    # A worker that is killed cannot clear up after itself.
    with hand_file.discarded_on_failure():
        if is_quick(contents):
            store_contents(lambda _: None, hand_file, contents)
        else:
            run_job(request, f"Naming {name}", store_contents, hand_file, contents)
    return hand_file
