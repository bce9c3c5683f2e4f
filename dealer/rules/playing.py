"""How each move is made. No game's rules apply.

A refusal never names a card, so that it cannot tell anyone where one is.
"""

from collections.abc import Callable
from dataclasses import replace

from dealer.rules import showdown
from dealer.rules.decks import Cards, by_suit
from dealer.rules.moves import Move, MoveKind, Transfer
from dealer.rules.places import (
    BOARD,
    DECK,
    DISCARDS,
    PILE,
    SHOWN,
    TRICK,
    Place,
    PlaceKind,
    hand_of,
    waiting_for,
)
from dealer.rules.state import TableState
from tabletop.core.refusals import Refusal

BOARD_COUNTS = (1, 3)

Outcome = tuple[TableState, Transfer]


def make_move(state: TableState, move: Move) -> Outcome:
    """The table after any move but Undo, which needs the round's history, and what it moved."""
    return _MAKERS[move.kind](state, move)


def is_possible(state: TableState, move: Move) -> bool:
    """Buttons ask this, so that a disabled button and a refusal cannot disagree."""
    try:
        if move.kind is MoveKind.WHO_WON:
            showdown.contenders(state)  # Every check, without the cost of naming the hands.
        else:
            make_move(state, move)
    except Refusal:
        return False
    return True


# From the deck


def _draw(state: TableState, move: Move) -> Outcome:
    state.refuse_unless_seat(move.seat)
    return _moving(state, _from_deck(state, 1, "draw"), DECK, hand_of(move.seat))


def _turn_up(state: TableState, move: Move) -> Outcome:
    return _moving(state, _from_deck(state, 1, "turn up a card"), DECK, PILE)


def _burn(state: TableState, move: Move) -> Outcome:
    return _moving(state, _from_deck(state, 1, "burn a card"), DECK, DISCARDS)


def _to_board(state: TableState, move: Move) -> Outcome:
    if move.number not in BOARD_COUNTS:
        raise Refusal("One card or three go to the board at a time.")
    return _moving(state, _from_deck(state, move.number, "deal to the board"), DECK, BOARD)


def _deal_more(state: TableState, move: Move) -> Outcome:
    if move.target:
        state.refuse_unless_seat(move.target)
        return _moving(state, _from_deck(state, 1, "deal"), DECK, hand_of(move.target))
    if not (seats := [seat for seat in state.seats if state.hand(seat)]):
        raise Refusal("No seat holds cards. Choose the seat to deal to.")
    cards = _from_deck(state, len(seats), "deal")
    for seat, card in zip(seats, cards, strict=True):
        state = state.after(Transfer((card,), DECK, hand_of(seat)))
    return state, Transfer(cards, DECK)


# From a hand


def _play(state: TableState, move: Move) -> Outcome:
    cards = _chosen(state, move, "play")
    destination = TRICK if state.game.has_trick else PILE
    return _moving(state.with_turn_after(move.seat), cards, hand_of(move.seat), destination)


def _pass(state: TableState, move: Move) -> Outcome:
    if move.target in (0, move.seat):
        raise Refusal("Choose another seat to pass to.")
    state.refuse_unless_seat(move.target)
    cards, hand = _chosen(state, move, "pass"), hand_of(move.seat)
    must_wait = state.game.passes_wait and move.target not in state.passed
    destination = waiting_for(move.target) if must_wait else hand_of(move.target)
    state, transfer = _moving(_face_down(state, move.seat), cards, hand, destination)
    if waiting := state.at(waiting_for(move.seat)):
        state = state.after(Transfer(waiting, waiting_for(move.seat), hand))
    return replace(state, passed=state.passed | {move.seat}), transfer


def _lay_down(state: TableState, move: Move) -> Outcome:
    cards = _chosen(state, move, "lay down")
    return _moving(state, cards, hand_of(move.seat), _new_place(state, PlaceKind.GROUP, move.seat))


def _add_to(state: TableState, move: Move) -> Outcome:
    cards = _chosen(state, move, "add")
    for group in state.places_of(PlaceKind.GROUP):
        if group.number == move.number:
            return _moving(state, cards, hand_of(move.seat), group)
    raise Refusal("That group is not on the table. Choose one that is.")


