"""Seats, and what sitting in one lets a browser see."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db import models

from dealer.rules.visibility import Visibility
from tabletop import models as shared
from tabletop.core.tokens import Visitor


class Seat(shared.Seat):
    session = models.ForeignKey(
        "dealer.DealingSession", models.CASCADE, related_name="seats", db_index=False
    )
    taken_at_version = models.PositiveIntegerField(default=0)
    is_computer = models.BooleanField(default=False)
    """Such a seat is still free for a person to take."""

    class Meta(shared.Seat.Meta):
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="seat_once")]

    @property
    def sitter(self) -> str:
        """Whoever plays here, or nothing if the seat is empty."""
        return str(self) if self.holder or self.is_computer else ""

    def give_to(self, visitor: Visitor | None, name: str, *, is_computer: bool = False) -> None:
        super().give_to(visitor, name)
        if is_computer != self.is_computer:
            self.is_computer = is_computer
            self.save(update_fields=["is_computer"])

    def note_taken(self, version: int) -> None:
        self.taken_at_version = version
        self.save(update_fields=["taken_at_version"])


class Stay(NamedTuple):
    """A seat that someone has left, and the table's versions while they had it."""

    seat: int
    versions: range


@dataclass(frozen=True, slots=True)
class Viewer:
    """Someone who looks at a table. By default, a watcher of a private one."""

    seat: Seat | None = None
    sees_all: bool = False
    stays: tuple[Stay, ...] = ()

    def visibility_at(self, version: int) -> Visibility:
        """A seat comes with its hand, but not with what an earlier holder drew or passed."""
        if self.seat and version >= self.seat.taken_at_version:
            return Visibility(self.seat.number, self.sees_all)
        seats = (stay.seat for stay in self.stays if version in stay.versions)
        return Visibility(next(seats, None), self.sees_all)
