"""The score pad, as a table's page shows it."""

from dealer.models import DealingSession


class ScorePadView:
    def __init__(self, table: DealingSession) -> None:
        pad = table.score_pad
        self.is_in_use = table.game.keeps_score or bool(pad.rows)
        self.names = table.names_to_score
        self.rows = [
            (number, [pad.rows[number].get(name, "") for name in self.names])
            for number in sorted(pad.rows)
        ]
        self.totals = [pad.total(name) for name in self.names]
        # People often deal again before they write the score.
        latest = table.round_count
        is_just_dealt = table.state.is_shuffled and not table.move_count
        is_owed = latest > 1 and latest - 1 not in pad.rows
        self.round_to_write = latest - 1 if is_just_dealt and is_owed else latest
