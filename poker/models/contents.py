"""What a new file is made from. Each kind can be sent to a worker process, and opened there."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from poker.models.files import HandFile
from poker.rules import Kind
from poker.rules.chance import random_lines

# Text of this size is named sooner than a worker could start.
MAX_QUICK_BYTES = 32 * 1024


@dataclass(frozen=True)
class InMemory:
    data: bytes

    @property
    def size(self) -> int:
        return len(self.data)

    def open(self) -> BinaryIO:
        return io.BytesIO(self.data)


@dataclass(frozen=True)
class OnDisk:
    path: Path

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    def open(self) -> BinaryIO:
        return self.path.open("rb")


@dataclass(frozen=True)
class RandomLines:
    kind: Kind
    count: int

    @property
    def size(self) -> int:
        return self.count * len(next(random_lines(1, self.kind)))

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with TemporaryFile() as file:
            file.writelines(random_lines(self.count, self.kind))
            file.seek(0)
            yield file


@dataclass(frozen=True)
class OriginalOf:
    """A stored file, by its key: a record that a view holds may have more than will pickle."""

    pk: int
    size: int

    def open(self) -> BinaryIO:
        return HandFile(pk=self.pk, size=self.size).open_original()


Contents = InMemory | OnDisk | RandomLines | OriginalOf


def is_quick(contents: Contents) -> bool:
    """Whether it is too little work for a worker. A small workbook may unpack to a great deal."""
    if contents.size > MAX_QUICK_BYTES:
        return False
    with contents.open() as stream:
        return not zipfile.is_zipfile(stream)


def store_contents(report: Callable[[float], None], file: HandFile, contents: Contents) -> None:
    """Store a file whose size is already set, reporting the fraction that has been read."""
    report(0)
    with contents.open() as stream:
        file.store(stream, lambda position: report(position / file.size))
