"""What hand files, tables and games have in common: a link, an owner and dates."""

from datetime import datetime
from functools import lru_cache
from typing import Self, TypeVar

from django.apps import apps
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from tabletop.core import tokens
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models.farewells import Farewell
from tabletop.models.roles import Role

R = TypeVar("R", bound="Record")


class RecordQuerySet(models.QuerySet[R]):
    def belonging_to(self, visitor: Visitor) -> Self:
        return self.filter(owner=visitor)

    def pass_on(self, old: Visitor, new: Visitor) -> None:
        """Give one person all that another has, within the caller's transaction."""
        self.filter(owner=old).update(owner=new)

    def unused_since(self, cutoff: datetime) -> Self:
        """What ``prune`` may delete."""
        return self.filter(updated_at__lt=cutoff)

    def under_way(self) -> Self:
        """Those that are in the middle of play, which the home page puts first."""
        return self.none()

    def listed_for(self, visitor: Visitor) -> Self:
        hidden = HiddenRecord.objects.filter(visitor=visitor).values("link")
        return self.belonging_to(visitor).exclude(link__in=hidden).order_by("-updated_at")


class Record(models.Model):
    """Something that a browser made, and that anyone with its link may look at."""

    link = models.CharField(max_length=tokens.LENGTH, unique=True, default=tokens.new_token)
    owner = models.CharField(max_length=64, blank=True, db_index=True)
    created_at = models.DateTimeField("created", default=timezone.now)
    updated_at = models.DateTimeField("last changed", default=timezone.now, db_index=True)
    is_example = models.BooleanField("example", default=False)
    size = models.PositiveBigIntegerField("bytes uploaded", default=0, db_index=True)

    objects = RecordQuerySet.as_manager()

    actor: tuple[Role, Visitor] | None = None
    """Who is changing this copy of the record, if a page is."""

    class Meta:
        abstract = True

    def __class_getitem__(cls, _: object) -> type[Self]:
        return cls  # Allows Room[Seat].

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    def url(self, route: str, *arguments: object) -> str:
        """The address of one of this record's named routes."""
        return _address(f"{self._meta.app_label}:{route}", self.link, *map(str, arguments))

    @property
    def summary(self) -> str:
        """A few words for lists, on how it stands."""
        raise NotImplementedError

    def awaits(self, visitor: Visitor) -> bool:
        """Whether it is this browser's turn."""
        return False

    def admits(self, role: Role, visitor: Visitor) -> bool:
        return role.is_held(self, visitor)

    def act_as(self, role: Role, visitor: Visitor) -> None:
        """Refuse a visitor who lacks the role. ``changing`` asks again if the record moves on."""
        if not self.admits(role, visitor):
            raise Refusal(role.refusal)
        self.actor = role, visitor

    @transaction.atomic
    def discard(self, farewell: str = "", onward: str = "") -> None:
        """Delete the record with all its history. Its link then says the farewell."""
        # Locked first, so that no move adds a row to the history while it goes.
        type(self)._base_manager.select_for_update().filter(pk=self.pk).exists()
        HiddenRecord.objects.filter(link=self.link).delete()
        if farewell:
            Farewell.objects.leave([self.link], farewell, onward)
        self.delete()

    def hide_from(self, visitor: Visitor) -> None:
        HiddenRecord.objects.get_or_create(visitor=visitor, link=self.link)


class HiddenRecord(models.Model):
    """A record that a browser has taken off its own list."""

    visitor = models.CharField(max_length=64)
    link = models.CharField(max_length=tokens.LENGTH, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "link"], name="hidden_once")]

    def __str__(self) -> str:
        return f"Hidden record {self.pk}"


def record_models() -> list[type[Record]]:
    return [
        model for model in apps.get_models() if issubclass(model, Record) and not model._meta.proxy
    ]


@lru_cache(maxsize=8192)
def _address(route: str, *arguments: str) -> str:
    """Every update of a room shows the same addresses again, and reversing is slow."""
    return reverse(route, args=arguments)
