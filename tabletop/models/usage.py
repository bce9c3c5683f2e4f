"""Counts for the hourly limits. They live in the database, so every server shares them."""

from django.db import models, transaction


class UsageQuerySet(models.QuerySet["Usage"]):
    @transaction.atomic
    def spend(self, kind: str, address: str, hour: int, amount: int, limit: int) -> bool:
        """Add to this hour's count, unless that would take it past ``limit``."""
        usage, is_first = self.get_or_create(kind=kind, address=address, hour=hour)
        if is_first:
            self.filter(hour__lt=hour).delete()
        with_room = self.filter(pk=usage.pk, amount__lte=limit - amount)
        return bool(with_room.update(amount=models.F("amount") + amount))

    def give_back(self, kind: str, address: str, hour: int) -> None:
        spent = self.filter(kind=kind, address=address, hour=hour, amount__gt=0)
        spent.update(amount=models.F("amount") - 1)


class Usage(models.Model):
    hour = models.PositiveIntegerField()
    kind = models.CharField(max_length=50)
    address = models.CharField(max_length=64)
    amount = models.PositiveBigIntegerField(default=0)

    objects = UsageQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hour", "kind", "address"], name="one_count_an_hour")
        ]

    def __str__(self) -> str:
        return f"{self.kind}: {self.amount}"
