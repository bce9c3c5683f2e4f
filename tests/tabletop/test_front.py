"""The server's front, given browsers that stall or go away."""

import asyncio

import pytest

from tabletop.server import bodies, lanes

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


def test_a_download_that_nobody_reads_gives_its_thread_back(monkeypatch):
    monkeypatch.setattr(lanes, "STALL_SECONDS", 0.01)
    finished = []

    def django(environ, start_response):
        start_response("200 OK", [])
        yield from [b"x"] * 50
        finished.append(True)

    asyncio.run(asyncio.wait_for(lanes.Lanes(django)(SCOPE, never, never), 10))
    assert finished
