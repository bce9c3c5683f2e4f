"""Lets several browsers be one person. A browser that has no row here is a person of its own."""

from django.db import models, transaction

from tabletop.core import tokens
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models.records import HiddenRecord, record_models

WITHDRAWN = "That link has been withdrawn. Get a new one on a device that has your games."


class DeviceQuerySet(models.QuerySet["Device"]):
    def visitor_using(self, browser: str) -> Visitor:
        found = self.filter(browser=browser).values_list("visitor", flat=True)
        return Visitor(next(iter(found), browser))

    @transaction.atomic
    def join(self, browser: str, key: str) -> None:
        """Make a browser the person whose link it has. What it had already goes with it."""
        link = DeviceLink.objects.select_for_update().filter(key=key).first()
        if link is None:
            raise Refusal(WITHDRAWN)
        old, new = self.visitor_using(browser), Visitor(link.visitor)
        if old != new:
            _pass_on(old, new)
            self.filter(visitor=old).update(visitor=new)
            self.update_or_create(browser=browser, defaults={"visitor": new})

    @transaction.atomic
    def sign_out_others(self, browser: str) -> None:
        """This browser takes everything to a new identity, which no other has ever had."""
        old, new = self.visitor_using(browser), Visitor(tokens.digest(tokens.new_token()))
        _pass_on(old, new)
        self.filter(visitor=old).delete()
        self.create(browser=browser, visitor=new)


class Device(models.Model):
    browser = models.CharField(max_length=64, unique=True)
    """The hash of its cookie's token."""
    visitor = models.CharField(max_length=64, db_index=True)

    objects = DeviceQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Device {self.pk}"


class DeviceLinkQuerySet(models.QuerySet["DeviceLink"]):
    @transaction.atomic
    def make_for(self, browser: str) -> "DeviceLink":
        device, _ = Device.objects.get_or_create(browser=browser, defaults={"visitor": browser})
        return self.get_or_create(visitor=device.visitor)[0]


class DeviceLink(models.Model):
    """A person's private link. It works until it is withdrawn, so it can stand in for a cookie."""

    visitor = models.CharField(max_length=64, unique=True)
    key = models.CharField(max_length=tokens.LENGTH, unique=True, default=tokens.new_token)

    objects = DeviceLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Device link {self.pk}"


def _pass_on(old: Visitor, new: Visitor) -> None:
    # The link goes first, so that a browser that is joining by it either comes along or fails.
    DeviceLink.objects.filter(visitor=old).delete()
    for model in record_models():
        model.objects.pass_on(old, new)
    hidden_by_both = HiddenRecord.objects.filter(visitor=new).values("link")
    HiddenRecord.objects.filter(visitor=old, link__in=hidden_by_both).delete()
    HiddenRecord.objects.filter(visitor=old).update(visitor=new)
