"""Which moves a browser is offered, and where each button goes."""

from collections import defaultdict
from dataclasses import dataclass

from dealer.display.table_view import PlaceView, SeatView, TableView
from dealer.rules.moves import DEALERS_MOVES, SEATLESS_MOVES, Move, MoveKind
from dealer.rules.places import BOARD, TRICK, PlaceKind
from dealer.rules.playing import is_possible
from dealer.rules.state import TableState

# In the order that they are listed, with the part of the table where each stands when in view.
BUTTONS = {
    MoveKind.SORT_BY_SUIT: ("Sort by suit", "plate"),
    MoveKind.SORT_BY_RANK: ("Sort by rank", "plate"),
    MoveKind.MOVE_LEFT: ("Move left", "more"),
    MoveKind.MOVE_RIGHT: ("Move right", "more"),
    MoveKind.DRAW: ("Draw", "deck"),
    MoveKind.TAKE: ("Take top", "pile"),
    MoveKind.GATHER: ("Gather", "more"),
    MoveKind.PLAY: ("Play", "bar"),
    MoveKind.LAY_DOWN: ("Lay down", "bar"),
    MoveKind.DISCARD: ("Discard", "bar"),
    MoveKind.FOLD: ("Fold", "bar"),
    MoveKind.SHOW: ("Show hand", "bar"),
    MoveKind.HIDE: ("Hide hand", "bar"),
    MoveKind.WHO_WON: ("Who won?", "bar"),
    MoveKind.PASS: ("Pass to", "bar"),
    MoveKind.ADD_TO: ("Add to", "bar"),
    MoveKind.TAKE_TRICK: ("Take trick", "bar"),
    MoveKind.PICK_UP: ("Pick up", "groups"),
    MoveKind.GIVE_TURN: ("Give turn to", "more"),
    MoveKind.TURN_UP: ("Turn up", "deck"),
    MoveKind.BURN: ("Burn", "deck"),
    MoveKind.RESHUFFLE: ("Reshuffle pile", "pile"),
    MoveKind.TO_BOARD: ("To the board", "board"),
    MoveKind.DEAL_MORE: ("Deal more", "more"),
}
NEED_CHOSEN_CARDS = {
    *(MoveKind.PLAY, MoveKind.PASS, MoveKind.LAY_DOWN, MoveKind.ADD_TO, MoveKind.DISCARD),
    *(MoveKind.MOVE_LEFT, MoveKind.MOVE_RIGHT),
}
POKER_MOVES = {MoveKind.FOLD, MoveKind.WHO_WON, MoveKind.BURN, MoveKind.TO_BOARD}
"""Other games have the least use for these, so they come last under More."""


@dataclass(frozen=True, slots=True)
class Select:
    """The list beside a button. Its first option is the default."""

    name: str
    label: str
    options: list[tuple[int, str]]
    moment: int = 0
    """A choice made in the list is kept until this changes."""

    @property
    def id(self) -> str:
        return f"{self.name}-{self.moment}" if self.moment else self.name


@dataclass(frozen=True, slots=True)
class Button:
    kind: MoveKind
    label: str
    is_possible: bool
    needs_cards: bool
    select: Select | None

    @property
    def repeats(self) -> bool:
        """Whether a second tap is meant, even while the first is on its way."""
        return self.kind in (MoveKind.MOVE_LEFT, MoveKind.MOVE_RIGHT)


