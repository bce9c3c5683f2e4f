"""What runs inside a worker process."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tabletop.core.refusals import Refusal

# The same for all, or one that holds SQLite's lock could starve behind the others. Any lower
# priority, and on a busy machine the computer's shot would run out of time.
NICENESS = 10


def prepare(max_bytes: int, needs_django: bool) -> None:
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's algebra is not used.
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        with suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (max_bytes, max_bytes))
    if needs_django:
        import django

        django.setup()


def perform(job: Callable[[], Any]) -> Any:
    try:
        return job()
    except Refusal as refusal:
        # A subclass with arguments of its own would not unpickle, and that breaks the pool.
        raise Refusal(str(refusal)) from None
    finally:
        if database := sys.modules.get("django.db"):
            database.close_old_connections()


def _leave_with_the_server() -> None:
    """A server that is killed cannot stop its workers, so each watches for that itself."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
