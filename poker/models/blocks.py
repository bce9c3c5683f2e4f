"""A file's contents are stored in blocks: a row for each hand would take hundreds of times as long.

Every block of a series but its last is full, so an item's index tells which block holds it.
"""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import models

from poker.models import packing
from tabletop.core.refusals import Refusal

BLOCKS_PER_QUERY = 16
DELETED = "The file was deleted while it was being read."


class Series(models.TextChoices):
    ORIGINAL = "original", "the bytes that were uploaded"
    HANDS = "hands", "the hands, in the file's order"
    INVALID = "invalid", "the invalid lines"
    NOTICES = "notices", "the notices"
    BY_NAME = "by_name", "each hand's index, sorted by name and then by line"
    BY_STRENGTH = "by_strength", "each hand's index, strongest first"
    DIFFERING = "differing", "the index of each hand that is not as expected"
    DIFFERING_BY_STRENGTH = "diff_sorted", "the same, strongest first"


class BlockQuerySet(models.QuerySet["Block"]):
    def by_number(self, numbers: Iterable[int]) -> dict[int, "Block"]:
        return {block.number: block for block in self.filter(number__in=numbers)}

    def in_order(self, numbers: range) -> Iterator["Block"]:
        """These blocks, by short queries, so that a slow download holds nothing open."""
        for start in range(0, len(numbers), BLOCKS_PER_QUERY):
            some = numbers[start : start + BLOCKS_PER_QUERY]
            found = self.by_number(some)
            if len(found) < len(some):
                raise Block.DoesNotExist(DELETED)
            yield from (found[number] for number in some)

    def first_reaching(self, line: int) -> "Block | None":
        """The first block that ends at or after the line."""
        return self.filter(last_line__gte=line).order_by("last_line", "number").first()


class Block(models.Model):
    file = models.ForeignKey(
        "poker.HandFile", models.CASCADE, related_name="blocks", db_index=False
    )
    series = models.CharField(max_length=12, choices=Series)
    number = models.PositiveIntegerField()
    last_line = models.PositiveBigIntegerField(default=0)
    version = models.PositiveSmallIntegerField("version of the packing", null=True)
    """None is version 1. To fill that in, SQLite would have had to copy every stored file."""
    data = models.BinaryField()

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["file", "series", "number"], name="one_block_a_number")
        ]
        indexes = [models.Index(fields=["file", "series", "last_line"], name="block_by_line")]

    def __str__(self) -> str:
        return f"Block {self.number} of {self.get_series_display()}"


class OriginalStream(io.RawIOBase):
    """The blocks of an original as a seekable file, which loads only those that are read."""

    def __init__(self, blocks: BlockQuerySet, size: int) -> None:
        self._blocks = blocks
        self._size = size
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origins = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}
        self._position = max(0, origins[whence] + offset)
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._size:
            return 0
        number, start = divmod(self._position, packing.BYTES_PER_BLOCK)
        if (block := self._blocks.filter(number=number).first()) is None:
            raise Refusal(DELETED)
        chunk = bytes(block.data)[start : start + len(buffer)]
        buffer[: len(chunk)] = chunk
        self._position += len(chunk)
        return len(chunk)
