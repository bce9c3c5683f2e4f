"""``Use on another device``: the private links that make another browser the same person."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from tabletop.core.refusals import Refusal
from tabletop.models import Device, DeviceLink
from tabletop.models.devices import NO_SUCH_LINK, DeviceLinkQuerySet
from tabletop.web.access import anyone
from tabletop.web.errors import error_page
from tabletop.web.limits import allow_new
from tabletop.web.visitors import Request


@anyone
@require_safe
def overview(request: Request) -> HttpResponse:
    context = {
        "link": _own_links(request).filter(is_for_recovery=False).first(),
        "has_recovery_link": _own_links(request).filter(is_for_recovery=True).exists(),
        "others": Device.objects.others_of(request.visitor, request.browser),
    }
    return render(request, "tabletop/devices.html", context)


@anyone
@require_POST
def make_link(request: Request) -> HttpResponse:
    allow_new(request, DeviceLink)
    DeviceLink.objects.make_one_time(request.browser, timezone.now())
    return redirect("devices")


@anyone
def recovery(request: Request) -> HttpResponse:
    if request.method == "POST":
        allow_new(request, DeviceLink)
        DeviceLink.objects.make_for_recovery(request.browser)
        return redirect("recovery-link")
    if link := _own_links(request).filter(is_for_recovery=True).first():
        return render(request, "tabletop/recovery_link.html", {"link": link})
    return redirect("devices")


@anyone
@require_POST
def withdraw_link(request: Request) -> HttpResponse:
    _own_links(request).filter(is_for_recovery="recovery" in request.POST).delete()
    messages.success(request, "The link no longer works.")
    return redirect("devices")


@anyone
@require_POST
def sign_out_others(request: Request) -> HttpResponse:
    allow_new(request, Device)
    Device.objects.sign_out_others(request.browser)
    messages.success(request, "The other devices are signed out, and your links no longer work.")
    return redirect("devices")


@anyone
def join(request: Request, key: str) -> HttpResponse:
    if (link := DeviceLink.objects.usable(timezone.now()).filter(key=key).first()) is None:
        return error_page(request, 403, NO_SUCH_LINK, title="This link no longer works")
    context: dict[str, object] = {
        "is_joined": link.visitor == request.visitor,
        "has_recovery_link": _own_links(request).filter(is_for_recovery=True).exists(),
    }
    if request.method == "POST":
        allow_new(request, Device)
        try:
            Device.objects.join(request.browser, key, timezone.now())
        except Refusal as refusal:
            context["refusal"] = refusal
        else:
            messages.success(request, "Your files, seats and clubs are now on both devices.")
            return redirect("home")
    return render(request, "tabletop/device_offer.html", context)


def _own_links(request: Request) -> DeviceLinkQuerySet:
    return DeviceLink.objects.usable(timezone.now()).filter(visitor=request.visitor)
