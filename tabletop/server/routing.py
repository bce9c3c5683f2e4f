"""Gives each request the threads that its view's kind of work calls for."""

import asyncio
import threading
from functools import partial
from typing import IO

from django.urls import Resolver404, resolve

from tabletop.core import work
from tabletop.core.work import Work
from tabletop.server import workers
from tabletop.server.asgi import (
    App,
    Receive,
    Scope,
    Send,
    address_of,
    awaiting_departure,
    browser_of,
)
from tabletop.server.threads import Threads, Wsgi

SPARE_THREADS = 4


class Resolving:
    """Adds ``work`` and ``link`` to the scope, from the view that will answer it."""

    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            view, _, arguments = resolve(scope["path"])
        except Resolver404:  # A static file, or nothing.
            view, arguments = None, {}
        found = {"work": getattr(view, "work", Work.PAGE), "link": arguments.get("link")}
        await self.app(scope | found, receive, send)


class ByKindOfWork:
    def __init__(self, django: Wsgi) -> None:
        self.workers = {
            Work.SHORT: workers.Workers(workers.SHORT),
            Work.LONG: workers.Workers(workers.LONG),
        }
        # Moves keep the interpreter busy, so more threads for them would only contend for it.
        self.moves = Threads(django, 2)
        self.pages = Threads(django, 6)
        # These mostly wait for a worker. The spare ones can always say that a queue is full.
        max_jobs = sum(pool.limits.max_jobs for pool in self.workers.values())
        self.heavy = Threads(django, max_jobs + SPARE_THREADS)

    async def __call__(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        if pool := self.workers.get(scope["work"]):
            await self._with_workers(pool, scope, body, receive, send)
        else:
            threads = self.pages if scope["work"] is Work.PAGE else self.moves
            await threads(scope, body, receive, send)

    def interrupt_long_work(self) -> None:
        self.workers[Work.LONG].is_closing.set()

    def stop_workers(self) -> None:
        for pool in self.workers.values():
            pool.stop()

    async def _with_workers(
        self, pool: workers.Workers, scope: Scope, body: IO[bytes], receive: Receive, send: Send
    ) -> None:
        has_left = threading.Event()
        work.runner.set(partial(pool.run, browser_of(scope) or address_of(scope), has_left))
        with awaiting_departure(receive) as departure:
            # Being cancelled, as when the server stops, counts as leaving too.
            departure.add_done_callback(lambda _: has_left.set())
            await self.heavy(scope, body, lambda: asyncio.shield(departure), send)
