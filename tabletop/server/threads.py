"""Runs Django in a pool of threads, none of which ever waits on a browser."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from a2wsgi.wsgi import build_environ

from tabletop.server.asgi import Message, Receive, Scope, Send

PIECE = 256 * 1024
STALL_SECONDS = 30.0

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

    def begin(self) -> Message:
        self.response = self.django(self.environ, self._start_response)
        self.chunks: Iterator[bytes] = iter(self.response)
        return self.next_piece()

    def next_piece(self) -> Message:
        piece = bytearray()
        for chunk in self.chunks:
            piece += chunk
            if len(piece) >= PIECE:
                break
        else:
            self.finish()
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
        self.busy_with = 0

    async def __call__(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        exchange = Exchange(self.django, build_environ(scope, body))  # type: ignore[arg-type]
        self.busy_with += 1
        try:
            first = await self._in_thread(exchange.begin)
            async with asyncio.timeout(STALL_SECONDS):
                await send(exchange.start)
                await send(first)
            if not exchange.is_finished:
                await self._send_the_rest(exchange, receive, send)
        except TimeoutError:
            pass  # Nobody is reading. uvicorn closes a connection whose response is cut short.
        finally:
            self.busy_with -= 1
            if not exchange.is_finished:
                await self._in_thread(exchange.finish)

    async def _send_the_rest(self, exchange: Exchange, receive: Receive, send: Send) -> None:
        # The body has been read, so the only message still to come is the disconnection.
        departure = asyncio.ensure_future(receive())
        try:
            while not (exchange.is_finished or departure.done()):
                piece = await self._in_thread(exchange.next_piece)
                await asyncio.wait_for(send(piece), STALL_SECONDS)
        finally:
            departure.cancel()

    def _in_thread(self, work: Callable[[], Any]) -> asyncio.Future[Any]:
        return asyncio.get_running_loop().run_in_executor(self.pool, work)
