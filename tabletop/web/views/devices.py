"""``Use on another device``: the private link that makes another browser the same person."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from tabletop.core.refusals import Refusal
from tabletop.models import Device, DeviceLink
from tabletop.models.devices import WITHDRAWN
from tabletop.web.access import anyone
from tabletop.web.limits import allow_new
from tabletop.web.visitors import Request


@anyone
@require_safe
def overview(request: Request) -> HttpResponse:
    others = Device.objects.filter(visitor=request.visitor).exclude(browser=request.browser)
    link = DeviceLink.objects.filter(visitor=request.visitor).first()
    return render(request, "tabletop/devices.html", {"link": link, "others": others.count()})


@anyone
@require_POST
def make_link(request: Request) -> HttpResponse:
    allow_new(request, DeviceLink)
    DeviceLink.objects.make_for(request.browser)
    return redirect("devices")


@anyone
@require_POST
def withdraw_link(request: Request) -> HttpResponse:
    DeviceLink.objects.filter(visitor=request.visitor).delete()
    messages.success(request, "The link no longer works.")
    return redirect("devices")


@anyone
@require_POST
def sign_out_others(request: Request) -> HttpResponse:
    allow_new(request, Device)
    Device.objects.sign_out_others(request.browser)
    messages.success(request, "The other devices are signed out, and the link no longer works.")
    return redirect("devices")


@anyone
def join(request: Request, key: str) -> HttpResponse:
    if (link := DeviceLink.objects.filter(key=key).first()) is None:
        raise PermissionDenied(WITHDRAWN)
    context: dict[str, object] = {"is_joined": link.visitor == request.visitor}
    if request.method == "POST":
        allow_new(request, Device)
        try:
            Device.objects.join(request.browser, key)
        except Refusal as refusal:
            context["refusal"] = refusal
        else:
            messages.success(request, "Your files, seats and clubs are now on both devices.")
            return redirect("home")
    return render(request, "tabletop/device_offer.html", context)
