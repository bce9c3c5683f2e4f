"""Which of a stored file's lines to show."""

from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.paginator import Page, Paginator

from poker.models import NAMES_BY_SLUG, HandFile, HandListing, ProblemListing

ROWS_PER_PAGE = 50
INVALID, NOTICES, DIFFERING = "invalid", "notices", "differing"


class ListingForm(forms.Form):
    """Which lines to show, and in what order. A choice that makes no sense is left out."""

    order = forms.ChoiceField(
        choices=[("line", "By line"), ("strength", "Strongest first")], required=False
    )
    line = forms.IntegerField(min_value=1, max_value=2**32, required=False)

    def __init__(self, hand_file: HandFile, data: Any) -> None:
        super().__init__(data)
        self.hand_file = hand_file
        counts = [
            ("", "All hands", hand_file.hand_count),
            *((slug, name, hand_file.count_of(name)) for slug, name in NAMES_BY_SLUG.items()),
            (INVALID, "Invalid lines", hand_file.invalid_count),
            (NOTICES, "Notices", hand_file.notice_count),
        ]
        if hand_file.checked_count:
            counts.insert(1, (DIFFERING, "Not as expected", hand_file.differing_count))
        choices = [(value, f"{label} ({count:,})") for value, label, count in counts]
        self.fields["show"] = forms.ChoiceField(choices=choices, required=False)
        self.is_valid()

    @property
    def shown(self) -> str:
        """The filter, if any. A file without a hand has only its invalid lines to show."""
        return str(self.cleaned_data.get("show") or ("" if self.hand_file.hand_count else INVALID))

    @property
    def by_strength(self) -> bool:
        return self.cleaned_data.get("order") == "strength"

    @property
    def is_filtered(self) -> bool:
        return bool(self.shown or self.by_strength)

    @property
    def shows_problems(self) -> bool:
        return self.shown in (INVALID, NOTICES)

    @cached_property
    def page(self) -> Page[Any]:
        listing: Any = self._listing(self.shown)
        return Paginator(listing, ROWS_PER_PAGE).get_page(self.data.get("page"))

    def query(self, shown: str, page: int | None = None) -> str:
        """The query of a page with this filter, in the order that was chosen."""
        choices = {"show": shown, "order": self.by_strength and "strength", "page": page}
        query = urlencode({name: value for name, value in choices.items() if value})
        return f"?{query}" if query else ""

    @property
    def searched(self) -> str:
        """The filter that `Go to line` keeps to. Going to an invalid line must not narrow it."""
        return "" if self.shown == INVALID else self.shown

    def locate(self, line: int) -> tuple[int, str] | None:
        """The nearest line at or after this one that is searched, and its page's query."""
        nearest = []
        for shown in [self.searched] if self.searched else ["", INVALID]:
            if found := self._listing(shown).find(line):
                query = self.query(shown, page=found.row // ROWS_PER_PAGE + 1)
                nearest.append((found.line, f"{query}#line-{found.line}"))
        return min(nearest, default=None)

    def _listing(self, shown: str) -> HandListing | ProblemListing:
        if shown in (INVALID, NOTICES):
            return ProblemListing(self.hand_file, invalid=shown == INVALID)
        name = NAMES_BY_SLUG.get(shown)
        return HandListing(self.hand_file, name, self.by_strength, differing=shown == DIFFERING)
