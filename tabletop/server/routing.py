"""Gives each kind of request threads of its own, so that moves never queue behind slow work."""

import re
from typing import IO

from tabletop.core import tokens
from tabletop.server.asgi import Receive, Scope, Send, header, refuse
from tabletop.server.threads import Threads, Wsgi
from tabletop.web.errors import largest_request

LARGE_BODY = 256 * 1024
MOST_DOWNLOADS = 64  # Each holds a piece of its file in memory.
ROOM_PATH = re.compile(rf"/\w+/{tokens.PATTERN}/")
UPDATE_PATH = re.compile(rf"{ROOM_PATH.pattern}(events|fragment)/")


class Lanes:
    def __init__(self, django: Wsgi) -> None:
        # The first two are short and busy: more threads would mostly fight over the interpreter.
        # The PostgreSQL pool in the settings has room for all of these, and the sweep.
        self.moves = Threads(django, 2)
        self.updates = Threads(django, 1)
        self.pages = Threads(django, 6)
        self.uploads = Threads(django, 2)
        self.downloads = Threads(django, 2)

    async def __call__(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        lane = self._lane_for(scope)
        if lane is self.downloads and lane.busy_with >= MOST_DOWNLOADS:
            await refuse(send, 429, "Too many downloads are under way. Try again in a minute.")
        else:
            await lane(scope, body, receive, send)

    def _lane_for(self, scope: Scope) -> Threads:
        path = scope["path"]
        if LARGE_BODY < int(header(scope, b"content-length")) <= largest_request():
            return self.uploads
        if "/download/" in path:
            return self.downloads
        if UPDATE_PATH.fullmatch(path):
            return self.updates
        if scope["method"] == "POST" and ROOM_PATH.match(path) and header(scope, b"hx-request"):
            return self.moves
        return self.pages
