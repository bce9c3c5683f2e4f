"""Holds event streams open, once an ordinary Django view has agreed to them."""

from django.conf import settings

from tabletop.core import tokens
from tabletop.core.work import Work
from tabletop.server import asgi
from tabletop.server.asgi import App, Message, Receive, Scope, Send
from tabletop.server.hub import Hub, Listener
from tabletop.server.protocol import MAX_CONNECTIONS

# A browser opens six connections to a host over HTTP/1.1. Tabs past this many poll
# instead, which leaves connections for pages and moves.
MAX_STREAMS_PER_BROWSER = 3


class EventStreams:
    def __init__(self, app: App, hub: Hub) -> None:
        self.app = app
        self.hub = hub

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        listener = _listener_for(scope)
        if listener is None or self.hub.by_browser[listener.browser] >= MAX_STREAMS_PER_BROWSER:
            await self.app(scope, receive, send)
        elif (
            self.hub.size >= min(settings.MAX_STREAMS, MAX_CONNECTIONS // 2)
            or self.hub.by_address[listener.address] >= settings.MAX_STREAMS_PER_ADDRESS
        ):
            await asgi.refuse(send, 429, "Too many live pages are open. Close some, or add ?poll.")
        else:
            # Listen before the view reads the version, so that no change falls between.
            with self.hub.listening(listener):
                if await self._open(listener, scope, receive, send):
                    await _relay(listener, receive, send)

    async def _open(self, listener: Listener, scope: Scope, receive: Receive, send: Send) -> bool:
        """Ask the view. Begin a stream if it agrees; otherwise pass its answer on."""
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        await self.app(scope, receive, keep)
        if not answer or answer[0]["status"] != 200:
            for message in answer:
                await send(message)
            return False
        start, *body = answer
        listener.hear(int(b"".join(part["body"] for part in body).removeprefix(b"data:")))
        headers = [pair for pair in start["headers"] if pair[0] != b"content-length"]
        await send({**start, "headers": [*headers, (b"x-accel-buffering", b"no")]})
        return True


def _listener_for(scope: Scope) -> Listener | None:
    is_stream = scope["work"] is Work.STREAM and scope["method"] == "GET"
    if not is_stream or scope["query_string"] == b"poll":
        return None
    browser = asgi.browser_of(scope) or tokens.new_token()
    return Listener(scope["link"], asgi.address_of(scope), browser)


async def _relay(listener: Listener, receive: Receive, send: Send) -> None:
    with asgi.awaiting_departure(receive) as departure:
        departure.add_done_callback(lambda _: listener.close())
        while await listener.woken.wait() and listener.is_open:
            listener.woken.clear()
            event = b"data: %d\n\n" % listener.version
            await send({"type": "http.response.body", "body": event, "more_body": True})
        await send({"type": "http.response.body"})
