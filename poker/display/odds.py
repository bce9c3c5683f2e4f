"""Addresses of the odds page."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.urls import reverse

from poker.rules import Hand, Kind
from poker.rules.codes import cards_of
from poker.rules.notation.deals import Deal
from poker.rules.odds.picking import Picker, run_together
from poker.rules.variants import OMAHA

STREETS = {"Before the flop": 0, "On the flop": 3, "On the turn": 4}


def odds_address(
    hands: Sequence[str],
    board: str = "",
    players: Sequence[str] = (),
    was: Sequence[str] = (),
    **others: str,
) -> str:
    fields = [("hand", hand) for hand in hands]
    fields += [(name, value) for name, value in {"board": board, **others}.items() if value]
    fields += [("player", player) for player in players if any(players)]
    fields += [("was", hand) for hand in was]
    query = urlencode(fields, safe=",")
    return reverse("poker:odds") + (f"?{query}" if query else "")


def odds_links(hands: Sequence[Hand], players: Sequence[str] = ()) -> list[tuple[str, str]]:
    """A label and an address for the odds at each street, if these hands have any."""
    if len(hands) < 2 or not (board := hands[0].board):
        return []
    cards = [run_together(hand.cards) for hand in hands]
    return [
        (label, odds_address(cards, run_together(board[:size]), players))
        for label, size in STREETS.items()
    ]


def address_of_deal(deal: Deal) -> str:
    board, *hands = (run_together(cards_of(codes)) for codes in (deal.board, *deal.hands))
    return odds_address(hands, board, deal.labels)


def address_of(picker: Picker) -> str:
    """The address of the picker as it stands, which says only what the cards do not."""
    hands = [hand.text for hand in picker.hands]
    is_plainly_omaha = all(len(hand.codes) in OMAHA.hand_sizes for hand in picker.hands)
    players = [hand.player for hand in picker.hands]
    return odds_address(
        [] if hands == ["", ""] else hands,
        picker.board.text,
        players,
        was=[hand.text for hand in picker.uncut_hands],
        dead=picker.dead.text,
        game=Kind.OMAHA if picker.game is Kind.OMAHA and not is_plainly_omaha else "",
        to=picker.selected if picker.target != picker.select("").target else "",
        grid=picker.grid,
    )
