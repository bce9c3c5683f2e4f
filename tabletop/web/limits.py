"""Limits on what one address may do in an hour, and on what the site stores."""

import ipaddress
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import Model, Sum
from django.http import HttpRequest

from tabletop.core.tokens import digest
from tabletop.models import Record, Usage, disk, record_models
from tabletop.models.locks import Lock

HOUR = 3600


class LimitReached(Exception):
    def __init__(self, message: str, status: int, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


def allow_new(request: HttpRequest, model: type[Model], *, count: int = 1) -> None:
    """Count new records, or raise ``LimitReached``."""
    limit = settings.NEW_RECORDS_PER_HOUR
    what = f"{limit:,} new {model._meta.verbose_name_plural}"
    _spend(request, model._meta.label_lower, count, limit, what)


@contextmanager
def storing(request: HttpRequest, model: type[Record], size: int) -> Iterator[None]:
    """Allow a new upload. Save its record, with its size, within the block.

    Other uploads wait for the block, so that two cannot both take the last of the room.
    """
    limit = settings.UPLOAD_BYTES_PER_HOUR
    with transaction.atomic():
        Lock.UPLOADS.take()
        allow_new(request, model)
        _spend(request, "upload", size, limit, f"{in_mib(limit)} of uploads")
        _refuse_past_stored_limit(size)
        disk.refuse_unless_there_is_room(size)
        yield


def allow_odds(request: HttpRequest) -> None:
    """Each server counts these in its own memory, since asking for odds stores nothing."""
    key = f"odds:{_address_of(request)}:{_this_hour()}"
    cache.add(key, 0, HOUR)
    if cache.incr(key) > settings.ODDS_PER_HOUR:
        raise _past_hourly_limit(f"{settings.ODDS_PER_HOUR:,} requests for odds")


def allow_sign_in(request: HttpRequest) -> None:
    limit = settings.SIGN_INS_PER_HOUR
    _spend(request, "sign-in", 1, limit, f"{limit:,} failed sign-ins")


def forgive_sign_in(request: HttpRequest) -> None:
    """Take back the count of an attempt that succeeded."""
    Usage.objects.give_back("sign-in", _address_of(request), _this_hour())


def _refuse_past_stored_limit(size: int) -> None:
    # The base manager also counts uploads that are still being stored.
    stored = sum(
        model._base_manager.filter(size__gt=0).aggregate(total=Sum("size", default=0))["total"]
        for model in record_models()
    )
    if stored + size > settings.MAX_STORED_BYTES:
        raise LimitReached(
            f"This site stores up to {in_mib(settings.MAX_STORED_BYTES)} of uploads, and is full. "
            "Delete files that you no longer need, or tell whoever runs it.",
            status=413,
        )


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


def _this_hour() -> int:
    return int(time.time() // HOUR)


def _spend(request: HttpRequest, kind: str, amount: int, limit: int, what: str) -> None:
    if not Usage.objects.spend(kind, _address_of(request), _this_hour(), amount, limit):
        raise _past_hourly_limit(what)


def _past_hourly_limit(what: str) -> LimitReached:
    wait = HOUR - int(time.time()) % HOUR
    return LimitReached(
        f"One address may make {what} in an hour. Try again in {math.ceil(wait / 60)} min.",
        status=429,
        retry_after=wait,
    )
