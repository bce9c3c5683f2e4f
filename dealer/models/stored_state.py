"""A table's state as JSON. It is kept on the table's own row, so that no move reads history."""

from dataclasses import replace
from typing import Any

from dealer.rules.decks import BY_IDENTITY, read, spell
from dealer.rules.places import Place
from dealer.rules.state import NamedHand, TableState


def to_json(state: TableState) -> dict[str, Any]:
    """All but the game and the seating, which the table keeps anyway."""
    return {
        "places": {str(place): spell(cards) for place, cards in state.places.items()},
        "is_shuffled": state.is_shuffled,
        "shown": spell(sorted(state.shown, key=str)),
        "played_by": {str(card): seat for card, seat in state.played_by.items()},
        "dealt_in": sorted(state.dealt_in),
        "folded": sorted(state.folded),
        "passed": sorted(state.passed),
        "button": state.button,
        "turn": state.turn,
        "showdown": [
            [hand.seat, hand.description, spell(hand.best_five), hand.wins]
            for hand in state.showdown
        ],
    }


def from_json(stored: dict[str, Any], fresh: TableState) -> TableState:
    return replace(
        fresh,
        places={Place.parse(place): read(cards) for place, cards in stored["places"].items()},
        is_shuffled=stored["is_shuffled"],
        shown=frozenset(read(stored["shown"])),
        played_by={BY_IDENTITY[card]: seat for card, seat in stored["played_by"].items()},
        dealt_in=frozenset(stored["dealt_in"]),
        folded=frozenset(stored["folded"]),
        passed=frozenset(stored["passed"]),
        button=stored["button"],
        turn=stored["turn"],
        showdown=tuple(
            NamedHand(seat, description, read(five), wins)
            for seat, description, five, wins in stored["showdown"]
        ),
    )
