from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS

from carrom import board, rules
from carrom.models import Opponent, Variant
from carrom.rules.classic import BOARDS_IN_A_GAME, COINS
from carrom.rules.scoring import MAX_COINS, MENU, PLAYERS, opponent_of
from carrom.rules.variants import AnySetup, ClassicSetup, WonBoard
from tabletop.web.forms import NameField, VersionForm

DEFAULTS = rules.Setup()


def radios(label: str, choices: dict[Any, str], coerce: Any = int) -> forms.TypedChoiceField:
    """A row of radio buttons, of which the first is the default."""
    default = next(iter(choices))
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=coerce,
        initial=default,
        empty_value=coerce(default),
        required=False,
        widget=forms.RadioSelect,
    )


class SetupForm(forms.Form):
    """What is agreed before a game, or before all the games of an evening."""

    variant = radios("Rules", dict(Variant.choices), Variant)
    on_screen = radios("Board", {0: "A real one: keep score", 1: "On screen"})
    max_boards = radios("Length", {1: "One board", BOARDS_IN_A_GAME: "A game to 25"})
    black = forms.IntegerField(
        label="Black coins", initial=DEFAULTS.black, min_value=0, max_value=MAX_COINS
    )
    red = forms.IntegerField(
        label="Red coins", initial=DEFAULTS.red, min_value=0, max_value=MAX_COINS
    )
    house_rule = forms.BooleanField(
        label="House rule: a striker strike or defunct coin is also a miss",
        initial=DEFAULTS.house_rule,
        required=False,
    )

    def clean(self) -> None:
        if self.cleaned_data.get("variant") == Variant.CLASSIC:
            for hidden in "black", "red":
                self.errors.pop(hidden, None)

    @property
    def is_on_screen(self) -> bool:
        return bool(self.cleaned_data["on_screen"])

    @property
    def shows_setup(self) -> bool:
        """Whether to unfold the coins, since they may be why the form was refused."""
        return bool(self.errors.keys() & {"black", "red", NON_FIELD_ERRORS})

    @property
    def setup(self) -> AnySetup:
        values = self.cleaned_data
        first = values.get("first", DEFAULTS.first)
        if values["variant"] == Variant.CLASSIC:
            # A score card is always for a whole game.
            return ClassicSetup(
                values["max_boards"] if self.is_on_screen else BOARDS_IN_A_GAME, first
            )
        return rules.Setup(values["black"], values["red"], first, values["house_rule"])


class NewGameForm(SetupForm):
    name = NameField()
    opponent = radios(
        "Opponent",
        {
            Opponent.FRIEND.value: "A friend, by link",
            Opponent.SAME_DEVICE.value: "Someone at this device",
            Opponent.COMPUTER.value: "Computer",
        },
        Opponent,
    )
    other_name = NameField("The other player", autocomplete="off")
    level = radios("Level", {level.value: level.name.capitalize() for level in board.Level})
    first = radios("Who starts", {1: "I do", 2: "They do"})

    @property
    def is_on_screen(self) -> bool:
        return super().is_on_screen or self.cleaned_data["opponent"] is Opponent.COMPUTER


class GameFileForm(forms.Form):
    file = forms.FileField(
        label="Game file",
        help_text="Each turn’s number or label, in order: 1 2 1 3. Or a downloaded game.",
        allow_empty_file=True,  # The reader says more about an empty one.
        error_messages={"required": "Choose a file."},
    )


class OutcomeForm(VersionForm):
    outcome = forms.TypedChoiceField(
        choices=[(outcome.value, outcome.label) for outcome in MENU],
        coerce=lambda number: rules.Outcome(int(number)),
    )
    red = forms.BooleanField(required=False)
    has_both = forms.BooleanField(required=False)
    """The page showed coins of both colours, so a defunct one could be either."""


class BoardForm(VersionForm):
    winner = forms.TypedChoiceField(choices=[(player, player) for player in PLAYERS], coerce=int)
    coins = forms.IntegerField(label="Coins left", min_value=0, max_value=COINS)
    queen = forms.ChoiceField(choices=[(who, who) for who in ("winner", "loser", "nobody")])

    @property
    def board(self) -> WonBoard:
        winner, queen = self.cleaned_data["winner"], self.cleaned_data["queen"]
        covered_by = {"winner": winner, "loser": opponent_of(winner)}.get(queen)
        return WonBoard(winner, self.cleaned_data["coins"], covered_by)


class ShotForm(VersionForm):
    """Numbers only: the board says what is out of range, for people and the computer alike."""

    position = forms.FloatField()
    angle = forms.FloatField()
    power = forms.FloatField()


class AnswerForm(VersionForm):
    accept = forms.BooleanField(required=False)


class PlayerForm(forms.Form):
    player = forms.TypedChoiceField(choices=[(player, player) for player in PLAYERS], coerce=int)
