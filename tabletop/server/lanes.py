"""Gives each kind of request threads of its own, so that moves never queue behind slow work."""

import asyncio
import re
from collections.abc import Callable
from typing import Any, cast

from a2wsgi import WSGIMiddleware

from tabletop import tokens
from tabletop.errors import largest_request
from tabletop.server.asgi import App, Message, Receive, Scope, Send, header
from tabletop.server.small_requests import InOneGo

LARGE_BODY = 256 * 1024
STALL_SECONDS = 30.0
ROOM_PATH = re.compile(rf"/\w+/{tokens.PATTERN}/")
UPDATE_PATH = re.compile(rf"{ROOM_PATH.pattern}(events|fragment)/")


class Lanes:
    def __init__(self, django: Callable[..., Any]) -> None:
        # The PostgreSQL pool in the settings has room for all of these, and the sweep.
        # These are short and busy: with more threads, they mostly fight over the interpreter.
        self.moves = InOneGo(django, workers=2)
        self.updates = InOneGo(django, workers=1)
        self.pages = cast(App, WSGIMiddleware(django, workers=6))
        self.uploads = cast(App, WSGIMiddleware(django, workers=2))
        self.downloads = cast(App, WSGIMiddleware(django, workers=4))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if LARGE_BODY < int(header(scope, b"content-length")) <= largest_request():
            await self.uploads(scope, receive, send)
        elif "/download" in scope["path"]:
            await self.downloads(scope, receive, _giving_up_when_stalled(send))
        elif UPDATE_PATH.fullmatch(scope["path"]):
            await self.updates(scope, receive, send)
        elif scope["method"] == "POST" and _is_from_a_live_page(scope):
            await self.moves(scope, receive, send)
        else:
            await self.pages(scope, receive, send)


def _is_from_a_live_page(scope: Scope) -> bool:
    return bool(header(scope, b"hx-request") and ROOM_PATH.match(scope["path"]))


def _giving_up_when_stalled(send: Send) -> Send:
    """Drop the rest of a response that nobody reads. Raising would strand a2wsgi's thread."""
    stalled = False

    async def send_or_drop(message: Message) -> None:
        nonlocal stalled
        if not stalled:
            try:
                await asyncio.wait_for(send(message), STALL_SECONDS)
            except TimeoutError:
                stalled = True

    return send_or_drop
