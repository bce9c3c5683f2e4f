"""Taking a move back."""

from dataclasses import replace

from dealer.rules.decks import TableCard
from dealer.rules.places import hand_of
from dealer.rules.state import TableState
from dealer.rules.visibility import Visibility


def undone(now: TableState, before: TableState) -> TableState:
    """The table as it was before a move, but with any sorting and seating done since."""
    state = replace(before, empty=now.empty)
    for seat in now.seats:
        then = before.hand(seat)
        hand = [card for card in now.hand(seat) if card in then]
        for position, card in enumerate(then):
            if card not in hand:
                hand.insert(position, card)
        state = state.with_cards(hand_of(seat), tuple(hand))
    return state.with_turn_after(state.turn) if state.turn in state.empty else state


def let_someone_see(before: TableState, after: TableState) -> bool:
    """Whether a move put a card in sight of anyone who could not see it before."""
    if before.is_open:
        return False
    viewers = [Visibility(), *(Visibility(seat) for seat in after.seats if seat not in after.empty)]
    return any(_in_sight(viewer, after) - _in_sight(viewer, before) for viewer in viewers)


def _in_sight(viewer: Visibility, state: TableState) -> set[TableCard]:
    return {card for place in state.places for card in viewer.cards_at(place, state).faces}
