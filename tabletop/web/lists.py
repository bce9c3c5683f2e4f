"""A browser's own records, as the home page and each game's first page list them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from tabletop.apps import RecordList, record_lists
from tabletop.core.tokens import Visitor
from tabletop.models import Record

RECORDS_PER_PAGE = 50
MAX_LATEST = 5
MAX_UNDER_WAY = 6
ABANDONED_AFTER = timedelta(days=7)


@dataclass(frozen=True)
class Latest:
    """The head of one list."""

    listing: RecordList
    records: list[Record]
    has_more: bool


@dataclass(frozen=True)
class UnderWay:
    listing: RecordList
    record: Record
    is_own_turn: bool


def page_of(listed: QuerySet[Any, Any], request: HttpRequest) -> "Page[Any]":
    return Paginator(listed, RECORDS_PER_PAGE).get_page(request.GET.get("page"))


def latest(listing: RecordList, visitor: Visitor, leave_out: Collection[str] = ()) -> Latest:
    """``leave_out`` is the links of records that the page shows elsewhere."""
    listed = listing.model.objects.listed_for(visitor).exclude(link__in=leave_out)
    records = list(listed[: MAX_LATEST + 1])
    return Latest(listing, records[:MAX_LATEST], has_more=len(records) > MAX_LATEST)


def under_way(visitor: Visitor, now: datetime) -> list[UnderWay]:
    """What this browser was in the middle of: where it is to play, and then the most recent."""
    found = []
    for listing in record_lists():
        in_play = listing.model.objects.listed_for(visitor).under_way()
        recent = in_play.filter(updated_at__gte=now - ABANDONED_AFTER)[:MAX_UNDER_WAY]
        found += [UnderWay(listing, record, record.awaits(visitor)) for record in recent]
    found.sort(key=lambda each: (each.is_own_turn, each.record.updated_at), reverse=True)
    return found[:MAX_UNDER_WAY]
