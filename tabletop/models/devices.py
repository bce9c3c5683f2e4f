"""Lets several browsers be one person. A browser that has no row here is a person of its own."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Self

from django.db import models, transaction

from tabletop.core import tokens
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models.locks import Lock
from tabletop.models.records import HiddenRecord, record_models

ONE_TIME_LINK_LASTS = timedelta(minutes=15)
NO_SUCH_LINK = (
    "That link has been used, has expired or has been withdrawn. "
    "Get a new one on a device that has your games."
)


class DeviceQuerySet(models.QuerySet["Device"]):
    def visitor_using(self, browser: str) -> Visitor:
        found = self.filter(browser=browser).values_list("visitor", flat=True)
        return Visitor(next(iter(found), browser))

    def others_of(self, visitor: Visitor, browser: str) -> Self:
        return self.filter(visitor=visitor).exclude(browser=browser)

    def join(self, browser: str, key: str, now: datetime) -> None:
        """Make a browser the person whose link it has. What it had already goes with it."""
        with transaction.atomic():
            Lock.PEOPLE.take()
            if (link := DeviceLink.objects.usable(now).filter(key=key).first()) is None:
                raise Refusal(NO_SUCH_LINK)
            old, new = self.visitor_using(browser), Visitor(link.visitor)
            if old == new:
                return
            if not link.is_for_recovery:
                link.delete()
            _pass_on(old, new)
            self.get_or_create(browser=browser, defaults={"visitor": old})
            self.filter(visitor=old).update(visitor=new, joined_at=now)
        self.collect_stragglers(browser, old)

    def sign_out_others(self, browser: str) -> None:
        """Every browser gets an identity that none has had, and this one takes everything."""
        with transaction.atomic():
            Lock.PEOPLE.take()
            old, new = self.visitor_using(browser), _new_visitor()
            _pass_on(old, new)
            self.update_or_create(browser=browser, defaults={"visitor": new, "joined_at": None})
            for other in self.filter(visitor=old):
                self.filter(pk=other.pk).update(visitor=_new_visitor(), joined_at=None)
        self.collect_stragglers(browser, old)

    def collect_stragglers(self, browser: str, was: Visitor) -> None:
        """If a browser is no longer who it was, give it what was made meanwhile in that name.

        This follows both a change of identity and a request that may have made something.
        Whichever commits later sees the other.
        """
        if self.visitor_using(browser) != was:
            with suppress(Refusal), transaction.atomic():
                Lock.PEOPLE.take()
                _pass_on(was, self.visitor_using(browser))


class Device(models.Model):
    browser = models.CharField(max_length=64, unique=True)
    """The hash of its cookie's token."""
    visitor = models.CharField(max_length=64, db_index=True)
    joined_at = models.DateTimeField(null=True)

    objects = DeviceQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Device {self.pk}"


class DeviceLinkQuerySet(models.QuerySet["DeviceLink"]):
    def usable(self, now: datetime) -> Self:
        return self.filter(models.Q(is_for_recovery=True) | models.Q(expires_at__gt=now))

    @transaction.atomic
    def make_one_time(self, browser: str, now: datetime) -> None:
        """It takes the place of the person's last one."""
        fresh = {"key": tokens.new_token(), "expires_at": now + ONE_TIME_LINK_LASTS}
        self.update_or_create(visitor=_enrolled(browser), is_for_recovery=False, defaults=fresh)

    @transaction.atomic
    def make_for_recovery(self, browser: str) -> None:
        """A person who has one keeps it, since they may have saved it."""
        self.get_or_create(visitor=_enrolled(browser), is_for_recovery=True)


class DeviceLink(models.Model):
    """Makes another browser this person: once and soon, or for recovery until it is withdrawn."""

    visitor = models.CharField(max_length=64)
    key = models.CharField(max_length=tokens.LENGTH, unique=True, default=tokens.new_token)
    is_for_recovery = models.BooleanField(default=True)
    expires_at = models.DateTimeField(null=True)

    objects = DeviceLinkQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["visitor", "is_for_recovery"], name="one_link_a_kind")
        ]

    def __str__(self) -> str:
        return f"Device link {self.pk}"


def _new_visitor() -> Visitor:
    return Visitor(tokens.digest(tokens.new_token()))


def _enrolled(browser: str) -> str:
    """Who a browser is. It is given a row, so that another device can sign it out."""
    Lock.PEOPLE.take()
    return Device.objects.get_or_create(browser=browser, defaults={"visitor": browser})[0].visitor


def _pass_on(old: Visitor, new: Visitor) -> None:
    DeviceLink.objects.filter(visitor=old).delete()
    for model in record_models():
        model.objects.pass_on(old, new)
    hidden_by_both = HiddenRecord.objects.filter(visitor=new).values("link")
    HiddenRecord.objects.filter(visitor=old, link__in=hidden_by_both).delete()
    HiddenRecord.objects.filter(visitor=old).update(visitor=new)
