"""The server's front, given browsers that stall or go away."""

import asyncio
from functools import partial
from io import BytesIO

import pytest
import uvicorn
from uvicorn.server import ServerState

from tabletop.server import bodies, protocol, threads
from tabletop.server.asgi import refuse

SCOPE = {
    "type": "http",
    "method": "POST",
    "path": "/poker/x/download/",
    "query_string": b"",
    "http_version": "1.1",
    "headers": [(b"content-length", b"10")],
}


async def never(*_):
    await asyncio.Event().wait()


@pytest.mark.parametrize(("last", "statuses"), [(None, [408]), ({"type": "http.disconnect"}, [])])
def test_an_upload_that_stalls_or_breaks_off_never_reaches_django(monkeypatch, last, statuses):
    monkeypatch.setattr(bodies, "STALL_SECONDS", 0.01)
    incoming, sent = [last, {"type": "http.request", "body": b"AH", "more_body": True}], []

    async def receive():
        return incoming.pop() or await never()

    async def send(message):
        sent.append(message)

    async def django(*_):
        sent.append({"status": "reached"})

    asyncio.run(bodies.WholeBodies(django)(SCOPE, receive, send))
    assert [message["status"] for message in sent if "status" in message] == statuses


def endless(closed):
    def chunks():
        try:
            while True:
                yield b"x" * 1000
        finally:
            closed.append(True)

    def django(environ, start_response):
        start_response("200 OK", [])
        return chunks()

    return django


async def at_once(*_):
    return {"type": "http.disconnect"}


@pytest.mark.parametrize(
    ("receive", "send"), [(never, never), (at_once, at_once)], ids=["stalls", "leaves"]
)
def test_a_download_is_given_up_when_its_reader(monkeypatch, receive, send):
    monkeypatch.setattr(threads, "STALL_SECONDS", 0.01)
    lane = threads.Threads(endless(closed := []), 1)
    asyncio.run(asyncio.wait_for(lane(SCOPE, BytesIO(), receive, send), 10))
    assert (closed, lane.busy_with) == ([True], 0)


@pytest.mark.parametrize(
    "parts",
    [[], [b"GET / HTTP/1.1\r\nHo"], [b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n", b"AH"]],
    ids=["silent", "in its headers", "after a refusal"],
)
def test_a_connection_that_stalls_is_closed(monkeypatch, parts):
    monkeypatch.setattr(protocol, "STALL_SECONDS", 0.05)

    async def app(scope, receive, send):
        await refuse(send, 413, "Too large.")

    async def is_closed():
        config = uvicorn.Config(app, log_config=None, ws="none")
        connect = partial(protocol.ImpatientProtocol, config, ServerState(), {})
        async with await asyncio.get_running_loop().create_server(connect, "127.0.0.1") as server:
            reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
            for index, part in enumerate(parts):
                if index:
                    await reader.readuntil(b"Too large.")
                writer.write(part)
            await asyncio.wait_for(reader.read(), 4)
            writer.close()
            return reader.at_eof()

    assert asyncio.run(is_closed())
