from typing import Any

from django import forms

from carrom.models import Club, Player
from carrom.models.clubs import CLUB_NAME_LENGTH, MAX_MEMBERS
from carrom.rules.names import is_heading, read_column, without_list_marks
from tabletop.core.names import NAME_LENGTH
from tabletop.core.refusals import Refusal
from tabletop.web.forms import LineField

MAX_LIST_LENGTH = MAX_MEMBERS * 100


class PlayersForm(forms.Form):
    players = forms.CharField(
        help_text="One name a line. A spreadsheet’s column can be pasted.",
        max_length=MAX_LIST_LENGTH,
        strip=False,  # So that a message can name the right line.
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "words"}),
        error_messages={"required": "Give the players’ names, one a line."},
    )
    heading = ""
    """The first line, if it was a column's heading and so was left out."""

    def clean_players(self) -> list[str]:
        try:
            column = read_column(self.cleaned_data["players"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        names = []
        for line, cell in column:
            name = LineField(required=False).clean(cell)
            if len(name) > NAME_LENGTH:
                raise forms.ValidationError(
                    f"Line {line} is too long: a name may have up to {NAME_LENGTH} characters. "
                    "Give one name a line."
                )
            if name:
                names.append(name)
        if names and is_heading(names[0]):
            self.heading = names.pop(0)
        if not names:
            raise forms.ValidationError(self.fields["players"].error_messages["required"])
        return without_list_marks(names)


class ClubNameForm(forms.Form):
    name = LineField(
        label="Club name",
        required=False,
        max_length=CLUB_NAME_LENGTH,
        widget=forms.TextInput({"placeholder": "Optional", "autocomplete": "off"}),
    )


class NewClubForm(PlayersForm, ClubNameForm):
    pass


class PlayerNameForm(forms.Form):
    name = LineField(
        max_length=NAME_LENGTH, error_messages={"required": "Give a name that can be seen."}
    )


class RetireForm(forms.Form):
    retired = forms.BooleanField(required=False)


class ChoosePlayerForm(forms.Form):
    player = forms.ModelChoiceField(
        Player.objects.none(), error_messages={"invalid_choice": "They are not in this club."}
    )

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        player: Any = self.fields["player"]
        player.queryset = club.players.all()
