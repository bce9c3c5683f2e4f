"""What happened to a record that has gone, for whoever still has its page or its link."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import models
from django.utils import timezone

from tabletop.core import tokens

KEPT_FOR = timedelta(days=30)


class FarewellQuerySet(models.QuerySet["Farewell"]):
    def leave(self, links: Iterable[str], words: str, onward: str = "") -> None:
        self.filter(left_at__lt=timezone.now() - KEPT_FOR).delete()
        farewells = (Farewell(link=link, words=words, onward=onward) for link in links)
        self.bulk_create(farewells, ignore_conflicts=True)


class Farewell(models.Model):
    link = models.CharField(max_length=tokens.LENGTH, unique=True)
    words = models.TextField()
    onward = models.TextField(blank=True)
    """Where its visitors may want to go instead of the home page."""
    left_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = FarewellQuerySet.as_manager()

    def __str__(self) -> str:
        return self.words
