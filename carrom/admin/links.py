"""Links from one page of the admin to others."""

from collections.abc import Iterable
from typing import Any

from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString


def links(targets: Iterable[tuple[str, str]]) -> SafeString:
    """From addresses and their labels."""
    return format_html_join(" · ", '<a href="{}">{}</a>', targets)


def links_to_lists(*models: str, **filters: Any) -> SafeString:
    return links(
        (reverse(f"admin:carrom_{model}_changelist", query=filters), f"{model.capitalize()}s")
        for model in models
    )
