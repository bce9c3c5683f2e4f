"""Template tags that the games share."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import segno
from django import template
from django.apps import AppConfig, apps
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tabletop.apps import game_apps, record_lists
from tabletop.core.cards import JOKER, Card, Face
from tabletop.models import Record
from tabletop.web import addresses, lists
from tabletop.web.presses import press_fields

register = template.Library()
register.simple_tag(game_apps)


class Link(NamedTuple):
    text: str
    url: str
    is_game: bool = False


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
def route(record: Record, name: str, *arguments: object) -> str:
    """The address of one of a record's named routes."""
    return record.url(name, *arguments)


@register.simple_tag
def post_to(record: Record, name: str, *arguments: object) -> SafeString:
    """The attributes of a form that posts to one of a record's actions without a reload."""
    return format_html('method="post" action="{}" data-live', record.url(name, *arguments))


@register.simple_tag(takes_context=True)
def press(context: Any, version: int | None = None) -> SafeString:
    """In every form that posts: the CSRF token, and the token by which a repeat is known.

    With ``version``, also what a ``VersionForm`` reads.
    """
    fields = press_fields(context.request)
    if version is None:
        return fields
    return format_html('{}<input type="hidden" name="version" value="{}">', fields, version)


@register.inclusion_tag("tabletop/share.html", takes_context=True)
def share(context: template.Context, path: str, label: str) -> dict[str, Any]:
    """A link with a copy button and a QR code."""
    url = addresses.shareable_url(path, context["request"])
    reachable = addresses.reaches_other_devices(url)
    return {"url": url, "label": label, "qr_code": _qr_code(url), "reachable": reachable}


@register.inclusion_tag("tabletop/latest_records.html", takes_context=True)
def latest_records(context: template.Context, noun: str) -> dict[str, Any]:
    """This browser's latest files, tables, games or clubs."""
    [listing] = [listing for listing in record_lists() if listing.noun == noun]
    return {"latest": lists.latest(listing, context["request"].visitor)}


@register.simple_tag(takes_context=True)
def current_app(context: template.Context) -> AppConfig:
    return apps.get_app_config(context["request"].resolver_match.app_name)


@register.inclusion_tag("tabletop/navigation.html", takes_context=True)
def navigation(context: template.Context) -> dict[str, Any]:
    """The header's links. An error page is drawn with no request."""
    path = context["request"].path if "request" in context else ""
    links = []
    for app in game_apps():
        links.append(Link(str(app.verbose_name), reverse(f"{app.label}:index"), is_game=True))
        links += [Link(text, reverse(route)) for text, route in app.more_pages.items()]
    # A game's further pages come after it, so the last match is the closest.
    current = next((link for link in reversed(links) if path.startswith(link.url)), None)
    return {"links": links, "current": current}


@lru_cache(maxsize=256)
def _qr_code(url: str) -> SafeString:
    # Trying all eight masks takes several times as long as the rest of the page.
    code = segno.make_qr(url, mask=2)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
