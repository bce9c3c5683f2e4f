"""The odds page's address: the cards so far, and the button that was pressed, if any."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ClassVar

from django import forms

from poker.rules import Kind
from poker.rules.codes import CARDS
from poker.rules.odds.picking import BOARD, DEAD, Picker
from poker.rules.odds.ranges import GRID, HandClass
from poker.rules.variants import MAX_PLAYERS
from tabletop.core.cards import Card
from tabletop.core.names import one_line

HANDS = [str(number) for number in range(1, MAX_PLAYERS + 1)]
GAMES = [kind.value for kind in Kind if kind.variant.has_board]
CELLS = {f"{hand}-{each}": (hand, each) for hand in HANDS for each in GRID}
LONGEST_NAME = 60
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
    player = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    was = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    grid = _one_of(HANDS)
    game = _one_of(GAMES, Kind)
    to = _one_of([*HANDS, BOARD, DEAD])

    # The buttons.
    pick = _one_of(CARDS, Card.parse)
    take_back = _one_of(CARDS, Card.parse)
    select = _one_of([*HANDS, BOARD, DEAD])
    remove = _one_of(HANDS)
    random = _one_of(HANDS)
    switch = _one_of(GAMES, Kind)
    open_grid = _one_of(HANDS)
    toggle = forms.CharField(required=False)
    add = forms.BooleanField(required=False)
    update = forms.BooleanField(required=False)

    BUTTONS: ClassVar[dict[str, Callable[[Picker, Any], Picker]]] = {
        "pick": Picker.pick,
        "take_back": Picker.take_back,
        "select": Picker.select,
        "remove": Picker.remove_hand,
        "random": Picker.make_random,
        "switch": Picker.switch_to,
        "open_grid": Picker.open_grid,
        "toggle": lambda picker, cell: picker.toggle(*cell),
        "add": lambda picker, _: picker.add_hand(),
        "update": lambda picker, _: picker.as_typed(),
    }

    def clean_toggle(self) -> tuple[str, HandClass] | None:
        return CELLS.get(self.cleaned_data["toggle"])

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
        players = [one_line(name)[:LONGEST_NAME] for name in values["player"]]
        picker = replace(
            Picker.read(hands, board, dead, players),
            game=values.get("game"),
            selected=values.get("to") or "",
            grid=values.get("grid") or "",
            before_switch=tuple(values["was"][:MAX_PLAYERS]),
        )
        for button, press in self.BUTTONS.items():
            if value := values.get(button):
                picker = press(picker, value)
        return picker
