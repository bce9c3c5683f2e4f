from typing import Any

from django import forms

from dealer.models import MAX_SEATS, MIN_SEATS, WORDS_LENGTH
from dealer.rules.decks import FRESH_DECK
from dealer.rules.moves import Move, MoveKind
from dealer.rules.state import USUAL_HAND_SIZE, USUAL_PLAYERS, refuse_unless_it_fits
from tabletop.core import tokens
from tabletop.core.cards import Card
from tabletop.core.refusals import Refusal
from tabletop.web.forms import LineField, VersionForm

CARD_CHOICES = [(str(card), card.name) for card in FRESH_DECK]
NOT_A_CARD = {"invalid_choice": "That is not a card."}


class NewTableForm(forms.Form):
    """A count that is left out or blank takes its usual value."""

    players = forms.IntegerField(
        initial=USUAL_PLAYERS, min_value=MIN_SEATS, max_value=MAX_SEATS, required=False
    )
    cards = forms.IntegerField(
        label="Cards each", initial=USUAL_HAND_SIZE, min_value=1, required=False
    )
    private = forms.BooleanField(
        label="Private hands",
        required=False,
        help_text="Friends join by link, and each sees only their own cards.",
    )

    def clean_players(self) -> int:
        return self.cleaned_data["players"] or USUAL_PLAYERS

    def clean_cards(self) -> int:
        return self.cleaned_data["cards"] or USUAL_HAND_SIZE

    def clean(self) -> None:
        if not self.errors:
            try:
                refuse_unless_it_fits(self.cleaned_data["players"], self.cleaned_data["cards"])
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None


class ReturnForm(VersionForm):
    confirmed = forms.BooleanField(required=False)


class HandSizeForm(forms.Form):
    cards = forms.IntegerField(label="Cards each", min_value=1)


class SeatForm(forms.Form):
    seat = forms.IntegerField()


class WordsForm(forms.Form):
    words = LineField(label="Your words", max_length=WORDS_LENGTH)
    commitment = forms.CharField()


class TokenForm(forms.Form):
    """Carries the round that the page showed, and a token that works once."""

    round = forms.IntegerField()
    token = forms.RegexField(rf"\A{tokens.PATTERN}\Z")


class MoveForm(TokenForm):
    """One form serves all of a player's moves, and each takes only the fields that it needs."""

    kind = forms.TypedChoiceField(
        label="Move",
        choices=[(kind.value, kind.value) for kind in MoveKind],
        coerce=MoveKind,
        error_messages={"invalid_choice": "That is not a move."},
    )
    seat = forms.IntegerField(required=False)
    cards = forms.TypedMultipleChoiceField(
        choices=CARD_CHOICES, coerce=Card.parse, required=False, error_messages=NOT_A_CARD
    )
    top = forms.TypedChoiceField(
        choices=CARD_CHOICES, coerce=Card.parse, required=False, error_messages=NOT_A_CARD
    )
    target = forms.IntegerField(label="Pass to", required=False)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            cards = values["cards"]
            if values["kind"] in (MoveKind.TAKE, MoveKind.GATHER):
                cards = [values["top"]] if values["top"] else []
            seat, target = values["seat"] or 0, values["target"] or 0
            values["move"] = Move(values["kind"], seat, tuple(cards), target)
        return values
