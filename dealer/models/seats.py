"""Seats, and what sitting in one lets a browser see."""

from dataclasses import dataclass

from django.db import models

from dealer.rules.visibility import Visibility
from tabletop import models as shared


class Seat(shared.Seat):
    session = models.ForeignKey(
        "dealer.DealingSession", models.CASCADE, related_name="seats", db_index=False
    )
    taken_at_version = models.PositiveIntegerField(default=0)

    class Meta(shared.Seat.Meta):
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="seat_once")]

    @property
    def sitter(self) -> str:
        """The holder's name, or nothing if the seat is empty."""
        return "" if self.is_free else str(self)

    def note_taken(self, version: int) -> None:
        self.taken_at_version = version
        self.save(update_fields=["taken_at_version"])


@dataclass(frozen=True, slots=True)
class Viewer:
    """Someone who looks at a table. By default, a watcher of a private one."""

    seat: Seat | None = None
    sees_all: bool = False

    def visibility_at(self, version: int) -> Visibility:
        """A seat comes with its hand, but not with what an earlier holder drew or passed."""
        if self.seat and version >= self.seat.taken_at_version:
            return Visibility(self.seat.number, self.sees_all)
        return Visibility(sees_all=self.sees_all)
