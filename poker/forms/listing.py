"""Which of a stored file's lines to show."""

from functools import cached_property
from typing import Any

from django import forms
from django.core.paginator import Page, Paginator

from poker.models import NAMES_BY_SLUG, HandFile, HandListing, ProblemListing
from poker.rules import Problem

ROWS_PER_PAGE = 50
INVALID_PREVIEW, NOTICES_PREVIEW = 10, 3
INVALID, NOTICES = "invalid", "notices"


class ListingForm(forms.Form):
    """Which lines to show, and in what order. A choice that makes no sense is left out."""

    order = forms.ChoiceField(
        choices=[("line", "By line"), ("strength", "Strongest first")], required=False
    )

    def __init__(self, hand_file: HandFile, data: Any) -> None:
        super().__init__(data)
        self.hand_file = hand_file
        counts = [
            ("", "All hands", hand_file.hand_count),
            *((slug, name, hand_file.count_of(name)) for slug, name in NAMES_BY_SLUG.items()),
            (INVALID, "Invalid lines", hand_file.invalid_count),
            (NOTICES, "Notices", hand_file.notice_count),
        ]
        choices = [(value, f"{label} ({count:,})") for value, label, count in counts]
        self.fields["show"] = forms.ChoiceField(choices=choices, required=False)
        self.is_valid()

    @property
    def shown(self) -> str:
        return str(self.cleaned_data.get("show", ""))

    @property
    def shows_problems(self) -> bool:
        return self.shown in (INVALID, NOTICES)

    @cached_property
    def first_invalid(self) -> list[Problem]:
        """The few that head the first page of all hands."""
        return ProblemListing(self.hand_file)[:INVALID_PREVIEW] if self._is_at_the_start else []

    @cached_property
    def first_notices(self) -> list[Problem]:
        notices = ProblemListing(self.hand_file, invalid=False)
        return notices[:NOTICES_PREVIEW] if self._is_at_the_start else []

    @property
    def _is_at_the_start(self) -> bool:
        return self.page.number == 1 and not self.shown

    @cached_property
    def page(self) -> Page[Any]:
        listing: Any
        if self.shows_problems:
            listing = ProblemListing(self.hand_file, invalid=self.shown == INVALID)
        else:
            by_strength = self.cleaned_data.get("order") == "strength"
            listing = HandListing(self.hand_file, NAMES_BY_SLUG.get(self.shown), by_strength)
        return Paginator(listing, ROWS_PER_PAGE).get_page(self.data.get("page"))


class JumpForm(forms.Form):
    line = forms.IntegerField(label="Line", min_value=1, max_value=2**32)

    def destination(self, hand_file: HandFile) -> tuple[int, str] | None:
        """The nearest listed line at or after the one asked for, and the query that shows it."""
        listings: dict[str, HandListing | ProblemListing] = {
            "": HandListing(hand_file),
            f"show={INVALID}&": ProblemListing(hand_file),
        }
        nearest = []
        for query, listing in listings.items():
            if found := listing.find(self.cleaned_data["line"]):
                index, line = found
                nearest.append((line, f"?{query}page={index // ROWS_PER_PAGE + 1}#line-{line}"))
        return min(nearest, default=None)
