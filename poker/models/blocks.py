"""A file's contents are stored in blocks: a row for each hand would take hundreds of times as long.

Every block of a series but its last is full, so an item's index tells which block holds it.
"""

from collections.abc import Iterator

from django.db import models

BLOCKS_PER_QUERY = 16


class Series(models.TextChoices):
    ORIGINAL = "original", "the bytes that were uploaded"
    HANDS = "hands", "the hands, in the file's order"
    INVALID = "invalid", "the invalid lines"
    NOTICES = "notices", "the notices"
    BY_NAME = "by_name", "each hand's place, sorted by name and then by line"
    BY_STRENGTH = "by_strength", "each hand's place, strongest first"


class BlockQuerySet(models.QuerySet["Block"]):
    def contents(self, numbers: set[int] | range) -> dict[int, bytes]:
        rows = self.filter(number__in=numbers).values_list("number", "data")
        return {number: bytes(data) for number, data in rows}

    def in_order(self, total: int) -> Iterator[bytes]:
        """All ``total`` blocks, by short queries, so that a slow download holds nothing open."""
        for start in range(0, total, BLOCKS_PER_QUERY):
            numbers = range(start, min(start + BLOCKS_PER_QUERY, total))
            found = self.contents(numbers)
            if len(found) < len(numbers):
                raise Block.DoesNotExist("The file was deleted while it was being read.")
            yield from (found[number] for number in numbers)

    def first_reaching(self, line: int) -> "Block | None":
        """The first block that ends at or after the line."""
        return self.filter(last_line__gte=line).order_by("last_line").first()


class Block(models.Model):
    file = models.ForeignKey(
        "poker.HandFile", models.CASCADE, related_name="blocks", db_index=False
    )
    series = models.CharField(max_length=12, choices=Series)
    number = models.PositiveIntegerField()
    last_line = models.PositiveBigIntegerField(default=0)
    data = models.BinaryField()

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["file", "series", "number"], name="one_block_a_number")
        ]
        indexes = [models.Index(fields=["file", "series", "last_line"], name="block_by_line")]

    def __str__(self) -> str:
        return f"Block {self.number} of {self.get_series_display()}"
