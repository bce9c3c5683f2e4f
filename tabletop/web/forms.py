"""Form parts that the games share."""

from typing import Any

from django import forms

from tabletop.core.names import NAME_LENGTH, one_line
from tabletop.core.refusals import Refusal


class LineField(forms.CharField):
    """One line of a person's own words, without characters that reorder or hide text."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class NameField(LineField):
    def __init__(self, label: str = "Your name", autocomplete: str = "nickname") -> None:
        attrs = {"autocomplete": autocomplete, "placeholder": "Optional"}
        super().__init__(
            label=label, required=False, max_length=NAME_LENGTH, widget=forms.TextInput(attrs)
        )


class JoinForm(forms.Form):
    name = NameField()


class VersionForm(forms.Form):
    """Carries the version that the page showed."""

    version = forms.IntegerField(min_value=0)


def checked(form: forms.BaseForm) -> dict[str, Any]:
    """The form's values, or a refusal that names what is wrong with them."""
    if form.is_valid():
        return form.cleaned_data
    problems = [
        f"{form[name].label}: {error}" if name in form.fields else str(error)
        for name, errors in form.errors.items()
        for error in errors
    ]
    raise Refusal(" ".join(problems))
