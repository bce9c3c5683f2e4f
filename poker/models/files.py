"""A hand file: how it is stored, in steps that never hold the database for long, and removed."""

import io
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import BinaryIO, ClassVar

from django.db import Error, connection, models, transaction
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from poker.models import packing
from poker.models.blocks import Block, BlockQuerySet, OriginalStream, Series
from poker.models.splitting import BlockSplitter, LineShape
from poker.reading.reader import Source
from poker.reading.tally import Tally
from poker.rules import HandName, Kind
from tabletop.core.refusals import Refusal
from tabletop.models import Farewell, Record, RecordQuerySet, disk

MAX_NAME_LENGTH = 255
BYTES_PER_TRANSACTION = 1024 * 1024
BLOCKS_PER_DELETION = 100
# A running upload writes every few seconds, so one that is silent this long was killed.
ABANDONED_AFTER = timedelta(hours=1)
KIND_CHOICES = [(kind.value, kind.label) for kind in Kind]


class State(models.TextChoices):
    STORING = "storing"
    STORED = "stored"
    DISCARDED = "discarded"


RecordManager = models.Manager.from_queryset(RecordQuerySet)


class StoredFiles(RecordManager["HandFile"]):
    def get_queryset(self) -> RecordQuerySet["HandFile"]:
        return super().get_queryset().filter(state=State.STORED)