def _discard(state: TableState, move: Move) -> Outcome:
    cards = _chosen(state, move, "discard")
    return _moving(_face_down(state, move.seat), cards, hand_of(move.seat), DISCARDS)


def _fold(state: TableState, move: Move) -> Outcome:
    hand = _whole_hand(state, move.seat)
    state = replace(state, folded=state.folded | {move.seat})
    if state.turn == move.seat:
        state = state.with_turn_after(move.seat)
    return _moving(state, hand, hand_of(move.seat), DISCARDS)


# From the table


def _take_from_pile(state: TableState, move: Move) -> Outcome:
    state.refuse_unless_seat(move.seat)
    if move.cards[-1:] != state.pile[-1:]:
        raise Refusal("The pile has changed, so nothing was taken. Look at it again.")
    if not state.pile:
        raise Refusal("The pile is empty.")
    cards = state.pile if move.kind is MoveKind.GATHER else state.pile[-1:]
    return _moving(state, cards, PILE, hand_of(move.seat))


def _take_trick(state: TableState, move: Move) -> Outcome:
    state.refuse_unless_seat(move.seat)
    trick = state.at(TRICK)
    if move.cards != trick:
        raise Refusal("The trick has changed, so nothing was taken. Look at it again.")
    if not trick:
        raise Refusal("There is no trick to take.")
    played_by = {card: state.played_by[card] for card in trick}
    state = replace(state, played_by=played_by, turn=move.seat)
    return _moving(state, trick, TRICK, _new_place(state, PlaceKind.WON, move.seat))


def _pick_up(state: TableState, move: Move) -> Outcome:
    state.refuse_unless_seat(move.seat)
    if not (chosen := set(move.cards)):
        raise Refusal("Choose the cards of a group to pick up first.")
    groups = state.places_of(PlaceKind.GROUP)
    for group in groups:
        if chosen.issubset(state.at(group)):
            cards = tuple(card for card in state.at(group) if card in chosen)
            return _moving(state, cards, group, hand_of(move.seat))
    if chosen.issubset(card for group in groups for card in state.at(group)):
        raise Refusal("Pick up from one group at a time.")
    raise Refusal("That group has changed, so nothing was picked up. Look at it again.")


def _reshuffle(state: TableState, move: Move) -> Outcome:
    """The transfer lists the cards as they lay in the pile, since their new order is secret."""
    buried = state.pile[:-1]
    if not buried:
        raise Refusal("There are no cards under the top of the pile to reshuffle.")
    if len(move.cards) != len(buried) or set(move.cards) != set(buried):
        raise Refusal("The pile has changed, so nothing was reshuffled.")
    transfer = Transfer(buried, PILE, DECK)
    return state.after(transfer).with_cards(DECK, move.cards + state.deck), transfer


# Within a hand


def _show(state: TableState, move: Move) -> Outcome:
    return _moving(state, _whole_hand(state, move.seat), hand_of(move.seat), SHOWN)


def _hide(state: TableState, move: Move) -> Outcome:
    _whole_hand(state, move.seat)
    return replace(_face_down(state, move.seat), showdown=()), Transfer()


def _sort(state: TableState, move: Move) -> Outcome:
    """The transfer names the chosen cards, so that a page without JavaScript can keep them so."""
    cards = sorted(_whole_hand(state, move.seat), key=by_suit)
    if move.kind is MoveKind.SORT_BY_RANK:
        cards.sort(key=lambda card: (card.face.rank is None, card.face.rank or 0))
    chosen, place = tuple(card for card in cards if card in move.cards), hand_of(move.seat)
    return state.with_cards(place, tuple(cards)), Transfer(chosen, place, place)


def _nudge(state: TableState, move: Move) -> Outcome:
    """Each chosen card changes place with the unchosen card beside it."""
    chosen, place = _chosen(state, move, "move"), hand_of(move.seat)
    step = 1 if move.kind is MoveKind.MOVE_LEFT else -1
    hand = list(state.at(place)[::step])
    for at in range(1, len(hand)):
        if hand[at] in chosen and hand[at - 1] not in chosen:
            hand[at - 1], hand[at] = hand[at], hand[at - 1]
    return state.with_cards(place, tuple(hand[::step])), Transfer(chosen, place, place)


