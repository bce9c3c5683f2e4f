"""The forms that bring hands, and that change a stored file's name or kind."""

from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.utils.text import Truncator

from poker.models.contents import Contents, InMemory, OnDisk, RandomLines
from poker.models.files import KIND_CHOICES, MAX_NAME_LENGTH
from poker.rules import Kind
from poker.rules.samples import SAMPLES
from tabletop.core.escaping import TERMINAL_COLOUR
from tabletop.core.names import one_line
from tabletop.web.forms import LineField
from tabletop.web.limits import in_mib

RANDOM_SIZES = (100, 10_000, 1_000_000)
QUOTED_IN_A_NAME = 32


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
                "wrap": "off",
            }
        ),
    )
    text_name = LineField(required=False, widget=forms.HiddenInput)
    kind = forms.ChoiceField(
        label="Each line holds",
        choices=KIND_CHOICES,
        initial=Kind.FIVE.value,
        required=False,
        widget=forms.RadioSelect,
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
        file.help_text = f"Text, CSV, Excel, JSON or a hand history, up to {in_mib(limit)}."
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

    def name_and_contents(self) -> tuple[str, Contents]:
        values = self.cleaned_data
        if values["sample"] == "example":
            return "Example hands", InMemory(SAMPLES[values["kind"]])
        if values["sample"] == "random":
            return "Random hands", RandomLines(values["kind"], values["count"] or RANDOM_SIZES[0])
        if file := values["file"]:
            name = LineField().to_python(file.name) or "Hands"
            if isinstance(file, TemporaryUploadedFile):
                return name, OnDisk(Path(file.temporary_file_path()))
            return name, InMemory(file.read())
        name = values["text_name"][:MAX_NAME_LENGTH] or _name_of_paste(values["text"])
        return name, InMemory(values["text"].encode(errors="replace"))


def _name_of_paste(text: str) -> str:
    opening = one_line(TERMINAL_COLOUR.sub("", text.lstrip()[:MAX_NAME_LENGTH]))
    lines = text.strip().count("\n") + 1
    length = f", {lines:,} lines" if lines > 1 else ""
    return f"Pasted hands ({Truncator(opening).chars(QUOTED_IN_A_NAME)}{length})"


class KindForm(forms.Form):
    kind = forms.TypedChoiceField(label="Kind", choices=KIND_CHOICES, coerce=Kind)


class RenameForm(forms.Form):
    name = LineField(label="Name", max_length=MAX_NAME_LENGTH)
