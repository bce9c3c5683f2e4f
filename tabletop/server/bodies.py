"""Reads a request's whole body, capped and spooled to disk, before a thread is given it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from tabletop.server.asgi import Receive, Scope, Send, header, refuse
from tabletop.web.errors import DISK_FULL, RESTARTING, largest_request

KEPT_IN_MEMORY = 256 * 1024
STALL_SECONDS = 30.0


class WholeBodies:
    def __init__(self, app: Callable[[Scope, IO[bytes], Receive, Send], Awaitable[None]]) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Closing flushes, which fails once more if the disk is full.
        with suppress(OSError), SpooledTemporaryFile(KEPT_IN_MEMORY) as body:
            try:
                size = await _spool(scope, receive, body)
            except TimeoutError:
                await refuse(send, 408, "The upload stalled, and nothing was stored. Try again.")
            except asyncio.CancelledError:
                await refuse(send, 503, RESTARTING)
            except ConnectionAbortedError:
                pass
            except OSError:
                await refuse(send, 503, DISK_FULL)
            else:
                await self.app(_with_length(scope, size), body, receive, send)


async def _spool(scope: Scope, receive: Receive, body: IO[bytes]) -> int:
    """Return the body's size. One past the limit is left unread, for Django to refuse."""
    limit = largest_request()
    if (declared := int(header(scope, b"content-length") or 0)) > limit:
        return declared
    while body.tell() <= limit:
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            break
    size = body.tell()
    body.seek(0)
    return size


def _with_length(scope: Scope, size: int) -> Scope:
    # WSGI cannot tell Content_Length from Content-Length, so such names are dropped.
    headers = [
        (name, value)
        for name, value in scope["headers"]
        if name != b"content-length" and b"_" not in name
    ]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % size)]}
