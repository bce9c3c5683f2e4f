"""Records that people share live, from seats."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from django.db import models, transaction
from django.utils import timezone
from django.utils.functional import cached_property

from tabletop.core import tokens
from tabletop.core.names import NAME_LENGTH
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import notices
from tabletop.models.records import Record, RecordQuerySet, Who, record_models

STALE = "Your page was behind, so nothing was changed. This is how things stand now."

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

    class SeatedRecord(Record, Generic[S]):
        seats: models.Manager[S]

        class Meta:
            abstract = True

else:
    # Migrations list a model's bases, and cannot rebuild one that has Generic among them.
    SeatedRecord = Record


class Room(SeatedRecord[S]):
    version = models.PositiveIntegerField(default=0)
    """Rises with every change. Pages post the version that they show."""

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

    def admits(self, who: Who, visitor: Visitor) -> bool:
        if who is Who.PLAYER:
            return bool(self.seats_of(visitor))
        return super().admits(who, visitor)

    @contextmanager
    def changing(self, shown_version: int | None = None) -> Iterator[None]:
        """Make one change: lock, bring up to date, then save and announce the next version.

        With ``shown_version``, refuse unless the room is still at that version.
        """
        with transaction.atomic():
            # This takes the lock. If the version matches, the room need not be read again.
            unchanged = type(self)._base_manager.filter(pk=self.pk, version=self.version)
            if not unchanged.update(version=self.version):
                self._lock_and_reload()
            if shown_version is not None:
                self.refuse_if_stale(shown_version)
            before = self._field_values()
            self.version += 1
            self.updated_at = timezone.now()
            try:
                yield
                self.save(update_fields=self._fields_changed_from(before))
            except BaseException:
                vars(self).update(before)
                vars(self).pop("seating", None)
                raise
            notices.announce(self.link, self.version)

    def refuse_if_stale(self, shown_version: int) -> None:
        if shown_version != self.version:
            raise Refusal(STALE)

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
            for held in self.seats_of(previous):
                held.give_to(visitor, held.name)
            self.seat_moved(previous, visitor)

    def seat_taken(self, seat: S) -> None:
        """Called within the change in which someone joins."""

    def seat_moved(self, previous: Visitor, visitor: Visitor) -> None:
        """Called within the change in which a player moves to another device."""

    def _lock_and_reload(self) -> None:
        try:
            self.refresh_from_db(from_queryset=type(self)._base_manager.select_for_update())
        except self.DoesNotExist:
            raise Refusal(f"This {self._meta.verbose_name} has been deleted.") from None
        vars(self).pop("seating", None)

    def _field_values(self) -> dict[str, Any]:
        # Copied, because a JSON field's list or dict can be changed in place.
        return deepcopy(
            {field.attname: getattr(self, field.attname) for field in self._meta.fields}
        )

    def _fields_changed_from(self, values: dict[str, Any]) -> list[str]:
        return [name for name, value in values.items() if getattr(self, name) != value]


def present_versions(links: Collection[str]) -> dict[str, int]:
    """The version of each of these rooms that still exists."""
    versions: dict[str, int] = {}
    for model in record_models():
        if issubclass(model, Room):
            versions.update(
                model._base_manager.filter(link__in=links).values_list("link", "version")
            )
    return versions
