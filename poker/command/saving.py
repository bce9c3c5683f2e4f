"""``tabletop poker --save``. It is apart from the rest of the command because it needs Django."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from poker.rules import Kind
from tabletop.core.escaping import for_terminal
from tabletop.core.terminal import Progress
from tabletop.storage.database import open_database
from tabletop.web.addresses import shareable_url


@contextmanager
def copy_of(stream: BinaryIO) -> Iterator[BinaryIO]:
    """A pipe can be read only once, and a file might change between naming and storing."""
    with TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def save(stream: BinaryIO, name: str, kind: Kind) -> str:
    """Store the file, and return its page's link."""
    with open_database():
        from poker.models import HandFile

        size = stream.seek(0, os.SEEK_END)
        stream.seek(0)
        hand_file = HandFile(name=for_terminal(Path(name).name), kind=kind)
        with Progress(f"Saving {name}", size) as progress:
            hand_file.store(stream, progress.update)
        return shareable_url(hand_file.get_absolute_url())
