"""What commands share: opening their input, and notices and progress on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import BinaryIO, Self

from tabletop.core.escaping import for_terminal
from tabletop.core.refusals import Refusal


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
    """A bar that follows long work. It shows only on a terminal, and only after a moment."""

    def __init__(self, label: str, total: int | None = None, unit: str = "bytes") -> None:
        self._bar = None
        if sys.stderr.isatty():
            from tqdm import tqdm  # Imported late, so that scripts don't wait for it.

            self._bar = tqdm(
                desc=for_terminal(label),
                total=total,
                unit=f" {unit}",
                unit_scale=True,
                bar_format="{l_bar}{bar}| {remaining} left" if total else None,
                delay=0.25,
                leave=False,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def update(self, done: int) -> None:
        if self._bar is not None:
            self._bar.update(done - self._bar.n)

    def clear(self) -> None:
        """Wipe the bar, so that other output starts on a clean line."""
        if self._bar is not None:
            self._bar.clear()
