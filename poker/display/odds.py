"""Addresses of the odds page."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.urls import reverse

from poker.rules import Kind, Showdown
from poker.rules.odds.picking import Picker, run_together

STREETS = {"Before the flop": 0, "On the flop": 3, "On the turn": 4}


def odds_address(hands: Sequence[str], board: str = "", **others: str) -> str:
    fields = [("hand", hand) for hand in hands]
    fields += [(name, value) for name, value in {"board": board, **others}.items() if value]
    query = urlencode(fields, safe=",")
    return reverse("poker:odds") + (f"?{query}" if query else "")


def odds_links(showdown: Showdown) -> list[tuple[str, str]]:
    """A label and an address for the odds at each street, if the showdown has any."""
    if not showdown.board or len(showdown.hands) < 2:
        return []
    hands = [run_together(hand.cards) for hand in showdown.hands]
    return [
        (label, odds_address(hands, run_together(showdown.board[:size])))
        for label, size in STREETS.items()
    ]


def address_of(picker: Picker) -> str:
    """The address of the picker as it stands, which says only what the cards do not."""
    hands = [hand.text for hand in picker.hands]
    is_picking_omaha = picker.game is Kind.OMAHA and any(map(picker.room_in, picker.hands))
    return odds_address(
        [] if hands == ["", ""] else hands,
        picker.board.text,
        dead=picker.dead.text,
        game=Kind.OMAHA if is_picking_omaha else "",
        to=picker.selected if picker.target != picker.select("").target else "",
    )
