"""The little of ASGI that the front needs."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.http import parse_cookie

from tabletop.web.limits import network_of
from tabletop.web.visitors import TOKEN_COOKIE

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def address_of(scope: Scope) -> str:
    return network_of(scope["client"][0] if scope.get("client") else "")


def browser_of(scope: Scope) -> str:
    return parse_cookie(header(scope, b"cookie")).get(TOKEN_COOKIE, "")


@contextmanager
def awaiting_departure(receive: Receive) -> Iterator[asyncio.Future[Message]]:
    """Done when the browser leaves, which is the only message to come once the body is read."""
    departure = asyncio.ensure_future(receive())
    try:
        yield departure
    finally:
        departure.cancel()


async def refuse(send: Send, status: int, reason: str) -> None:
    # The connection stays open: a browser that is still sending would see only a reset.
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": f"{reason}\n".encode()})
