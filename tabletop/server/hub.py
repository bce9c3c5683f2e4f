"""Who is listening to which room, in this process."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import Error, close_old_connections

from tabletop.models import present_versions

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 4.0
SWEEP_SLICES = 16


@dataclass(eq=False, slots=True)
class Listener:
    link: str
    address: str
    browser: str
    version: int = 0
    is_open: bool = True
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def hear(self, version: int) -> None:
        self.version = max(self.version, version)
        self.woken.set()

    def close(self) -> None:
        self.is_open = False
        self.woken.set()


class Hub:
    """Used only from the event loop."""

    def __init__(self) -> None:
        self.rooms: dict[str, set[Listener]] = {}
        self.by_address: Counter[str] = Counter()
        self.by_browser: Counter[str] = Counter()
        self.size = 0

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self.rooms.setdefault(listener.link, set()).add(listener)
        self._count(listener, +1)
        try:
            yield
        finally:
            self._count(listener, -1)
            self.rooms[listener.link].remove(listener)
            if not self.rooms[listener.link]:
                del self.rooms[listener.link]

    def publish(self, link: str, version: int) -> None:
        for listener in self.rooms.get(link, ()):
            listener.hear(version)

    def close(self, link: str) -> None:
        for listener in self.rooms.get(link, ()):
            listener.close()

    def close_all(self) -> None:
        for link in self.rooms:
            self.close(link)

    async def sweep_for_ever(self) -> None:
        """Repeat each room's version from the database, every few seconds.

        That is each stream's heartbeat, and it catches what no notice told of: a deletion,
        a change by a command, or a notice lost while PostgreSQL restarted. Streams that
        cannot be vouched for are closed, so that their pages find out why.
        """
        loop = asyncio.get_running_loop()
        thread = ThreadPoolExecutor(1, "sweep")
        while True:
            links = list(self.rooms)
            # A slice at a time, so that moves never wait behind thousands of heartbeats.
            for start in range(SWEEP_SLICES):
                await asyncio.sleep(SWEEP_SECONDS / SWEEP_SLICES)
                if some := links[start::SWEEP_SLICES]:
                    versions = await loop.run_in_executor(thread, _look_up, some)
                    self._repeat(some, versions)

    def _repeat(self, links: list[str], versions: dict[str, int]) -> None:
        for link in links:
            if link in versions:
                self.publish(link, versions[link])
            else:
                self.close(link)

    def _count(self, listener: Listener, change: int) -> None:
        self.size += change
        for counts, key in (self.by_address, listener.address), (self.by_browser, listener.browser):
            counts[key] += change
            if not counts[key]:
                del counts[key]


def _look_up(links: list[str]) -> dict[str, int]:
    try:
        return present_versions(links)
    except Error as error:
        logger.warning("The database did not answer: %s", error)
        return {}
    finally:
        close_old_connections()
