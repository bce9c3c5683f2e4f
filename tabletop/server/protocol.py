"""HTTP connections, with time limits."""

import asyncio
import sys

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

STALL_SECONDS = 20.0
UNREAD_SECONDS = 30.0
# On Windows the loop uses select(), which fails outright past 512 sockets.
MAX_CONNECTIONS = 500 if sys.platform == "win32" else sys.maxsize


class TimeLimitedProtocol(HttpToolsProtocol):
    """Closes connections that stall where the app cannot see them. uvicorn would wait for ever."""

    timer: asyncio.TimerHandle | None = None
    unread_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Without this, a short response that is never read would not pause the writing.
        transport.set_write_buffer_limits(0)
        self._start_timer()
        if len(self.connections) > MAX_CONNECTIONS:
            transport.abort()

    def pause_writing(self) -> None:
        super().pause_writing()
        # close() would wait for the browser to read what has been written.
        self.unread_timer = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        _cancel(self.unread_timer)
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        _cancel(self.timer)
        _cancel(self.unread_timer)
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._start_timer()

    def on_headers_complete(self) -> None:
        _cancel(self.timer)
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        if self.cycle.response_complete:  # It was refused, and the rest is being thrown away.
            self._start_timer()

    def _start_timer(self) -> None:
        _cancel(self.timer)
        self.timer = self.loop.call_later(STALL_SECONDS, self.transport.abort)


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer:
        timer.cancel()
