"""The odds page's address: the cards so far, and the button that was pressed, if any."""

import re
from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from django import forms

from poker.rules import Kind
from poker.rules.codes import CARDS
from poker.rules.odds.picking import BOARD, DEAD, Picker
from poker.rules.variants import MAX_PLAYERS
from tabletop.core.cards import Card

HANDS = [str(number) for number in range(1, MAX_PLAYERS + 1)]
GAMES = [kind.value for kind in Kind if kind.variant.has_board]
# In an address that someone typed, the + of QQ+ arrives as a space.
LOST_PLUS = re.compile(r"\b((?:10|[2-9TJQKA]){2}[SO]?) (?=,|$)", re.IGNORECASE)


def _one_of(values: Iterable[object], coerce: Callable[[str], object] = str) -> forms.Field:
    choices = [(str(value), str(value)) for value in values]
    return forms.TypedChoiceField(choices=choices, coerce=coerce, empty_value=None, required=False)


class OddsForm(forms.Form):
    """What is wrong with the cards is the picker's to say. Any other stray value is ignored."""

    hand = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    board = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    dead = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    game = _one_of(GAMES, Kind)
    to = _one_of([*HANDS, BOARD, DEAD])

    # The buttons.
    pick = _one_of(CARDS, Card.parse)
    take_back = _one_of(CARDS, Card.parse)
    select = _one_of([*HANDS, BOARD, DEAD])
    remove = _one_of(HANDS)
    random = _one_of(HANDS)
    switch = _one_of(GAMES, Kind)
    add = forms.BooleanField(required=False)
    update = forms.BooleanField(required=False)

    BUTTONS: ClassVar[dict[str, Callable[[Picker, Any], Picker]]] = {
        "pick": Picker.pick,
        "take_back": Picker.take_back,
        "select": Picker.select,
        "remove": Picker.remove_hand,
        "random": Picker.make_random,
        "switch": Picker.switch_to,
        "add": lambda picker, _: picker.add_hand(),
        "update": lambda picker, _: picker.as_typed(),
    }

    @property
    def was_pressed(self) -> bool:
        return any(button in self.data for button in self.BUTTONS)

    def picker(self) -> Picker:
        """The cards as they are after the press."""
        self.is_valid()
        values = self.cleaned_data
        hands = values["hand"]
        if not self.was_pressed:
            hands = [LOST_PLUS.sub(r"\1+", hand) for hand in hands]
        board, dead = " ".join(values["board"]), " ".join(values["dead"])
        picker = Picker.read(hands, board, dead, values.get("game"), values.get("to") or "")
        for button, press in self.BUTTONS.items():
            if value := values.get(button):
                picker = press(picker, value)
        return picker
