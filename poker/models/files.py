"""A hand file: how it is stored, in steps that never hold the database for long, and removed."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import BinaryIO, ClassVar

from django.db import Error, models, transaction
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from poker.models import packing
from poker.models.blocks import Block, BlockQuerySet, Series
from poker.models.splitting import BlockSplitter
from poker.rules import HandName, Kind
from poker.rules.chance import name_chances
from tabletop.core.refusals import Refusal
from tabletop.models import Record, RecordQuerySet

BYTES_PER_TRANSACTION = 4 * 1024 * 1024
BLOCKS_PER_DELETION = 100
# A running upload writes every few seconds, so one that is silent this long was killed.
ABANDONED_AFTER = timedelta(hours=1)


class State(models.TextChoices):
    STORING = "storing"
    STORED = "stored"
    DISCARDED = "discarded"


@dataclass(frozen=True)
class Share:
    """How many of a file's hands have a name, and how many chance would give it."""

    name: HandName
    count: int
    expected: float


RecordManager = models.Manager.from_queryset(RecordQuerySet)


class StoredFiles(RecordManager["HandFile"]):
    def get_queryset(self) -> RecordQuerySet["HandFile"]:
        return super().get_queryset().filter(state=State.STORED)


class HandFile(Record):
    name = models.CharField(max_length=255)
    kind = models.CharField(
        "kind of line",
        max_length=10,
        choices=[(kind.value, kind.label) for kind in Kind if not kind.variant.has_board],
    )
    state = models.CharField(max_length=10, choices=State, default=State.STORING, db_index=True)
    hand_count = models.PositiveBigIntegerField("hands", default=0)
    invalid_count = models.PositiveBigIntegerField("invalid lines", default=0)
    notice_count = models.PositiveBigIntegerField("notices", default=0)
    name_counts = models.JSONField(default=dict)
    """How many hands have each name that occurs."""
    line_sizes = models.JSONField(default=dict)
    """How many hands' lines have each number of cards."""

    # The default manager hides files that are half stored or half removed. `sweep` finds them.
    objects: ClassVar[StoredFiles] = StoredFiles()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("poker:file", args=[self.link])

    @property
    def summary(self) -> str:
        noun = "showdown" if self.kind == Kind.SHOWDOWN else "hand"
        hands, invalid = self.hand_count, self.invalid_count
        summary = f"{hands:,} {noun}{pluralize(hands)}"
        return f"{summary}, {invalid:,} invalid line{pluralize(invalid)}" if invalid else summary

    def count_of(self, name: HandName) -> int:
        return int(self.name_counts.get(name, 0))

    def shares(self) -> list[Share]:
        """The ten names, best first."""
        variant = Kind(self.kind).variant
        odds = [
            (n, name_chances(variant, int(size) // players, players) or {})
            for size, n in self.line_sizes.items()
            if (players := int(size) // 5)
        ]
        return [
            Share(name, self.count_of(name), sum(n * chance[name] for n, chance in odds))
            for name in reversed(HandName)
        ]

    def series(self, series: Series) -> BlockQuerySet:
        return Block.objects.filter(file=self, series=series)

    def original(self) -> Iterator[bytes]:
        total = len(range(0, self.size, packing.BYTES_PER_BLOCK))
        return self.series(Series.ORIGINAL).in_order(total)

    def store(self, stream: BinaryIO, progress: Callable[[int], object] = lambda _: None) -> None:
        """Name a seekable file's hands, and save this new record with all of them or not at all."""
        self.sweep(timezone.now())
        self.name = self.name[:255]
        splitter = BlockSplitter(Kind(self.kind))
        try:
            last_blocks = self._commit_all_but_last(splitter.split(stream, progress))
            self.size, self.state = stream.tell(), State.STORED
            self.hand_count, self.name_counts = splitter.tally.hands, dict(+splitter.tally.names)
            self.invalid_count, self.notice_count = splitter.tally.invalid, splitter.tally.notices
            self.line_sizes = {str(size): count for size, count in splitter.line_sizes.items()}
            self._commit(last_blocks)
        except BaseException:
            # If it is the database that failed, a later sweep will do this.
            with suppress(Error):
                self.discard()
            raise

    def discard(self) -> None:
        """Remove the file. It vanishes at once, and its blocks then go a few at a time."""
        row = HandFile._base_manager.filter(pk=self.pk)
        if not row.update(state=State.DISCARDED):
            return
        blocks = Block.objects.filter(file=self)
        some = blocks.values("pk")[:BLOCKS_PER_DELETION]
        while Block.objects.filter(pk__in=some).delete()[0] == BLOCKS_PER_DELETION:
            time.sleep(0.02)  # SQLite's writers don't queue, so leave them a gap.
        row.delete()

    @classmethod
    def sweep(cls, now: datetime) -> None:
        """Remove what killed servers left behind."""
        quiet = cls._base_manager.filter(updated_at__lt=now - ABANDONED_AFTER)
        for leftover in quiet.filter(state__in=[State.STORING, State.DISCARDED]):
            # Check again while marking it, in case its upload has just resumed or finished.
            if (
                quiet.filter(pk=leftover.pk)
                .exclude(state=State.STORED)
                .update(state=State.DISCARDED)
            ):
                leftover.discard()

    def _commit_all_but_last(self, blocks: Iterable[Block]) -> list[Block]:
        """Commit the blocks in groups. The last group is returned, to commit with the totals."""
        group, size = [], 0
        for block in blocks:
            group.append(block)
            size += len(block.data)
            if size >= BYTES_PER_TRANSACTION:
                self._commit(group)
                group, size = [], 0
        return group

    @transaction.atomic
    def _commit(self, blocks: list[Block]) -> None:
        self.updated_at = timezone.now()
        row = HandFile._base_manager.filter(pk=self.pk, state=State.STORING)
        if self.pk and not row.update(updated_at=self.updated_at):
            raise Refusal("Storing the file stalled for too long, so it was dropped. Try again.")
        self.save()
        for block in blocks:
            block.file = self
        Block.objects.bulk_create(blocks)
