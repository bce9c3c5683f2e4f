"""Template tags that the games share."""

from functools import cache, lru_cache
from typing import Any

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tabletop.apps import game_apps
from tabletop.core.cards import JOKER, Card, Face
from tabletop.models import Record, Room
from tabletop.web import addresses

register = template.Library()
register.simple_tag(game_apps)

LATEST_RECORDS = 5


@register.simple_tag
@cache
def card(face: Face | str, style: str = "") -> SafeString:
    """A face-up card, which cards.css draws. ``style`` is more class names."""
    if isinstance(face, str):
        face = JOKER if face == str(JOKER) else Card.parse(face)
    return format_html(
        '<span class="{}" data-card="{}" role="img" aria-label="{}"></span>',
        f"card {style}".strip(),
        face,
        face.name,
    )


@register.simple_tag
def card_backs(count: int) -> SafeString:
    """Face-down cards. They are only a picture, so give the count in words beside them."""
    return mark_safe('<span class="card back"></span>' * count)


@register.simple_tag
def post_to(record: Record | str, route: str) -> SafeString:
    """The attributes of a form that posts to one of a record's actions without a reload."""
    url = record if isinstance(record, str) else record.get_absolute_url()
    return format_html('method="post" action="{0}{1}/" data-live', url, route)


@register.inclusion_tag("tabletop/share.html", takes_context=True)
def share(context: template.Context, path: str, label: str) -> dict[str, Any]:
    """A link with a copy button and a QR code."""
    url = addresses.shareable_url(path, context["request"])
    reachable = addresses.reaches_other_devices(url)
    return {"url": url, "label": label, "qr_code": _qr_code(url), "reachable": reachable}


@register.inclusion_tag("tabletop/latest_records.html", takes_context=True)
def latest_records(context: template.Context, label: str, heading: str) -> dict[str, Any]:
    """This browser's latest files, tables or games."""
    [app] = [app for app in game_apps() if app.label == label]
    listed = app.record_model.objects.listed_for(context["request"].visitor)
    records = list(listed[: LATEST_RECORDS + 1])
    has_more = len(records) > LATEST_RECORDS
    return {
        "app": app,
        "heading": heading,
        "records": records[:LATEST_RECORDS],
        "has_more": has_more,
    }


@register.filter
def is_room(record: Record) -> bool:
    return isinstance(record, Room)


@lru_cache(maxsize=256)
def _qr_code(url: str) -> SafeString:
    # Trying all eight masks takes several times as long as the rest of the page.
    code = segno.make_qr(url, mask=2)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
