"""The score pad, as a table's page shows it."""

from functools import cached_property

from dealer.models import DealingSession, Scoring


class ScorePadView:
    def __init__(self, table: DealingSession) -> None:
        self._scoring = Scoring(table)
        pad = self._scoring.pad
        self.is_in_use = table.game.keeps_score or bool(pad.rows)
        self.names = self._scoring.names
        self.rows = [
            (number, [pad.rows[number].get(name, "") for name in self.names])
            for number in sorted(pad.rows)
        ]
        self.totals = [pad.total(name) for name in self.names]

    @cached_property
    def round_to_write(self) -> int:
        return self._scoring.round_to_write
