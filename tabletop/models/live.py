"""Records whose open pages follow each change."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from django.db import models, transaction
from django.utils import timezone

from tabletop.core.refusals import Refusal
from tabletop.models import notices
from tabletop.models.records import Record, record_models

STALE = "Your page was behind, so nothing was changed. This is how things stand now."


class LiveRecord(Record):
    version = models.PositiveIntegerField(default=0)
    """Rises with every change. Pages post the version that they show."""

    hide_route = "hide"

    class Meta:
        abstract = True

    @contextmanager
    def changing(self, shown_version: int | None = None) -> Iterator[None]:
        """Make one change: lock, bring up to date, then save and announce the next version.

        With ``shown_version``, refuse unless the record is still at that version.
        """
        with transaction.atomic():
            # This takes the lock. If the version matches, the record need not be read again.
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
                self.forget_cached()
                raise
            notices.announce(self.link, self.version)

    def refuse_if_stale(self, shown_version: int) -> None:
        if shown_version != self.version:
            raise Refusal(STALE)

    def forget_cached(self) -> None:
        """Drop what was read from other tables, since it may be out of date."""

    def _lock_and_reload(self) -> None:
        try:
            self.refresh_from_db(from_queryset=type(self)._base_manager.select_for_update())
        except self.DoesNotExist:
            raise Refusal(f"This {self._meta.verbose_name} has been deleted.") from None
        self.forget_cached()
        if self.actor:
            self.act_as(*self.actor)

    def _field_values(self) -> dict[str, Any]:
        values = {field.attname: getattr(self, field.attname) for field in self._meta.fields}
        # A JSON field's list or dict can be changed in place, so those are copied.
        return values | {
            name: deepcopy(value)
            for name, value in values.items()
            if isinstance(value, list | dict)
        }

    def _fields_changed_from(self, values: dict[str, Any]) -> list[str]:
        return [name for name, value in values.items() if getattr(self, name) != value]


def present_versions(links: Collection[str]) -> dict[str, int]:
    """The version of each of these records that still exists."""
    versions: dict[str, int] = {}
    for model in record_models():
        if issubclass(model, LiveRecord):
            versions.update(
                model._base_manager.filter(link__in=links).values_list("link", "version")
            )
    return versions
