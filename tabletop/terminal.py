"""What commands share: opening their input, and notices and progress on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import BinaryIO, Self

from tabletop.escaping import for_terminal
from tabletop.refusals import Refusal


def tell(message: str) -> None:
    """Write one line to standard error."""
    print(for_terminal(message), file=sys.stderr)


@contextmanager
def reading(name: str) -> Iterator[BinaryIO]:
    """Open a file, or standard input for ``-``. What goes wrong is refused under its name."""
    label = "standard input" if name == "-" else name
    try:
        # Importing pathlib would slow every command's start.
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as stream:  # noqa: PTH123
            yield stream
    except OSError as error:
        raise Refusal(f"{label}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"{label}: {refusal}") from None


class Progress:
    """A line that follows long work. It shows only on a terminal, and only after a moment."""

    INTERVAL = 0.25

    def __init__(self, label: str, total: int | None = None, unit: str = "bytes") -> None:
        self.label = for_terminal(label)
        self.total = total
        self.unit = unit
        self._due = time.monotonic() + self.INTERVAL if sys.stderr.isatty() else float("inf")
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def update(self, done: int) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + self.INTERVAL
        amount = f"{min(done / self.total, 1):.0%}" if self.total else f"{done:,} {self.unit}"
        line = f"{self.label}: {amount}".ljust(self._width)
        self._width = len(line)
        print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Wipe the line, so that other output starts on a clean one."""
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
