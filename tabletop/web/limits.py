"""Limits on what one address may do in an hour, and on what the site stores."""

import ipaddress
import math
import time

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.http import HttpRequest

from tabletop.core.tokens import digest
from tabletop.models import Record, Usage, record_models

HOUR = 3600


class LimitReached(Exception):
    def __init__(self, message: str, status: int, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


def allow_new(request: HttpRequest, model: type[Record], size: int = 0) -> None:
    """Count a new record, and the bytes uploaded for it, or raise ``LimitReached``."""
    if size and stored_bytes() + size > settings.MAX_STORED_BYTES:
        raise LimitReached(
            f"This site stores up to {in_mib(settings.MAX_STORED_BYTES)} of uploads, and is full. "
            "Delete files that you no longer need, or tell whoever runs it.",
            status=413,
        )
    most = settings.NEW_RECORDS_PER_HOUR
    what = f"{most:,} new {model._meta.verbose_name_plural}"
    with transaction.atomic():
        _spend(request, model._meta.label_lower, 1, most, what)
        if size:
            most = settings.UPLOAD_BYTES_PER_HOUR
            _spend(request, "upload", size, most, f"{in_mib(most)} of uploads")


def allow_sign_in(request: HttpRequest) -> None:
    most = settings.SIGN_INS_PER_HOUR
    _spend(request, "sign-in", 1, most, f"{most:,} failed sign-ins")


def forgive_sign_in(request: HttpRequest) -> None:
    """Take back the count of an attempt that succeeded."""
    Usage.objects.give_back("sign-in", _address_of(request), int(time.time() // HOUR))


def stored_bytes() -> int:
    totals = (
        model._default_manager.filter(size__gt=0).aggregate(total=Sum("size", default=0))
        for model in record_models()
    )
    return sum(int(total["total"]) for total in totals)


def in_mib(size: int) -> str:
    return f"{size / 2**20:,.0f} MiB"


def network_of(address: str) -> str:
    """What counts as one address. One IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def _address_of(request: HttpRequest) -> str:
    return digest(network_of(request.META.get("REMOTE_ADDR", "")))


def _spend(request: HttpRequest, kind: str, amount: int, most: int, what: str) -> None:
    hour, elapsed = divmod(int(time.time()), HOUR)
    if not Usage.objects.spend(kind, _address_of(request), hour, amount, most):
        wait = HOUR - elapsed
        raise LimitReached(
            f"One address may make {what} in an hour. Try again in {math.ceil(wait / 60)} min.",
            status=429,
            retry_after=wait,
        )
