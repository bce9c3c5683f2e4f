"""The upload form, and the choices of what a result page shows."""

import io
from dataclasses import dataclass
from functools import cached_property
from typing import Any, BinaryIO, Self

from django import forms
from django.conf import settings
from django.core.paginator import Page, Paginator

from poker.models import HandFile, HandListing, ProblemListing
from poker.rules import HandName, Kind, Problem
from poker.rules.chance import random_lines
from poker.rules.samples import SAMPLES
from tabletop.web.forms import LineField
from tabletop.web.limits import in_mib

ROWS_A_PAGE = 50
FIRST_INVALID, FIRST_NOTICES = 10, 3
RANDOM_SIZES = (100, 10_000, 1_000_000)
INVALID, NOTICES = "invalid", "notices"
NAMES_BY_SLUG = {name.lower().replace(" ", "-"): name for name in reversed(HandName)}


@dataclass(frozen=True)
class Source:
    name: str
    stream: BinaryIO
    size: int

    @classmethod
    def of(cls, name: str, contents: bytes) -> Self:
        return cls(name, io.BytesIO(contents), len(contents))


class UploadForm(forms.Form):
    """A file, pasted hands, or a sample, which is chosen by the button that was pressed."""

    file = forms.FileField(
        label="Hand file",
        required=False,
        error_messages={"empty": "That file is empty. Choose one with a hand on each line."},
    )
    text = forms.CharField(
        label="Or paste hands",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 5,
                "placeholder": "3H JS 3C 7C 5D\n10♠ J♠ Q♠ K♠ A♠",
                "spellcheck": "false",
                "autocapitalize": "off",
                "autocorrect": "off",
            }
        ),
    )
    kind = forms.ChoiceField(
        label="Each line holds",
        choices=[(kind.value, kind.label) for kind in Kind],
        initial=Kind.FIVE.value,
        required=False,
        widget=forms.RadioSelect,
        help_text="Best five takes 5 to 7 cards. A showdown compares 2 to 10 hands.",
    )
    sample = forms.ChoiceField(choices=[("example", ""), ("random", "")], required=False)
    count = forms.TypedChoiceField(
        label="Lines in the random file",
        choices=[(size, f"{size:,} lines") for size in RANDOM_SIZES],
        coerce=int,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        file, limit = self.fields["file"], settings.MAX_UPLOAD_BYTES
        self.too_large = f"That file is too large. An upload may be up to {in_mib(limit)}."
        file.help_text = f"Text or CSV, up to {in_mib(limit)}."
        file.widget.attrs |= {"data-limit": limit, "data-too-large": self.too_large}

    def clean_kind(self) -> Kind:
        return Kind(self.cleaned_data["kind"] or Kind.FIVE)

    def clean(self) -> None:
        if self.errors or self.cleaned_data["sample"]:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"].strip()
        if file and text:
            raise forms.ValidationError("Choose a file or paste hands, but not both at once.")
        if not (file or text):
            raise forms.ValidationError("Choose a file or paste some hands, or try the example.")
        if file and file.size > settings.MAX_UPLOAD_BYTES:
            self.add_error("file", self.too_large)

    def source(self) -> Source:
        values = self.cleaned_data
        if values["sample"] == "example":
            return Source.of("Example hands", SAMPLES[values["kind"]])
        if values["sample"] == "random":
            lines = random_lines(values["count"] or RANDOM_SIZES[0], values["kind"])
            return Source.of("Random hands", b"".join(lines))
        if file := values["file"]:
            return Source(LineField().to_python(file.name) or "Hands", file.file, file.size)
        return Source.of("Pasted hands", values["text"].encode(errors="replace"))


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
        return ProblemListing(self.hand_file)[:FIRST_INVALID] if self._is_at_the_start else []

    @cached_property
    def first_notices(self) -> list[Problem]:
        notices = ProblemListing(self.hand_file, invalid=False)
        return notices[:FIRST_NOTICES] if self._is_at_the_start else []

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
        return Paginator(listing, ROWS_A_PAGE).get_page(self.data.get("page"))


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
                place, line = found
                nearest.append((line, f"?{query}page={place // ROWS_A_PAGE + 1}#line-{line}"))
        return min(nearest, default=None)