def _arrange(state: TableState, move: Move) -> Outcome:
    """A card that arrived during the drag is not in the new order, and stays at the end."""
    order, place = _chosen(state, move, "arrange"), hand_of(move.seat)
    rest = tuple(card for card in state.at(place) if card not in order)
    return state.with_cards(place, order + rest), Transfer(order, place, place)


# No card moves


def _give_turn(state: TableState, move: Move) -> Outcome:
    state.refuse_unless_seat(move.target)
    if not state.has_cards_out:
        raise Refusal("There is no turn to give before the deal.")
    if move.target in state.empty:
        raise Refusal("Nobody is in that seat.")
    if move.target == state.turn:
        raise Refusal("That seat already has the turn.")
    return replace(state, turn=move.target), Transfer()


def _who_won(state: TableState, move: Move) -> Outcome:
    return replace(state, showdown=showdown.name_hands(state)), Transfer()


def _moving(state: TableState, cards: Cards, source: Place, destination: Place) -> Outcome:
    transfer = Transfer(cards, source, destination)
    return state.after(transfer), transfer


def _from_deck(state: TableState, count: int, purpose: str) -> Cards:
    """Top card first."""
    if not state.is_shuffled:
        raise Refusal(f"The deck is not shuffled. Shuffle before you {purpose}.")
    if not state.deck:
        raise Refusal("The deck is empty.")
    if len(state.deck) < count:
        raise Refusal(f"That needs {count} cards, and the deck has {len(state.deck)}.")
    return state.deck[::-1][:count]


def _chosen(state: TableState, move: Move, verb: str) -> Cards:
    hand, chosen = state.hand(move.seat), set(move.cards)
    if not chosen:
        raise Refusal(f"Choose the cards to {verb} first.")
    if len(chosen) < len(move.cards):
        raise Refusal("A card can be chosen only once.")
    if not chosen.issubset(hand):
        raise Refusal(f"You can only {verb} cards that are in your hand.")
    return move.cards


def _whole_hand(state: TableState, seat: int) -> Cards:
    if not (hand := state.hand(seat)):
        raise Refusal("There are no cards in your hand.")
    return hand


def _face_down(state: TableState, seat: int) -> TableState:
    """The gaps in a hand that stayed face up would tell everyone what left it face down."""
    return replace(state, shown=state.shown.difference(state.hand(seat)))


def _new_place(state: TableState, kind: PlaceKind, seat: int) -> Place:
    return Place(kind, seat, max((place.number for place in state.places_of(kind)), default=0) + 1)


_MAKERS: dict[MoveKind, Callable[[TableState, Move], Outcome]] = {
    MoveKind.DRAW: _draw,
    MoveKind.TURN_UP: _turn_up,
    MoveKind.BURN: _burn,
    MoveKind.TO_BOARD: _to_board,
    MoveKind.DEAL_MORE: _deal_more,
    MoveKind.PLAY: _play,
    MoveKind.PASS: _pass,
    MoveKind.LAY_DOWN: _lay_down,
    MoveKind.ADD_TO: _add_to,
    MoveKind.DISCARD: _discard,
    MoveKind.FOLD: _fold,
    MoveKind.TAKE: _take_from_pile,
    MoveKind.GATHER: _take_from_pile,
    MoveKind.TAKE_TRICK: _take_trick,
    MoveKind.PICK_UP: _pick_up,
    MoveKind.RESHUFFLE: _reshuffle,
    MoveKind.SHOW: _show,
    MoveKind.HIDE: _hide,
    MoveKind.SORT_BY_SUIT: _sort,
    MoveKind.SORT_BY_RANK: _sort,
    MoveKind.MOVE_LEFT: _nudge,
    MoveKind.MOVE_RIGHT: _nudge,
    MoveKind.ARRANGE: _arrange,
    MoveKind.GIVE_TURN: _give_turn,
    MoveKind.WHO_WON: _who_won,
}
