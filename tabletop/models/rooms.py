"""Records that people share live, from seats."""

from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from django.db import models
from django.utils.functional import cached_property

from tabletop.core import tokens
from tabletop.core.names import NAME_LENGTH
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models.live import LiveRecord
from tabletop.models.records import RecordQuerySet

R = TypeVar("R", bound="Room[Any]")
S = TypeVar("S", bound="Seat")


class Seat(models.Model):
    """A place for one player. A subclass adds the key to its room, named ``seats`` in reverse."""

    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    holder = models.CharField(max_length=64, blank=True, db_index=True)
    key = models.CharField(max_length=tokens.LENGTH, default=tokens.new_token)
    """The secret in the link that moves this seat to another device."""

    class Meta:
        abstract = True
        ordering = ["number"]

    def __str__(self) -> str:
        return self.name or f"Player {self.number}"

    @property
    def is_free(self) -> bool:
        return not self.holder

    def give_to(self, visitor: Visitor | None, name: str) -> None:
        """Change hands, or become free. The link that the last holder knew stops working."""
        self.holder, self.name, self.key = visitor or "", name, tokens.new_token()
        self.save(update_fields=["holder", "name", "key"])


class RoomQuerySet(RecordQuerySet[R]):
    def belonging_to(self, visitor: Visitor) -> Self:
        # A union lets each half use its index, where OR would scan the table.
        rooms = self.model._base_manager.order_by().values("pk")
        own = rooms.filter(owner=visitor).union(rooms.filter(seats__holder=visitor))
        return self.filter(pk__in=own).prefetch_related("seats")

    def pass_on(self, old: Visitor, new: Visitor) -> None:
        # A new version locks each room, and makes its open pages ask who they now are.
        self.belonging_to(old).update(version=models.F("version") + 1)
        relation: Any = self.model._meta.get_field("seats")
        for seat in relation.related_model.objects.filter(holder=old):
            seat.give_to(new, seat.name)
        super().pass_on(old, new)


if TYPE_CHECKING:

    class SeatedRecord(LiveRecord, Generic[S]):
        seats: models.Manager[S]

        class Meta:
            abstract = True

else:
    # Migrations list a model's bases, and cannot rebuild one that has Generic among them.
    SeatedRecord = LiveRecord


class Room(SeatedRecord[S]):
    objects = RoomQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        abstract = True

    @cached_property
    def seating(self) -> list[S]:
        return list(self.seats.all())

    @property
    def free_seat(self) -> S | None:
        return next((seat for seat in self.seating if seat.is_free), None)

    def seats_of(self, visitor: Visitor) -> list[S]:
        return [seat for seat in self.seating if seat.holder == visitor]

    def join(self, visitor: Visitor, name: str = "") -> S:
        with self.changing():
            if self.seats_of(visitor):
                raise Refusal("You already have a seat.")
            if (seat := self.free_seat) is None:
                raise Refusal("Every seat is taken, so you are watching.")
            seat.give_to(visitor, name)
            self.seat_taken(seat)
        return seat

    def seat_with_key(self, key: str) -> S:
        for seat in self.seating:
            if seat.key == key and not seat.is_free:
                return seat
        raise Refusal("That seat link has been used. Get a new one on the device with the seat.")

    def move_seat(self, key: str, visitor: Visitor) -> None:
        with self.changing():
            seat = self.seat_with_key(key)
            if self.seats_of(visitor):
                raise Refusal("This browser already has a seat. Open the link on another device.")
            previous = Visitor(seat.holder)
            seat.give_to(visitor, seat.name)
            self.seat_moved(previous, visitor)

    def seat_taken(self, seat: S) -> None:
        """Called within the change in which someone joins."""

    def seat_moved(self, previous: Visitor, visitor: Visitor) -> None:
        """Called within the change in which a player moves to another device."""

    def forget_cached(self) -> None:
        vars(self).pop("seating", None)
