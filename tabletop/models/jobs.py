"""Long work that someone is waiting for. It is in the database so that any server can tell."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from tabletop.core.refusals import Refusal

REPORT_EVERY = timedelta(seconds=0.5)
SILENT_FOR_AT_MOST = timedelta(seconds=15)
CANCELLED = "That was cancelled, and nothing was stored."


class JobQuerySet(models.QuerySet["Job"]):
    def under_way(self, now: datetime) -> Self:
        """Leaves out the jobs of a server that was killed."""
        return self.filter(seen_at__gte=now - SILENT_FOR_AT_MOST).order_by("pk")

    def start(self, owner: str, label: str) -> "Job":
        self.filter(seen_at__lt=timezone.now() - timedelta(days=1)).delete()
        return self.create(owner=owner, label=label[:255])


class Job(models.Model):
    """Deleting a job cancels it."""

    owner = models.CharField(max_length=64)
    label = models.CharField(max_length=255)
    fraction_done = models.FloatField(null=True)
    """None while it waits for a worker."""
    seen_at = models.DateTimeField(default=timezone.now)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return self.label

    def report(self, fraction_done: float) -> None:
        """Say how far the work has come, as often as is convenient. Raises if it was cancelled."""
        if self.fraction_done is None or timezone.now() - self.seen_at >= REPORT_EVERY:
            self.fraction_done = fraction_done
            self.keep_alive(fraction_done=fraction_done)

    def keep_alive(self, **changes: float) -> None:
        self.seen_at = timezone.now()
        if not Job.objects.filter(pk=self.pk).update(seen_at=self.seen_at, **changes):
            raise Refusal(CANCELLED)
