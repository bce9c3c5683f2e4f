"""The server's front, given browsers that stall or go away."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from io import BytesIO

import pytest
import uvicorn
from django.db import connection
from uvicorn.server import ServerState

from tabletop.models import Job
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
        start_response("200 OK", [("Content-Disposition", "attachment")])
        return chunks()

    return django


async def at_once(*_):
    return {"type": "http.disconnect"}


def test_a_download_is_given_up_when_its_reader_leaves():
    pool = threads.Threads(endless(closed := []), 1)
    asyncio.run(asyncio.wait_for(pool(SCOPE, BytesIO(), at_once, at_once), 10))
    assert (closed, pool.downloads) == ([True], 0)


def test_past_the_limit_on_downloads_the_next_is_refused(monkeypatch):
    monkeypatch.setattr(threads, "MAX_DOWNLOADS", 1)
    pool, sent = threads.Threads(endless(closed := []), 1), []

    async def send(message):
        sent.append(message)

    async def two_downloads():
        first = asyncio.create_task(pool(SCOPE, BytesIO(), never, never))
        while not pool.downloads:
            await asyncio.sleep(0.01)
        await pool(SCOPE, BytesIO(), never, send)
        assert (sent[0]["status"], closed) == (429, [True])
        first.cancel()

    asyncio.run(asyncio.wait_for(two_downloads(), 10))


def test_a_download_keeps_no_database_connection_between_its_pieces(transactional_db, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)  # As on PostgreSQL.
    connection.close()

    def django(environ, start_response):
        start_response("200 OK", [])
        return (b"x" * threads.PIECE_BYTES for _ in range(3) if not Job.objects.exists())

    exchange = threads.Exchange(django, {})
    assert (exchange.begin()["more_body"], connection.connection) == (True, None)


@asynccontextmanager
async def connected_to(app):
    """Gives a connection's two streams, and the connections that the server holds."""
    config, state = uvicorn.Config(app, log_config=None, ws="none"), ServerState()
    connect = partial(protocol.TimeLimitedProtocol, config, state, {})
    async with await asyncio.get_running_loop().create_server(connect, "127.0.0.1") as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        yield reader, writer, state.connections
        writer.close()


@pytest.mark.parametrize("more_body", [False, True], ids=["whole", "streamed"])
def test_a_response_that_nobody_reads_gives_up_its_socket(monkeypatch, more_body):
    monkeypatch.setattr(protocol, "UNREAD_SECONDS", 0.05)

    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": bytes(2**25), "more_body": more_body})

    async def connections_left():
        async with connected_to(app) as (reader, writer, connections):
            writer.write(b"GET / HTTP/1.1\r\n\r\n")
            await reader.readline()
            while connections:
                await asyncio.sleep(0.01)
            return len(connections)

    assert asyncio.run(asyncio.wait_for(connections_left(), 10)) == 0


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
        async with connected_to(app) as (reader, writer, _):
            for index, part in enumerate(parts):
                if index:
                    await reader.readuntil(b"Too large.")
                writer.write(part)
            await asyncio.wait_for(reader.read(), 4)
            return reader.at_eof()

    assert asyncio.run(is_closed())
