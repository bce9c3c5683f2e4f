"""What is chosen for an evening, and what is entered during one."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms.models import model_to_dict
from django.template.defaultfilters import pluralize
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from carrom.forms.games import SetupForm, radios
from carrom.models import Evening, FormatName, Game
from carrom.models.evenings import MAX_BOARDS
from carrom.rules.formats.swiss import MAX_ROUNDS, default_rounds
from carrom.rules.schedule import Pair
from carrom.rules.scoring import PLAYERS
from tabletop.core.names import isolated

MAX_SCORE = 999
REMEMBERED = [
    *("format_name", "boards", "variant", "max_boards"),
    *("black", "red", "house_rule"),
]


class WholeNumberField(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        if "_" in str(value):  # Python would read 1_0 as 10.
            raise forms.ValidationError(self.error_messages["invalid"])
        return super().to_python(value)


def rounds_field() -> forms.IntegerField:
    box = forms.NumberInput({"placeholder": "Enough to find a winner"})
    return WholeNumberField(
        label="Number of rounds", required=False, min_value=1, max_value=MAX_ROUNDS, widget=box
    )


def forecasts(players: int, rounds: int | None) -> dict[str, str]:
    """By the name of each format, what an evening of it would come to."""
    words = {}
    for name in FormatName:
        format = name.as_format(players, rounds)
        if format.min_players <= players <= format.max_players:
            games, last = format.forecast(players)
            words[name.value] = f"{games} game{pluralize(games)} in {last} round{pluralize(last)}"
        else:
            words[name.value] = f"For {format.min_players} to {format.max_players} players"
    return words


class ForecastForm(forms.Form):
    players = forms.IntegerField(min_value=0)
    rounds = rounds_field()


class NewEveningForm(SetupForm):
    present = forms.TypedMultipleChoiceField(
        coerce=int,
        label="Who has come",
        required=False,  # The format says how many it needs.
        error_messages={"invalid_choice": "The club’s players have changed. Tick them again."},
    )
    format_name = radios("Format", dict(FormatName.choices), FormatName)
    rounds = rounds_field()
    boards = forms.IntegerField(
        label="Number of boards",
        required=False,
        min_value=1,
        max_value=MAX_BOARDS,
        widget=forms.NumberInput({"placeholder": "One for each pair"}),
    )

    def __init__(self, members: Mapping[int, str], last: Evening | None, data: Any = None) -> None:
        """It opens with the settings of the last evening."""
        super().__init__(data)
        self.members = members
        self.came_last_time = (
            list(last.attendances.values_list("player", flat=True)) if last else []
        )
        if last:
            settings = model_to_dict(last, REMEMBERED) | {"on_screen": int(last.on_screen)}
            if last.rounds != default_rounds(len(self.came_last_time)):
                settings["rounds"] = last.rounds
            self.initial = {name: value for name, value in settings.items() if value is not None}
        if self.is_bound:
            present: Any = self.fields["present"]
            present.choices = members.items()

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("format_name") is not FormatName.SWISS:
            self.errors.pop("rounds", None)
            self.cleaned_data["rounds"] = None

    def clean_present(self) -> list[int]:
        return [pk for pk in self.members if pk in self.cleaned_data["present"]]

    @property
    def ticked(self) -> set[int]:
        if not self.is_bound:
            return set(self.members)
        return {pk for pk in self.members if str(pk) in self["present"].value()}

    @property
    def tick_boxes(self) -> SafeString:
        """A club may have 500, and Django's widget renders a template for each."""
        ticked = self.ticked
        return format_html_join(
            "",
            '<label class="choice"><input type="checkbox" name="present" value="{}"{}>'
            "<bdi>{}</bdi></label>",
            ((pk, " checked" * (pk in ticked), name) for pk, name in self.members.items()),
        )

    @property
    def formats(self) -> list[tuple[Any, str]]:
        """Each one's radio button, and what it comes to for those who are ticked."""
        rounds = (self.cleaned_data if self.is_bound else self.initial).get("rounds")
        words = forecasts(len(self.ticked), rounds)
        return [(radio, words[radio.data["value"]]) for radio in self["format_name"]]


class ScoresForm(forms.Form):
    def __init__(self, game: Game, data: Any = None) -> None:
        super().__init__(data)
        for seat, score in zip(game.seating, (game.score_1, game.score_2), strict=True):
            self.fields[f"score_{seat.number}"] = WholeNumberField(
                label=isolated(seat.name),
                initial=score if game.is_over and not game.is_walkover else None,
                min_value=0 if game.is_classic else -MAX_SCORE,
                max_value=MAX_SCORE,
                error_messages={"required": "Enter a score."},
            )

    @property
    def scores(self) -> Pair:
        return self.cleaned_data["score_1"], self.cleaned_data["score_2"]


class SeatsForm(forms.Form):
    seats = forms.TypedMultipleChoiceField(choices=[(seat, seat) for seat in PLAYERS], coerce=int)
