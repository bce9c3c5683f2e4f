"""One moment of a refereed round, as one viewer sees it. It is drawn from history alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from django.template.loader import select_template

from dealer.display.chip_table import ChipTable
from dealer.display.narration import naming
from dealer.display.table_view import PlaceView, SeatView, TableView
from dealer.models.positions import Position
from dealer.rules.places import BOARD, DISCARDS, PILE, TRICK, Place, PlaceKind
from dealer.rules.referees.actions import Action, SeenAction
from dealer.rules.referees.offers import Fact
from dealer.rules.state import TableState
from dealer.rules.visibility import Visibility


class Scene(TableView):
    """``actions`` are the round's, up to this moment."""

    def __init__(
        self,
        state: TableState,
        visibility: Visibility,
        position: Position,
        actions: Sequence[Action],
        bottom: int,
    ) -> None:
        says, sitters = position.get("referee", {}), position["sitters"]
        self._actions, self._to_act = actions, says.get("to_act", [])
        self._facts = [
            # Named with its label, so that "you" is not taken for the start of a sentence.
            Fact(
                label, naming(f"{label} {value}", sitters, visibility.seat)[len(label) + 1 :], seat
            )
            for label, value, seat in says.get("facts", [])
        ]
        super().__init__(state, visibility, sitters, bottom)

    @property
    def felt(self) -> object:
        """The template that draws it. A game may have one of its own."""
        key = self._state.game.key
        return select_template([f"dealer/{key}/felt.html", "dealer/refereed/felt.html"])

    @cached_property
    def actions(self) -> list[SeenAction]:
        return [action.as_seen(self._visibility, self._state) for action in self._actions]

    @cached_property
    def chips(self) -> ChipTable:
        """For a game that has them."""
        seats = [self.bottom, *self.others]
        return ChipTable(seats, self._place(BOARD), self.actions, self._facts)

    @property
    def facts(self) -> list[Fact]:
        """Those of the whole table."""
        return [fact for fact in self._facts if not fact.seat]

    @property
    def shows_deck(self) -> bool:
        return PlaceKind.DECK in self._state.game.places

    @property
    def pile_caption(self) -> str:
        return "The turned card" if self._state.game.has_trick else super().pile_caption

    def _if_on_the_table(self, place: Place) -> PlaceView | None:
        """Nobody moves cards by hand here, so a place shows only while it matters."""
        state = self._state
        is_bidding = bool(state.pile) and not state.played_by
        idle = {DISCARDS, TRICK if is_bidding else PILE} if state.game.has_trick else set()
        return None if place in idle else super()._if_on_the_table(place)

    @property
    def has_room_for_groups(self) -> bool:
        """Where a hand is melded as it is held, nothing is ever laid down."""
        game = self._state.game
        return bool(self.groups) or (PlaceKind.GROUP in game.places and not game.turns_up)

    @cached_property
    def won(self) -> list[PlaceView]:
        """The referee counts, so won tricks are never spread out."""
        return []

    def _seat(self, number: int) -> SeatView:
        return replace(super()._seat(number), has_turn=number in self._to_act)

    def _notes(self, seat: int, hand: PlaceView) -> list[str]:
        if seat in self._state.empty:
            return ["Empty seat"]
        facts = [f"{fact.label} {fact.value}" for fact in self._facts if fact.seat == seat]
        return [hand.size, *facts] if self.has_cards_out else ["Ready"]
