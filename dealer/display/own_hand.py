"""A player's hand under a referee: sorted, grouped, and marked with what may be played."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from dealer.display.table_view import in_rows
from dealer.rules.decks import TableCard
from dealer.rules.referees import Referee


@dataclass(frozen=True, slots=True)
class HeldCard:
    card: TableCard
    caption: str
    """On the first card of a group, such as a meld."""
    is_new: bool
    is_playable: bool
    why_not: str


def own_hand(
    game: Referee[Any], seat: int, missed: int, playable: Collection[TableCard] | None = None
) -> list[list[HeldCard]]:
    """In rows. Without ``playable`` it is only a picture."""
    arrived, cards = game.arrived(seat, missed), []
    for label, group in game.sorted_hand(seat):
        for card in group:
            is_playable = card in (playable or ())
            why_not = None if is_playable or playable is None else game.why_not(seat, card)
            caption = label if card == group[0] else ""
            cards.append(HeldCard(card, caption, card in arrived, is_playable, why_not or ""))
    return in_rows(cards)