class HandFile(Record):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    kind = models.CharField("kind of line", max_length=10, choices=KIND_CHOICES)
    state = models.CharField(max_length=10, choices=State, default=State.STORING, db_index=True)
    source = models.CharField(max_length=10, default=Source.TEXT.value)
    remarks = models.JSONField(default=list)
    """Sentences on how the file was read."""
    hand_count = models.PositiveBigIntegerField("hands", default=0)
    invalid_count = models.PositiveBigIntegerField("invalid lines", default=0)
    notice_count = models.PositiveBigIntegerField("notices", default=0)
    checked_count = models.PositiveBigIntegerField("expected answers", default=0)
    differing_count = models.PositiveBigIntegerField("answers that differ", default=0)
    unclear_count = models.PositiveBigIntegerField("of which not understood", default=0)
    better_kind = models.CharField(max_length=10, choices=KIND_CHOICES, blank=True)
    """The kind that the page offers in place of the one that was chosen, if there is one."""
    name_counts = models.JSONField(default=dict)
    """How many hands have each name that occurs."""
    line_shapes = models.JSONField(default=list)
    """The fields of each ``LineShape`` that occurs, followed by how many lines have it."""

    # The default manager hides files that are half stored or half removed. `sweep` finds them.
    objects: ClassVar[StoredFiles] = StoredFiles()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("poker:file", args=[self.link])

    @property
    def summary(self) -> str:
        noun = "showdown" if self.has_players else "hand"
        hands, invalid = self.hand_count, self.invalid_count
        summary = f"{hands:,} {noun}{pluralize(hands)}"
        return f"{summary}, {invalid:,} invalid line{pluralize(invalid)}" if invalid else summary

    @property
    def has_players(self) -> bool:
        return Kind(self.kind).variant.has_players

    @property
    def is_history(self) -> bool:
        return self.source == Source.HISTORY

    @property
    def is_workbook(self) -> bool:
        return self.source == Source.WORKBOOK

    @property
    def shapes(self) -> dict[LineShape, int]:
        return {
            LineShape(Kind(kind), hand_size, players): count
            for kind, hand_size, players, count in self.line_shapes
        }

    def count_of(self, name: HandName) -> int:
        return int(self.name_counts.get(name, 0))

    def series(self, series: Series) -> BlockQuerySet:
        return Block.objects.filter(file=self, series=series)

    def original(self) -> Iterator[bytes]:
        numbers = packing.block_numbers(range(self.size), packing.BYTES_PER_BLOCK)
        return (bytes(block.data) for block in self.series(Series.ORIGINAL).in_order(numbers))

    def open_original(self) -> BinaryIO:
        raw = OriginalStream(self.series(Series.ORIGINAL), self.size)
        return io.BufferedReader(raw, packing.BYTES_PER_BLOCK)

    def rename(self, name: str) -> None:
        self.name, self.updated_at = name, timezone.now()
        HandFile.objects.filter(pk=self.pk).update(name=name, updated_at=self.updated_at)

    def store(self, stream: BinaryIO, progress: Callable[[int], object] = lambda _: None) -> None:
        """Name a seekable file's hands, and save this new record with all of them or not at all."""
        self.sweep(timezone.now())
        self.name = self.name[:MAX_NAME_LENGTH]
        with self.discarded_on_failure():
            splitter = BlockSplitter(stream, Kind(self.kind))
            last_blocks = self._commit_all_but_last(splitter.split(progress))
            self._take_totals(splitter)
            self.size, self.state = stream.tell(), State.STORED
            self._commit(last_blocks)

    @contextmanager
    def discarded_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            # If it is the database that failed, a later sweep will do this.
            with suppress(Error):
                self.discard()
            raise

    def discard(self, farewell: str = "", onward: str = "") -> None:
        """Remove the file. It vanishes at once, and its blocks then go a few at a time."""
        row = HandFile._base_manager.filter(pk=self.pk)
        if not row.update(state=State.DISCARDED):
            return
        blocks = Block.objects.filter(file=self)
        some = blocks.values("pk")[:BLOCKS_PER_DELETION]
        deleted = BLOCKS_PER_DELETION
        while deleted == BLOCKS_PER_DELETION:
            with _leaving_a_gap():
                deleted, _ = Block.objects.filter(pk__in=some).delete()
        row.delete()
        if farewell:
            Farewell.objects.leave([self.link], farewell, onward)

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

    def _take_totals(self, splitter: BlockSplitter) -> None:
        reading, tally = splitter.reading, splitter.tally
        self.kind, self.source, self.remarks = reading.kind, reading.source, tally.remarks
        self.hand_count, self.name_counts = tally.hands, dict(+tally.names)
        self.invalid_count, self.notice_count = tally.invalid, tally.notices
        self.checked_count, self.differing_count = tally.checked, tally.differing
        self.unclear_count = tally.not_understood
        self.line_shapes = [[*shape, count] for shape, count in splitter.shapes.items()]
        self.better_kind = _better_kind(reading.kind, tally) or ""

    def _commit_all_but_last(self, blocks: Iterable[Block]) -> list[Block]:
        """Commit the blocks in groups. The last group is returned, to commit with the totals."""
        group, size = [], 0
        for block in blocks:
            group.append(block)
            size += len(block.data)
            if size >= BYTES_PER_TRANSACTION:
                with _leaving_a_gap():
                    self._commit(group)
                group, size = [], 0
        return group

    @transaction.atomic
    def _commit(self, blocks: list[Block]) -> None:
        self.updated_at = timezone.now()
        row = HandFile._base_manager.filter(pk=self.pk, state=State.STORING)
        if self.pk and not row.update(updated_at=self.updated_at):
            raise Refusal("Storing the file stalled for too long, so it was dropped. Try again.")
        disk.refuse_unless_there_is_room(sum(len(block.data) for block in blocks))
        self.save()
        for block in blocks:
            block.file = self
        Block.objects.bulk_create(blocks)


def _better_kind(chosen: Kind, tally: Tally) -> Kind | None:
    """A kind that would name every line, or at least as many as were named."""
    # Best five is the one kind that also takes the lines of another.
    if chosen is Kind.FIVE and tally.fits[Kind.BEST] == tally.invalid > 0:
        return Kind.BEST
    return next((kind for kind, lines in tally.fits.most_common() if lines >= tally.hands), None)


@contextmanager
def _leaving_a_gap() -> Iterator[None]:
    """SQLite's writers don't queue, so after a large write, leave moves as long again."""
    start = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep(time.monotonic() - start)
