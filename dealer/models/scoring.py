"""A free table's score pad."""

from collections.abc import Mapping
from dataclasses import dataclass

from dealer.models.events import EventKind
from dealer.models.sessions import DealingSession
from dealer.rules.moves import UNDOABLE
from dealer.rules.scores import ScorePad
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor


@dataclass(frozen=True)
class Scoring:
    table: DealingSession

    @property
    def pad(self) -> ScorePad:
        return ScorePad.from_json(self.table.scores)

    @property
    def names(self) -> list[str]:
        """Those at the table, then those who have points on the pad but have left."""
        return list(dict.fromkeys([*filter(None, self.table.sitters), *self.pad.names]))

    @property
    def round_to_write(self) -> int:
        """People often deal again, and play on, before they write the last round's score."""
        table, latest = self.table, self.table.round_count
        is_owed = (
            latest > 1
            and self.pad.rows.keys().isdisjoint({latest - 1, latest})
            and (table.state.players_hold_cards or not table.move_count)
            and table.events.filter(round_number=latest - 1, kind__in=UNDOABLE).exists()
        )
        return latest - is_owed

    def write(
        self, visitor: Visitor, row: int, points: Mapping[str, int], *, may_mend: bool = False
    ) -> None:
        table = self.table
        with table.changing():
            table.refuse_if_refereed()
            if not 1 <= row <= table.round_count:
                raise Refusal("The pad has a row only for a round that has begun.")
            if not set(points).issubset(self.names):
                raise Refusal("The players have changed, so nothing was written. Look again.")
            pad, was = self.pad, self.pad.rows.get(row, {})
            if pad.overwritten(row, points) and not may_mend:
                raise Refusal("Someone has just written that row, so nothing was changed.")
            table.scores = pad.with_points(row, points).to_json()
            kind = EventKind.SCORE if was.keys().isdisjoint(points) else EventKind.MEND_SCORE
            entries = [[name, new, was.get(name)] for name, new in points.items()]
            table.log(kind, table.viewer(visitor).seat, row=row, points=entries)

    def start_new_pad(self) -> None:
        with self.table.changing():
            if not self.table.scores:
                raise Refusal("The score pad is already blank.")
            self.table.scores = {}
            self.table.log(EventKind.NEW_PAD)
