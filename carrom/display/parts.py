"""Parts of a game's page that its next updates will show again, and so are drawn only once."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe


def drawn(template: str, parts: Iterable[Hashable]) -> SafeString:
    return mark_safe("".join(_drawn(template, part) for part in parts))


@lru_cache(maxsize=8192)
def _drawn(template: str, part: Hashable) -> str:
    return render_to_string(f"carrom/parts/{template}.html", {template: part})
