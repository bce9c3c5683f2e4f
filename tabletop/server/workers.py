"""Pools of worker processes, which start when they are needed and stop when they are not."""

import logging
import multiprocessing
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import close_old_connections, connection
from pebble import ProcessExpired, ProcessPool

from tabletop.core.refusals import Refusal
from tabletop.server import worker
from tabletop.web.errors import RESTARTING
from tabletop.web.limits import LimitReached

logger = logging.getLogger(__name__)

GLANCE_SECONDS = 0.1
CHECK_SECONDS = 1.0

TOO_MANY = "You have several of these under way. Let them finish, or cancel one, and try again."
QUEUE_FULL = "The server has as much of this work as it can take. Try again in a moment."
ABANDONED = "Nobody was waiting for this any more, so it was stopped."
DIED = "The process that was working on this stopped. Nothing was changed. Try again."
OUT_OF_MEMORY = "This needs more memory than one job may have. Nothing was changed."


@dataclass(frozen=True)
class PoolLimits:
    """How much one kind of work is given."""

    seconds_each: float
    idle_seconds: float
    """How long the workers wait for another job before they stop."""
    needs_django: bool
    max_jobs: int
    """Running or waiting."""
    max_jobs_per_visitor: int = 3
    workers: int = 2
    max_bytes: int = 2 * 1024**3


SHORT = PoolLimits(seconds_each=20, idle_seconds=600, needs_django=False, max_jobs=24)
LONG = PoolLimits(seconds_each=600, idle_seconds=20, needs_django=True, max_jobs=12)


class Workers:
    """Each job is waited for by its request's thread. A visitor has one worker at a time."""

    def __init__(self, limits: PoolLimits) -> None:
        self.limits = limits
        self.is_closing = threading.Event()
        self._changed = threading.Condition()
        self._jobs_of: Counter[str] = Counter()
        self._being_served: set[str] = set()
        self._pool: ProcessPool | None = None
        self._idle_timer: threading.Timer | None = None

    def run(
        self,
        visitor: str,
        has_left: threading.Event,
        job: Callable[[], Any],
        meanwhile: Callable[[], object],
    ) -> Any:
        due = time.monotonic() + CHECK_SECONDS

        def check() -> None:
            """Called while the job waits or runs. It raises if the job is no longer wanted."""
            nonlocal due
            if self.is_closing.is_set():
                raise LimitReached(RESTARTING, status=503, retry_after=5)
            if has_left.is_set():
                raise Refusal(ABANDONED)
            if time.monotonic() >= due:
                due = time.monotonic() + CHECK_SECONDS
                meanwhile()
            if not connection.in_atomic_block:
                close_old_connections()  # PostgreSQL's pool is too small for threads that wait.

        with self._place_for(visitor), self._turn_of(visitor, check):
            future = self._live_pool().schedule(
                worker.perform, [job], timeout=self.limits.seconds_each
            )
            try:
                while not wait([future], GLANCE_SECONDS).done:
                    check()
                with self._explaining_failures():
                    return future.result()
            finally:
                future.cancel()  # Pebble ends the process of a job that is still running.

    def stop(self) -> None:
        with self._changed:
            pool, self._pool = self._pool, None
        if pool:
            pool.stop()
            pool.join()

    @contextmanager
    def _place_for(self, visitor: str) -> Iterator[None]:
        with self._changed:
            if self._jobs_of[visitor] >= self.limits.max_jobs_per_visitor:
                raise LimitReached(TOO_MANY, status=429, retry_after=5)
            if self._jobs_of.total() >= self.limits.max_jobs:
                raise LimitReached(QUEUE_FULL, status=429, retry_after=5)
            self._jobs_of[visitor] += 1
            if self._idle_timer:
                self._idle_timer.cancel()
        try:
            yield
        finally:
            with self._changed:
                self._jobs_of -= Counter([visitor])
                if not self._jobs_of:
                    self._idle_timer = threading.Timer(self.limits.idle_seconds, self._stop_if_idle)
                    self._idle_timer.daemon = True
                    self._idle_timer.start()

    @contextmanager
    def _turn_of(self, visitor: str, check: Callable[[], None]) -> Iterator[None]:
        check()
        while not self._begin_serving(visitor):
            check()
        try:
            yield
        finally:
            with self._changed:
                self._being_served.remove(visitor)
                self._changed.notify_all()

    def _begin_serving(self, visitor: str) -> bool:
        with self._changed:
            if self._changed.wait_for(lambda: visitor not in self._being_served, GLANCE_SECONDS):
                self._being_served.add(visitor)
                return True
        return False

    def _live_pool(self) -> ProcessPool:
        with self._changed:
            # Pebble gives up on a whole pool if a worker dies while none has a job.
            if self._pool and not self._pool.active:
                self.stop()
            if self._pool is None:
                limits = self.limits
                self._pool = ProcessPool(
                    limits.workers,
                    initializer=worker.prepare,
                    initargs=(limits.max_bytes, limits.needs_django),
                    # A fork would copy the server's threads' locks and its connections.
                    context=multiprocessing.get_context("spawn"),
                )
            return self._pool

    def _stop_if_idle(self) -> None:
        with self._changed:
            if not self._jobs_of:
                self.stop()

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise Refusal(
                f"This took more than the {self.limits.seconds_each:g} seconds that one job may "
                "have, so it was stopped. Nothing was changed."
            ) from None
        except MemoryError:
            raise Refusal(OUT_OF_MEMORY) from None
        except (ProcessExpired, BrokenProcessPool) as error:
            logger.warning("A worker was lost: %r", error)
            raise Refusal(DIED) from None
