"""Puts the parts of the server together and runs them on uvicorn."""

import asyncio
import gc
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings

from tabletop import wsgi
from tabletop.models import notices
from tabletop.server.bodies import WholeBodies
from tabletop.server.hub import Hub
from tabletop.server.protocol import TimeLimitedProtocol
from tabletop.server.routing import ByKindOfWork, Resolving
from tabletop.server.streams import EventStreams


class Server(uvicorn.Server):
    def __init__(self) -> None:
        self.hub = Hub()
        self.django = ByKindOfWork(wsgi.application)
        config = uvicorn.Config(
            Resolving(EventStreams(WholeBodies(self.django), self.hub)),
            http=TimeLimitedProtocol,
            # On Windows, the default loop stops listening for good after one failed accept.
            loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.loop = asyncio.get_running_loop()
        notices.room_changed.connect(self.pass_to_hub)
        self.sweep = asyncio.create_task(self.hub.sweep_for_ever())
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        notices.room_changed.disconnect(self.pass_to_hub)
        self.sweep.cancel()
        self.hub.close_all()  # An open stream would hold up the shutdown.
        self.django.interrupt_long_work()  # Each request then clears up, and says why.
        await super().shutdown(sockets)
        self.django.stop_workers()

    def pass_to_hub(self, link: str, version: int, **_: Any) -> None:
        self.loop.call_soon_threadsafe(self.hub.publish, link, version)


def run(listener: socket.socket) -> None:
    server = Server()
    _allow_many_connections()
    # While one thread computes, each query of another waits this long to go on.
    sys.setswitchinterval(0.002)
    gc.freeze()  # What start-up made lives for ever, so collections need not visit it.
    gc.set_threshold(10_000)  # Each full collection stalls the server to visit every stream.
    server.run([listener])


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, 2 * settings.MAX_STREAMS)
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
