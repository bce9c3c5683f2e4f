"""Runs Django in a pool of threads, none of which ever waits on a browser."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from django.db import close_old_connections

from tabletop.server.asgi import Message, Receive, Scope, Send, awaiting_departure, refuse

PIECE_BYTES = 256 * 1024
MAX_DOWNLOADS = 64  # Each holds a piece of its file in memory.
DOWNLOAD_THREADS = 2

Wsgi = Callable[..., Any]


class Exchange:
    """One request's response, made a piece at a time. Most are whole after the first.

    Each piece may be made on a different thread, so a streamed response must not keep a
    database cursor open between its chunks.
    """

    def __init__(self, django: Wsgi, environ: Any) -> None:
        self.django = django
        self.environ = environ
        self.start: Message = {"type": "http.response.start"}
        self.response: Any = None
        self.is_finished = False

    @property
    def is_download(self) -> bool:
        """Whether it is a file to save, with more of it still to come."""
        return not self.is_finished and b"content-disposition" in dict(self.start["headers"])

    def begin(self) -> Message:
        self.response = self.django(self.environ, self._start_response)
        self.chunks: Iterator[bytes] = iter(self.response)
        return self.next_piece()

    def next_piece(self) -> Message:
        piece = bytearray()
        try:
            for chunk in self.chunks:
                piece += chunk
                if len(piece) >= PIECE_BYTES:
                    break
            else:
                self.finish()
        finally:
            # A connection left with this thread could be dead by the time it makes another piece.
            close_old_connections()
        return {
            "type": "http.response.body",
            "body": bytes(piece),
            "more_body": not self.is_finished,
        }

    def finish(self) -> None:
        self.is_finished = True
        if self.response is not None:
            self.response.close()

    def _start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.start["status"] = int(status[:3])
        self.start["headers"] = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]


class Threads:
    """a2wsgi's own pool holds a thread until the browser has read the whole response."""

    def __init__(self, django: Wsgi, count: int) -> None:
        self.django = django
        self.pool = ThreadPoolExecutor(count)
        self.downloads = 0
        # Downloads take turns on a few of the threads, which leaves the rest for pages.
        self.download_threads = asyncio.Semaphore(DOWNLOAD_THREADS)

    async def __call__(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        exchange = Exchange(self.django, build_environ(scope, body))  # type: ignore[arg-type]
        first = await self._in_thread(exchange.begin)
        try:
            if exchange.is_download and self.downloads >= MAX_DOWNLOADS:
                await refuse(send, 429, "Too many downloads are under way. Try again in a minute.")
            else:
                await self._send(exchange, first, receive, send)
        finally:
            if not exchange.is_finished:
                await self._in_thread(exchange.finish)

    async def _send(self, exchange: Exchange, first: Message, receive: Receive, send: Send) -> None:
        if exchange.is_finished:
            await send(exchange.start)
            await send(first)
            return
        self.downloads += 1
        try:
            with awaiting_departure(receive) as departure:
                await send(exchange.start)
                await send(first)
                while not (exchange.is_finished or departure.done()):
                    async with self.download_threads:
                        piece = await self._in_thread(exchange.next_piece)
                    await send(piece)
        finally:
            self.downloads -= 1

    async def _in_thread(self, step: Callable[[], Any]) -> Any:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self.pool, copy_context().run, step)