class MoveButtons:
    """``seat`` is the one to try each move for, or None for a dealer who has no seat."""

    def __init__(
        self, state: TableState, view: TableView, seat: int | None, *, is_dealer: bool
    ) -> None:
        self._state, self._view, self._seat = state, view, seat or 0
        self._hand = state.hand(seat) if seat else ()
        self._is_dealer = is_dealer
        self.at: dict[str, list[Button]] = defaultdict(list)
        for kind, (label, part) in BUTTONS.items():
            if self._is_offered(kind):
                select = self._select(kind)
                possible = is_possible(state, self._trial(kind, select))
                if (is_in_view := self._is_in_view(kind)) or possible:
                    button = Button(kind, label, possible, kind in NEED_CHOSEN_CARDS, select)
                    self.at[part if is_in_view else "more"].append(button)
        self.at["more"].sort(key=lambda button: button.kind in POKER_MOVES)

    @property
    def plays_on_enter(self) -> bool:
        return MoveKind.PLAY in self._state.game.buttons

    def _is_offered(self, kind: MoveKind) -> bool:
        state = self._state
        if not state.is_shuffled or (kind in DEALERS_MOVES and not self._is_dealer):
            return False
        match kind:
            case MoveKind.SHOW:
                is_all_shown = self._hand and state.shown.issuperset(self._hand)
                return bool(self._seat) and not state.is_open and not is_all_shown
            case MoveKind.HIDE:
                return not state.shown.isdisjoint(self._hand)
        return bool(self._seat) or kind in SEATLESS_MOVES

    def _is_in_view(self, kind: MoveKind) -> bool:
        state = self._state
        match kind:
            case MoveKind.HIDE:
                return True
            case MoveKind.PICK_UP:
                return bool(self._view.groups)
            case MoveKind.RESHUFFLE:
                return not state.deck and len(state.pile) > 1
            case MoveKind.PASS if state.game.passes_wait and not state.is_open:
                return self._seat not in {*state.passed, *state.played_by.values()}
            case MoveKind.TAKE if state.game.has_trick and not state.pile:
                return False
        return kind in state.game.buttons

    def _trial(self, kind: MoveKind, select: Select | None) -> Move:
        """The move as it would be made with the first card, and the first choice in its list."""
        state = self._state
        match kind:
            case MoveKind.TAKE | MoveKind.GATHER:
                cards = state.pile[-1:]
            case MoveKind.TAKE_TRICK:
                cards = state.at(TRICK)
            case MoveKind.RESHUFFLE:
                cards = state.pile[:-1]
            case MoveKind.PICK_UP:
                cards = next(map(state.at, state.places_of(PlaceKind.GROUP)), ())
            case _:
                cards = self._hand[:1]
        choice = select.options[0][0] if select and select.options else 0
        if kind is MoveKind.PASS:
            choice = self._seat % state.seat_count + 1
        return Move(kind, self._seat, cards, target=choice, number=choice)

    def _select(self, kind: MoveKind) -> Select | None:
        view, state = self._view, self._state
        match kind:
            case MoveKind.PASS:
                seats = [*view.others, view.bottom] if state.is_open else view.others
                seats = sorted(seats, key=lambda seat: seat.is_empty)
                return Select("target", "Seat to pass to", _listed(seats))
            case MoveKind.GIVE_TURN:
                seats = [*view.seats[state.turn :], *view.seats[: max(state.turn - 1, 0)]]
                taken = [seat for seat in seats if not seat.is_empty]
                return Select("turn_to", "Seat to give the turn to", _listed(taken), state.turn)
            case MoveKind.DEAL_MORE:
                every = [(0, "every hand")] * state.players_hold_cards
                return Select("deal_to", "Seat to deal to", [*every, *_listed(view.seats)])
            case MoveKind.ADD_TO:
                groups = [(group.place.number, _named(group)) for group in view.groups]
                return Select("group", "Group to add to", groups or [(0, "no group")])
            case MoveKind.TO_BOARD:
                counts = [(1, "1 card"), (3, "3 cards")]
                is_flop = not state.at(BOARD) and len(state.deck) >= 3
                options = counts[::-1] if is_flop else counts
                return Select("count", "Cards to the board", options, len(state.at(BOARD)))
        return None


def _listed(seats: list[SeatView]) -> list[tuple[int, str]]:
    return [(seat.number, seat.choice) for seat in seats]


def _named(group: PlaceView) -> str:
    return f"{' '.join(card.face.short_name for card in group.cards)} ({group.name})"
