"""The form that brings hands: a file, pasted text or a sample."""

import io
from dataclasses import dataclass
from typing import Any, BinaryIO, Self

from django import forms
from django.conf import settings

from poker.rules import Kind
from poker.rules.chance import random_lines
from poker.rules.samples import SAMPLES
from tabletop.web.forms import LineField
from tabletop.web.limits import in_mib

RANDOM_SIZES = (100, 10_000, 1_000_000)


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
        choices=[(kind.value, kind.label) for kind in Kind if not kind.variant.has_board],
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
