"""HTTP connections, with time limits."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

STALL_SECONDS = 20.0


class ImpatientProtocol(HttpToolsProtocol):
    """Closes connections that stall where the app cannot see them. uvicorn would wait for ever."""

    timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._start_timer()

    def on_headers_complete(self) -> None:
        self._stop_timer()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        if self.cycle.response_complete:  # It was refused, and the rest is being thrown away.
            self._start_timer()

    def _start_timer(self) -> None:
        self._stop_timer()
        self.timer = self.loop.call_later(STALL_SECONDS, self.transport.close)

    def _stop_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
