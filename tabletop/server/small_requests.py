"""Runs a small request through Django in one trip to a thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from tabletop.server.asgi import Message, Receive, Scope, Send


class InOneGo:
    """For small requests and responses. a2wsgi streams, at four trips between threads each."""

    def __init__(self, django: Callable[..., Any], workers: int) -> None:
        self.django = django
        self.threads = ThreadPoolExecutor(workers, "live")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = BytesIO((await receive())["body"])
        environ = build_environ(scope, body)  # type: ignore[arg-type]
        loop = asyncio.get_running_loop()
        for message in await loop.run_in_executor(self.threads, self._respond, environ):
            await send(message)

    def _respond(self, environ: Any) -> tuple[Message, Message]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        with closing(self.django(environ, start_response)) as response:
            return start, {"type": "http.response.body", "body": b"".join(response)}
