"""Presses of a button that were made lately. Every server can tell a repeat by them."""

from datetime import timedelta

from django.db import IntegrityError, models
from django.utils import timezone

REMEMBERED_FOR = timedelta(minutes=10)
FORGET_EVERY = 200


class AlreadyPressed(Exception):
    """The transaction in which this is raised must be rolled back."""


class PressQuerySet(models.QuerySet["Press"]):
    def claim(self, key: str, leads_to: str = "") -> "Press":
        try:
            press = self.create(key=key, led_to=leads_to)
        except IntegrityError:
            raise AlreadyPressed from None
        if press.pk % FORGET_EVERY == 0:
            self.filter(made_at__lt=press.made_at - REMEMBERED_FOR).delete()
        return press


class Press(models.Model):
    key = models.CharField(max_length=64, unique=True)
    """The hash of the page that was shown, the address, and all that was sent."""
    made_at = models.DateTimeField(default=timezone.now)
    led_to = models.TextField(blank=True)
    """Empty while the press is being worked on."""

    objects = PressQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Press {self.pk}"

    def settle(self, led_to: str) -> None:
        """Say where it led. One that led nowhere is forgotten."""
        if not led_to:
            self.delete()
        elif led_to != self.led_to:
            self.led_to = led_to
            self.save(update_fields=["led_to"])
